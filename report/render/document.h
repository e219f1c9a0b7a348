// A result as people read it: headings, sentences and tables, for text or Markdown.
// Everything is added as plain text, whoever wrote it; each renderer does its own escaping.
#pragma once

#include "core/array.h"
#include "core/text.h"

typedef enum { CELL_TEXT, CELL_NUMBER, CELL_CODE } CellStyle;

typedef struct {
    Strings titles;
    ARRAY(CellStyle) styles;
    Strings cells; // row by row
} Table;

typedef struct {
    const char *title;
    CellStyle style;
} TableColumn;

// A table with these columns, each given as {title, style}, and no rows.
#define TABLE(...) table_new((const TableColumn[]){__VA_ARGS__, {0}})
Table table_new(const TableColumn *columns);

void table_column(Table *table, const char *title, CellStyle style);
PRINTF_LIKE(2) void table_cell(Table *table, const char *format, ...);
void table_cell_take(Table *table, Text *text); // leaves `text` empty
void table_free(Table *table);

typedef enum {
    BLOCK_TITLE,
    BLOCK_HEADING,
    BLOCK_SUBHEADING,
    BLOCK_PARAGRAPH,
    BLOCK_ALERT, // a paragraph that no reader may miss
    BLOCK_ITEM,  // of a list
    BLOCK_CODE,
    BLOCK_TABLE,
    BLOCK_IMAGE, // only Markdown shows it
    BLOCK_FOLD,  // begins detail that Markdown folds away, under this summary
    BLOCK_FOLD_END,
} BlockKind;

typedef struct {
    BlockKind kind;
    char *text;
    char *file; // an image's; a name that snag chose
    Table table;
} Block;

typedef ARRAY(Block) Document;

PRINTF_LIKE(3) void document_add(Document *document, BlockKind kind, const char *format, ...);

// These leave their last argument empty. Empty text, or a table with no rows, adds nothing.
void document_take(Document *document, BlockKind kind, Text *text);
void document_table(Document *document, Table *table);

// With no rows, the heading is left out too.
void document_headed_table(Document *document, BlockKind kind, const char *heading, Table *table);

void document_image(Document *document, const char *caption, const char *file);
void document_add_copy(Document *document, const Block *block);
void document_free(Document *document);

void render_text(const Document *document, Text *out);
void render_markdown(const Document *document, Text *out);
void render_csv(const Table *table, Text *out);

// One cell with the comma before it, if `first` is false. A spreadsheet will not run it.
void render_csv_cell(const char *cell, bool first, Text *out);
