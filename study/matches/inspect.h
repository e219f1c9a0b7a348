// What snag reads in a file, counted as the file has it: before exclusions, and humans included.
#pragma once

#include "ingest/logs/log.h"
#include "ingest/maps/world_file.h"

typedef struct {
    char *name;
    size_t count;
} NamedCount;

typedef struct {
    Facts facts;
    size_t bots, humans, samples;
    double seconds;
    uint32_t mesh_areas, mesh_links;
    ARRAY(NamedCount) events; // by name
    Strings columns;          // or a table's metrics
} InspectedMatch;

typedef enum {
    FILE_UNKNOWN,
    FILE_LOG,
    FILE_TABLE,
    FILE_MESH,
    FILE_WORLD,
    FILE_MODEL,
    FILE_ARCHIVE
} FileKind;

typedef struct {
    char *path;
    FileKind kind;
    const char *format; // NULL for an unknown file
    char *variant;      // may be NULL

    char *refusal, *advice; // an unknown file's
    size_t skipped_lines;   // a log's or a table's
    ARRAY(InspectedMatch) matches;

    size_t areas, links, ladders; // a mesh's
    size_t parts, spawns;         // a world's, or a scene's
    bool has_props;               // it is a Source map
    PropCounts props;
    size_t solids, pieces, triangles; // a .phy's
    size_t members, models;           // an archive's files, and those that are .mdl or .phy
    NavBox bounds;                    // in the game's frame
} InspectedFile;

typedef struct {
    ARRAY(InspectedFile) files;
    Warnings warnings;
} Inspection;

// A damaged file is an error, and so is a named file of no known kind; its error holds the advice.
// Free the inspection either way.
bool inspect_run(const Strings *paths, const LogOptions *options, Inspection *inspection,
                 Error *error);
void inspection_free(Inspection *inspection);
