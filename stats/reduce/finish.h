// Turns a closed stream's events into the match's episodes and measures. Private to this folder.
#pragma once

#include "stats/reduce/stream.h"

void finish_match(Stream *stream);
