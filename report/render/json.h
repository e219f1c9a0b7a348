// JSON values that cannot fail to be made, and the frame of every document.
#pragma once

#include "core/error.h"
#include "core/ids.h"
#include "navref/vec.h"
#include "report/render/document.h"

#include <jansson.h>

json_t *json_text(const char *text); // made printable; null for NULL
json_t *json_finite(double number);  // null when undefined or unbounded
json_t *json_count(size_t count);
json_t *json_rounded(double number, int decimals);
json_t *json_taken(Text *text); // leaves `text` empty
json_t *json_ids(const Ids *ids);

// Each takes over `value`.
void json_put(json_t *object, const char *key, json_t *value);
void json_add(json_t *array, json_t *value);

// Adds x, y and z.
void json_put_position(json_t *object, NavVec game);
json_t *json_position(NavVec game); // as [x, y, z]

// Writes `body`'s keys between "schema" and "warnings".
void render_json(json_t *body, const Warnings *warnings, Text *out);

// A row for each of the objects, or for the one object, under the NULL-ended `keys`. A list becomes
// its items between spaces.
Table table_from_json(json_t *objects, const char *const *keys);
