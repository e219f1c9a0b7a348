#include "core/number.h"
#include "report/render/document.h"

void render_csv_cell(const char *cell, bool first, Text *out)
{
    double number;
    bool formula = *cell && strchr("=+-@", *cell) && !number_parse(slice_of(cell), &number);
    bool quoted = strpbrk(cell, ",;\"") || *cell == ' ' ||
                  (*cell && cell[strlen(cell) - 1] == ' ') || (first && *cell == '#');
    text_add(out, first ? "" : ",");
    text_add(out, quoted ? "\"" : "");
    text_add(out, formula ? "'" : "");
    for (Slice rest = slice_of(cell); rest.length;) {
        size_t before = rest.length;
        Slice piece = slice_cut(&rest, '"');
        text_add_printable(out, piece);
        text_add(out, piece.length < before ? "\"\"" : "");
    }
    text_add(out, quoted ? "\"" : "");
}

void render_csv(const Table *table, Text *out)
{
    size_t columns = table->titles.count;
    for (size_t i = 0; columns && i < columns + table->cells.count; i++) {
        render_csv_cell(i < columns ? table->titles.items[i] : table->cells.items[i - columns],
                        i % columns == 0, out);
        text_add(out, (i + 1) % columns ? "" : "\n");
    }
}
