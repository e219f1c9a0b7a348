// A document as HTML, for the body of a page.
#pragma once

#include "report/render/document.h"

// Images are left out: the page must stand alone, and draws its own.
void render_html(const Document *document, Text *out);

// Adds `text` so that it stays text, in an element or in a quoted attribute.
void html_add_text(Text *out, const char *text);
