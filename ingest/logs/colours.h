// The colour codes that consoles put into their text.
#pragma once

#include "core/arena.h"

#define ESCAPE '\033'

// Without a terminal's codes anywhere in it. A changed text lies in `arena`, ended by NUL.
Slice colours_remove(Slice text, Arena *arena);

// Without the codes at its two ends: a terminal's, Quake's ^1, and Unity's and Godot's color tags.
Slice colours_trim(Slice text);
