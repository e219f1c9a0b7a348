#include "report/render/json.h"

enum { SCHEMA = 1, SIGNIFICANT_DIGITS = 10 };
enum { POSITION_DECIMALS = 3 }; // a float's further digits are noise

static json_t *made(json_t *value)
{
    if (!value)
        mem_exhausted();
    return value;
}

json_t *json_text(const char *text)
{
    if (!text)
        return json_null();
    char *clean = text_printable(slice_of(text));
    json_t *value = made(json_string(clean));
    free(clean);
    return value;
}

json_t *json_finite(double number)
{
    return isfinite(number) ? made(json_real(number + 0.0)) : json_null();
}

json_t *json_count(size_t count)
{
    return made(json_integer((json_int_t)count));
}

json_t *json_rounded(double number, int decimals)
{
    double steps = pow(10, decimals);
    return json_finite(round(number * steps) / steps);
}

json_t *json_taken(Text *text)
{
    json_t *string = json_text(text_string(text));
    text_free(text);
    return string;
}

json_t *json_ids(const Ids *ids)
{
    json_t *array = json_array();
    ARRAY_EACH(const uint32_t, id, *ids)
        json_add(array, json_count(*id));
    return array;
}

void json_put(json_t *object, const char *key, json_t *value)
{
    char *clean = text_printable(slice_of(key));
    if (json_object_set_new(object, clean, value) != 0)
        mem_exhausted();
    free(clean);
}

void json_add(json_t *array, json_t *value)
{
    if (json_array_append_new(array, value) != 0)
        mem_exhausted();
}

void json_put_position(json_t *object, NavVec game)
{
    json_put(object, "x", json_rounded(game.x, POSITION_DECIMALS));
    json_put(object, "y", json_rounded(game.y, POSITION_DECIMALS));
    json_put(object, "z", json_rounded(game.z, POSITION_DECIMALS));
}

json_t *json_position(NavVec game)
{
    return made(json_pack("[ooo]", json_rounded(game.x, POSITION_DECIMALS),
                          json_rounded(game.y, POSITION_DECIMALS),
                          json_rounded(game.z, POSITION_DECIMALS)));
}

static int append_piece(const char *piece, size_t length, void *out)
{
    text_add_slice(out, (Slice){piece, length});
    return 0;
}

void render_json(json_t *body, const Warnings *warnings, Text *out)
{
    json_t *document = json_object(), *list = json_array();
    json_put(document, "schema", json_count(SCHEMA));
    json_object_update(document, body);
    ARRAY_EACH(const Warning, warning, *warnings)
        json_add(list, json_pack("{soso}", "code", json_text(warning->code), "text",
                                 json_text(warning->text)));
    json_put(document, "warnings", list);
    json_dump_callback(document, append_piece, out,
                       JSON_INDENT(2) | JSON_REAL_PRECISION(SIGNIFICANT_DIGITS));
    text_add_char(out, '\n');
    json_decref(document);
}

static void add_plainly(json_t *value, Text *cell)
{
    if (json_is_string(value))
        text_add(cell, json_string_value(value));
    else if (json_is_number(value))
        text_format(cell, "%.*g", SIGNIFICANT_DIGITS, json_number_value(value));
    else if (json_is_boolean(value))
        text_add(cell, json_is_true(value) ? "true" : "false");
    for (size_t i = 0; i < json_array_size(value); i++) {
        text_add(cell, i ? " " : "");
        add_plainly(json_array_get(value, i), cell);
    }
}

Table table_from_json(json_t *objects, const char *const *keys)
{
    Table table = {0};
    for (const char *const *key = keys; *key; key++)
        table_column(&table, *key, CELL_TEXT);
    bool is_one = json_is_object(objects);
    for (size_t i = 0; i < (is_one ? 1 : json_array_size(objects)); i++) {
        for (const char *const *key = keys; *key; key++) {
            Text cell = {0};
            add_plainly(json_object_get(is_one ? objects : json_array_get(objects, i), *key),
                        &cell);
            table_cell_take(&table, &cell);
        }
    }
    return table;
}
