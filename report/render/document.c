#include "report/render/document.h"

static char *printable(Text *text)
{
    char *clean = text_printable((Slice){text->bytes, text->length});
    text_free(text);
    return clean;
}

void table_column(Table *table, const char *title, CellStyle style)
{
    ARRAY_PUSH(table->titles, text_printable(slice_of(title)));
    ARRAY_PUSH(table->styles, style);
}

Table table_new(const TableColumn *columns)
{
    Table table = {0};
    for (const TableColumn *column = columns; column->title; column++)
        table_column(&table, column->title, column->style);
    return table;
}

void table_cell(Table *table, const char *format, ...)
{
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&text, format, arguments);
    va_end(arguments);
    table_cell_take(table, &text);
}

void table_cell_take(Table *table, Text *text)
{
    ARRAY_PUSH(table->cells, printable(text));
}

void table_free(Table *table)
{
    strings_free(&table->titles);
    strings_free(&table->cells);
    ARRAY_FREE(table->styles);
}

void document_add(Document *document, BlockKind kind, const char *format, ...)
{
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&text, format, arguments);
    va_end(arguments);
    ARRAY_PUSH(*document, (Block){kind, .text = printable(&text)});
}

void document_take(Document *document, BlockKind kind, Text *text)
{
    if (text->length)
        ARRAY_PUSH(*document, (Block){kind, .text = printable(text)});
    text_free(text);
}

void document_table(Document *document, Table *table)
{
    if (table->cells.count)
        ARRAY_PUSH(*document, (Block){BLOCK_TABLE, .table = *table});
    else
        table_free(table);
    *table = (Table){0};
}

void document_headed_table(Document *document, BlockKind kind, const char *heading, Table *table)
{
    if (table->cells.count)
        document_add(document, kind, "%s", heading);
    document_table(document, table);
}

void document_image(Document *document, const char *caption, const char *file)
{
    document_add(document, BLOCK_IMAGE, "%s", caption);
    ARRAY_LAST(*document).file = mem_string(file);
}

void document_add_copy(Document *document, const Block *block)
{
    const Table *table = &block->table;
    Block copy = {block->kind, block->text ? mem_string(block->text) : NULL,
                  .file = block->file ? mem_string(block->file) : NULL};
    for (size_t i = 0; i < table->titles.count; i++)
        table_column(&copy.table, table->titles.items[i], table->styles.items[i]);
    ARRAY_EACH(char *const, cell, table->cells)
        strings_add(&copy.table.cells, *cell);
    ARRAY_PUSH(*document, copy);
}

void document_free(Document *document)
{
    ARRAY_EACH(Block, block, *document) {
        free(block->text);
        free(block->file);
        table_free(&block->table);
    }
    ARRAY_FREE(*document);
}
