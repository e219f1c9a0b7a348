// The mesh formats, each a row of the table in mesh_formats.c. `recognise` sees only the start of a
// file. `read` fills the builder, and the file's format, variant, game and frame.
#pragma once

#include "ingest/maps/detour/tile_frame.h"
#include "ingest/maps/map_files.h"
#include "ingest/maps/map_input.h"
#include "navref/mesh/builder.h"

bool source_nav_recognise(Slice head);
bool source_nav_read(const MapInput *input, NavMeshBuilder *builder, MeshFile *file);

// Any Source map that a user names as a mesh stands for the one that is packed in it.
bool packed_nav_recognise(Slice head);
bool packed_nav_read(const MapInput *input, NavMeshBuilder *builder, MeshFile *file);
bool packed_nav_is_in(const char *path);

bool argus_json_recognise(Slice head);
bool argus_json_read(const MapInput *input, NavMeshBuilder *builder, MeshFile *file);

bool mset_recognise(Slice head);
bool mset_read(const MapInput *input, NavMeshBuilder *builder, MeshFile *file);

bool tset_recognise(Slice head);
bool tset_read(const MapInput *input, NavMeshBuilder *builder, MeshFile *file);

// A server's movement map: one .mmtile, a .mmap for the tiles beside it, or a folder of one map's.
bool mmtile_recognise(Slice head);
bool mmtile_read(const MapInput *input, NavMeshBuilder *builder, MeshFile *file);
bool mmtile_is_part(const char *path); // so a folder's list of meshes passes over it
bool mmtiles_are_at(const char *path);
bool mmtiles_read(const MapInput *input, NavMeshBuilder *builder, MeshFile *file); // has no bytes

bool detour_relative_recognise(Slice head);
bool detour_relative_refuse(const MapInput *input, NavMeshBuilder *builder, MeshFile *file);

// Any scene that a user names as a mesh is one, since it may hold its regions in instances.
bool godot_is_scene(Slice head);
bool godot_recognise(Slice head);
bool godot_read(const MapInput *input, NavMeshBuilder *builder, MeshFile *file);

// Any OBJ that a user names as a mesh is one. Of the others, only its own name for itself tells.
bool obj_says_navmesh(Slice head);
bool obj_mesh_read(const MapInput *input, NavMeshBuilder *builder, MeshFile *file);

// These take a file of any of them.
bool mesh_formats_sniff(const char *path);
bool mesh_formats_read(const char *path, MeshFile *file, Warnings *warnings, Error *error);
