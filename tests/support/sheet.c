#include "tests/support/sheet.h"

#include "tests/support/testing.h"

#include <math.h>

Sheet sheet_parse(const char *text)
{
    Sheet sheet = {0};
    Slice rest = slice_of(text);
    Slice header = slice_trim(slice_cut(&rest, '\n'));
    strings_split(&sheet.header, formatted("%.*s", (int)header.length, header.start), ',');
    for (; rest.length; sheet.rows++) {
        Slice line = slice_trim(slice_cut(&rest, '\n'));
        for (size_t i = 0; i < sheet.header.count; i++) {
            Slice cell = slice_cut(&line, ',');
            ARRAY_PUSH(sheet.cells, mem_substring(cell.start, cell.length));
        }
    }
    return sheet;
}

Sheet sheet_read(const char *path)
{
    return sheet_parse(file_contents(path).start);
}

const char *sheet_text(const Sheet *sheet, size_t row, const char *column)
{
    size_t index = strings_find(&sheet->header, column);
    if (index == sheet->header.count || row >= sheet->rows)
        fail_test("no cell in row %zu, column '%s'", row, column);
    return sheet->cells.items[row * sheet->header.count + index];
}

double sheet_number(const Sheet *sheet, size_t row, const char *column)
{
    const char *text = sheet_text(sheet, row, column);
    return *text ? strtod(text, NULL) : NAN;
}

NavVec sheet_point(const Sheet *sheet, size_t row, const char *prefix)
{
    return (NavVec){(float)sheet_number(sheet, row, formatted("%sx", prefix)),
                    (float)sheet_number(sheet, row, formatted("%sy", prefix)),
                    (float)sheet_number(sheet, row, formatted("%sz", prefix))};
}

void sheet_free(Sheet *sheet)
{
    strings_free(&sheet->header);
    strings_free(&sheet->cells);
}
