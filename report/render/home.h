// Keeps the user's home folder out of what is meant to be pasted or sent to others.
#pragma once

#include "report/render/document.h"

// Where `text` first names the home folder, or a path inside it; NULL for nowhere.
const char *home_find(const char *text, size_t *length);

// With '~' in the folder's place. The caller frees it.
NEVER_NULL char *home_hidden(const char *text);

// Commands are left alone, since a shell needs more than that: see command.h.
void document_hide_home(Document *document);
