// The layout of Godot's text resources and scenes: [sections] with attributes, then properties.
#pragma once

#include "ingest/maps/map_input.h"

typedef struct {
    Slice name, value;
    size_t line;
} GodotProperty;

typedef struct {
    Slice kind, attributes;
    size_t line;
    ARRAY(GodotProperty) properties;
} GodotSection;

typedef ARRAY(GodotSection) GodotSections;
typedef ARRAY(double) GodotNumbers;
typedef ARRAY(NavVec) GodotVectors;

// The sections borrow the input's bytes. Free them in either case.
bool godot_sections_read(const MapInput *input, GodotSections *sections);
void godot_sections_free(GodotSections *sections);

// Without its quotes; empty when there is none.
Slice godot_attribute(const GodotSection *section, const char *name);
Slice godot_unquoted(Slice text);

// NULL when there is none.
const GodotProperty *godot_property(const GodotSection *section, const char *name);

// Takes the next innermost "(1, 2, 3)" off `rest`, in place of what `numbers` held. False when
// there is none, or it holds anything else.
bool godot_take_numbers(Slice *rest, GodotNumbers *numbers);

// Whether such a list comes next. A typed array with no lists has brackets all the same.
bool godot_has_numbers(Slice rest);

// Adds the numbers of such a list in threes, or in twos with a z of 0 where it is of Vector2.
// False when they are not that, or are out of range.
bool godot_parse_vectors(Slice value, GodotVectors *vectors);
