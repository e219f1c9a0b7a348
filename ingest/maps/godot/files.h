// A Godot text file, and the other files of its project that it refers to.
#pragma once

#include "core/names.h"
#include "ingest/maps/godot/text.h"

typedef struct GodotFile GodotFile;
struct GodotFile {
    MapInput input;
    GodotSections sections;
    Text contents;        // that the input borrows; empty in the first file
    GodotFile **referred; // by section, once it has been looked for
};

// A zeroed project is empty. It reads each file once, and keeps it until it is freed.
typedef struct {
    ARRAY(GodotFile *) files;
    Names paths; // by file
} GodotProject;

// Borrows the input's bytes. NULL on error.
GodotFile *godot_open_first(GodotProject *project, const MapInput *input);

// Opens the file that an [ext_resource] section of `from` names. It is no error when that is not
// there: `file` is then NULL.
bool godot_open_external(GodotProject *project, GodotFile *from, const GodotSection *reference,
                         GodotFile **file);

// The same for the project.godot of the project that holds `from`.
bool godot_open_project_file(GodotProject *project, const GodotFile *from, GodotFile **file);

void godot_project_free(GodotProject *project);

// The section that a value such as SubResource("a") or ExtResource( 3 ) stands for, or NULL.
const GodotSection *godot_resource(const GodotFile *file, Slice value);

bool godot_is_binary(Slice head);
bool godot_is_version_3(const GodotFile *file);
