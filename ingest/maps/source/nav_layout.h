// Where the parts of a .nav lie, as nav.c found them, so that a writer can copy what it keeps.
#pragma once

#include "ingest/maps/map_files.h"
#include "ingest/maps/map_input.h"
#include "navref/mesh/builder.h"

#define NAV_MAGIC "\xce\xfa\xed\xfe"
#define SAVE_AGAIN HINT "copy the file again, or save it again in the game with nav_save"

// The version that brought each change.
enum {
    OLDEST_VERSION = 3,
    SINCE_MAP_SIZE = 4,
    SINCE_PLACES = 5,
    SINCE_LADDERS = 6, // and the first for Source
    SINCE_LADDER_LISTS = 7,
    SINCE_OCCUPY_TIMES = 8,
    SINCE_16_ATTRIBUTES = 9,
    SINCE_SUBVERSION = 10,
    SINCE_LIGHT = 11,
    SINCE_UNNAMED_FLAG = 12,
    SINCE_32_ATTRIBUTES = 13,
    SINCE_ANALYSED_FLAG = 14,
    SINCE_NO_APPROACHES = 15,
    SINCE_VISIBILITY = 16,
    NEWEST_VERSION = 16,
    SINCE_SOURCE_2 = 30,
};

enum { PLAIN = 0, COUNTER_STRIKE = 1, TEAM_FORTRESS = 2, INSURGENCY = 4, LEFT_4_DEAD = 14 };

enum {
    HIDING_SPOT_BYTES = 17,
    APPROACH_BYTES = 14,
    ENCOUNTER_ENDS_BYTES = 10,
    ENCOUNTER_SPOT_BYTES = 5,
    VISIBLE_AREA_BYTES = 5,
};

// The parts of an area's record, in order. One that the file's version lacks is empty.
typedef enum {
    PART_ID,
    PART_ATTRIBUTES,
    PART_CORNERS,
    PART_LINKS,
    PART_HIDING_SPOTS,
    PART_EARLY_APPROACHES,
    PART_ENCOUNTERS,
    PART_PLACE,
    PART_LADDERS,
    PART_OCCUPY_TIMES,
    PART_LIGHT,
    PART_LEFT_4_DEAD,
    PART_VISIBILITY,
    PART_LATE_APPROACHES,
    PART_TEAM_FORTRESS,
    PART_COUNT,
} AreaPart;

typedef struct {
    Slice parts[PART_COUNT];
} AreaRecord;

// The slices point into the file's bytes.
typedef struct {
    uint32_t version, subversion;
    Slice header;         // up to the count of areas
    size_t analysed_flag; // its offset; 0 when there is none
    ARRAY(AreaRecord) areas;
    ARRAY(Slice) ladders; // each up to its five areas
    Slice tail;
} NavLayout;

// `bytes` are not compressed. Free the layout whether this succeeds or not.
bool source_nav_parse(const MapInput *input, Slice bytes, NavMeshBuilder *builder, MeshFile *file,
                      NavLayout *layout);
// Of a file that has been read before. Free it with nav_layout_free.
NavLayout source_nav_layout(const MeshFile *file);
void nav_layout_free(NavLayout *layout);
