#include "ingest/maps/godot/settings.h"

#include "core/number.h"

#include <stdio.h>

static const double LEAST_LENGTH = 0.0001, MOST_LENGTH = 10000;
static const float NEWER_CELL_SCALE = 0.1f; // the most, from Godot 4.6

bool godot_read_number(const GodotFile *file, const GodotProperty *property, double least,
                       double most, double *value)
{
    return !property ||
           (number_parse(property->value, value) && *value >= least && *value <= most) ||
           FAIL_AT(file->input.error, file->input.path, property->line,
                   "'%.*s' is not a number from %.10g to %.10g" HINT "correct it in Godot",
                   (int)property->name.length, property->name.start, least, most);
}

// NULL when it has its default.
static const GodotProperty *find(const GodotFile *file, const char *section, const char *group,
                                 const char *name)
{
    char key[64];
    snprintf(key, sizeof key, "%s/%s", group, name);
    ARRAY_EACH(const GodotSection, each, file->sections)
        if (slice_is(each->kind, section) && godot_property(each, key))
            return godot_property(each, key);
    return NULL;
}

static bool read_length(const GodotFile *file, const char *space, const char *name, double least,
                        float *length)
{
    double value = *length;
    bool ok =
        godot_read_number(file, find(file, "navigation", space, name), least, MOST_LENGTH, &value);
    *length = (float)value;
    return ok;
}

// The first of a project's features is its version, as in PackedStringArray("4.6", "Mobile").
static bool has_finer_cells(const GodotFile *file)
{
    const GodotProperty *features = find(file, "application", "config", "features");
    Slice rest = features ? features->value : slice_of("");
    slice_cut(&rest, '"');
    Slice minor = slice_cut(&rest, '"'), major = slice_cut(&minor, '.');
    double first, second;
    return number_parse(major, &first) && number_parse(minor, &second) &&
           (first > 4 || (first == 4 && second >= 6));
}

bool godot_read_settings(GodotProject *project, const GodotFile *file, const char *space,
                         GodotMapSettings *settings)
{
    GodotFile *own;
    if (!godot_open_project_file(project, file, &own))
        return false;
    if (!own)
        return true;
    float scale = 1;
    const GodotProperty *connects = find(own, "navigation", space, "use_edge_connections");
    settings->connects_edges = !connects || !slice_is(connects->value, "false");
    bool ok =
        read_length(own, space, "default_cell_size", LEAST_LENGTH, &settings->cell_size) &&
        read_length(own, space, "default_cell_height", LEAST_LENGTH, &settings->cell_height) &&
        read_length(own, space, "merge_rasterizer_cell_scale", LEAST_LENGTH, &scale) &&
        read_length(own, space, "default_edge_connection_margin", 0, &settings->edge_margin) &&
        read_length(own, space, "default_link_connection_radius", 0, &settings->link_radius);
    if (has_finer_cells(own))
        scale = nav_min(scale, NEWER_CELL_SCALE);
    settings->cell_size *= scale;
    settings->cell_height *= scale;
    return ok;
}
