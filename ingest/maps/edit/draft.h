// A mesh while edits are applied to it. Private to this folder.
#pragma once

#include "ingest/maps/edit/edited_mesh.h"
#include "navref/mesh/builder.h"
#include "navref/mesh/rectangle.h"

typedef struct {
    uint32_t from, to; // `to` is NAV_NONE once it is cut
    NavLinkKind kind;
    NavSide side;
    uint32_t origin; // NAV_NONE for a new link
} DraftLink;

// Nothing is taken out of its arrays, so the original's indices hold throughout.
typedef struct {
    const MeshFile *original;
    bool waypoints;
    NavMeshBuilder shapes; // the areas and ladders, and who lists a ladder (NAV_NONE once nobody)
    ARRAY(AreaOrigin) origins;
    ARRAY(DraftLink) links;
    bool *deleted_areas, *deleted_ladders;
    uint32_t areas_left;
    Analysis analysis;

    const Edit *edit; // being applied
    EditOutcome *outcome;
    Warnings *warnings; // may be NULL
    Error *error;
} Draft;

static inline const char *draft_noun(const Draft *draft)
{
    return draft->original->mesh->kind->noun;
}

// The index of the area with this id; else an error.
bool draft_find_area(const Draft *draft, uint32_t id, uint32_t *area);

// "`what` is for a mesh of areas" when the draft is a waypoint graph.
bool draft_needs_areas(const Draft *draft, const char *what);

// A warning about the edit being applied.
PRINTF_LIKE(3) void draft_warn(const Draft *draft, const char *code, const char *format, ...);

// Whether, seen through `side` of one rectangle, the other covers a stretch of it.
bool draft_share_edge(const Draft *draft, uint32_t from, uint32_t to, NavSide side);

// Gives the new area's index.
uint32_t draft_add_area(Draft *draft, AreaOrigin origin, const NavVec *corners,
                        uint32_t attributes);
void draft_add_link(Draft *draft, uint32_t from, uint32_t to, NavSide side, NavLinkKind kind);

// Each applies `draft->edit`. Their errors do not say which edit it was.
bool draft_cut(Draft *draft);
bool draft_link(Draft *draft);
bool draft_mark(Draft *draft);
bool draft_delete(Draft *draft);
bool draft_move(Draft *draft);
bool draft_resize(Draft *draft);
bool draft_split(Draft *draft);
bool draft_add(Draft *draft);
bool draft_rewire_ladder(Draft *draft);
bool draft_delete_ladder(Draft *draft);

// Steps of splitting and deleting an area. `to` may be NAV_NONE.
void draft_share_links(Draft *draft, uint32_t low, uint32_t high, NavSide across);
void draft_pass_ladder(Draft *draft, uint32_t ladder, uint32_t from, uint32_t to);
