// The world formats, each a row of the table in world_formats.c. `recognise` sees only the start of
// a file. `read` fills the builder, and the file's format, variant and game.
#pragma once

#include "ingest/maps/map_files.h"
#include "ingest/maps/polygons/obj_model.h"
#include "navref/world/builder.h"

bool source_bsp_recognise(Slice head);
bool source_bsp_read(const MapInput *input, const Frame *frame, NavWorldBuilder *builder,
                     WorldFile *file);

bool quake_bsp_recognise(Slice head);
bool quake_bsp_read(const MapInput *input, const Frame *frame, NavWorldBuilder *builder,
                    WorldFile *file);

bool obj_read(const MapInput *input, const Frame *frame, NavWorldBuilder *builder, WorldFile *file);

bool world_formats_sniff(const char *path);

// Reads any of them into a builder that may take more shapes afterwards.
bool world_formats_read(const char *path, const Frame *frame, NavWorldBuilder *builder,
                        WorldFile *file, Warnings *warnings, Error *error);

// Sets the file's world, and leaves the builder empty.
void world_formats_finish(NavWorldBuilder *builder, WorldFile *file);
