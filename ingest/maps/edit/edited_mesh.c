// From a mesh to a draft, through the edits, and back to a mesh.
#include "ingest/maps/edit/draft.h"

static bool (*const APPLY[])(Draft *draft) = {
    [EDIT_CUT] = draft_cut,
    [EDIT_LINK] = draft_link,
    [EDIT_SET] = draft_mark,
    [EDIT_CLEAR] = draft_mark,
    [EDIT_DELETE] = draft_delete,
    [EDIT_MOVE_BY] = draft_move,
    [EDIT_MOVE_TO] = draft_move,
    [EDIT_SHRINK] = draft_resize,
    [EDIT_GROW] = draft_resize,
    [EDIT_SPLIT] = draft_split,
    [EDIT_ADD_NODE] = draft_add,
    [EDIT_ADD_AREA] = draft_add,
    [EDIT_LADDER] = draft_rewire_ladder,
    [EDIT_DELETE_LADDER] = draft_delete_ladder,
};

uint32_t mesh_unused_id(const NavMesh *mesh)
{
    uint32_t highest = 0;
    for (uint32_t i = 0; i < mesh->area_count; i++)
        highest = mesh->areas[i].id > highest ? mesh->areas[i].id : highest;
    return highest + 1;
}

static void open_draft(Draft *draft, size_t edit_count)
{
    const NavMesh *mesh = draft->original->mesh;
    draft->waypoints = !mesh->kind->has_surface;
    draft->deleted_areas = mem_zeroed(mesh->area_count + edit_count, sizeof(bool));
    draft->deleted_ladders = mem_zeroed(mesh->ladder_count + 1, sizeof(bool));
    for (uint32_t i = 0; i < mesh->area_count; i++) {
        const NavArea *area = &mesh->areas[i];
        draft_add_area(draft, (AreaOrigin){area->id, i, AREA_KEPT, false},
                       mesh->corners + area->first_corner, area->attributes);
        for (uint32_t j = 0; j < area->ladders_up + area->ladders_down; j++)
            nav_mesh_list_ladder(&draft->shapes,
                                 (NavLadderListing){i, mesh->ladder_lists[area->first_ladder + j],
                                                    j < area->ladders_up});
    }
    for (uint32_t i = 0; i < mesh->link_count; i++) {
        const NavLink *link = &mesh->links[i];
        ARRAY_PUSH(draft->links, (DraftLink){link->from, link->to, link->kind, link->side, i});
    }
    for (uint32_t i = 0; i < mesh->ladder_count; i++)
        nav_mesh_add_ladder(&draft->shapes, mesh->ladders[i]);
    if (draft->shapes.failed)
        mem_exhausted();
}

static void free_draft(Draft *draft)
{
    nav_mesh_abandon(&draft->shapes);
    ARRAY_FREE(draft->origins);
    ARRAY_FREE(draft->links);
    free(draft->deleted_areas);
    free(draft->deleted_ladders);
}

static void build_areas(const Draft *draft, NavMeshBuilder *builder, EditedMesh *edited)
{
    const NavMesh *shapes = &draft->shapes.mesh;
    edited->areas = mem_zeroed(draft->areas_left, sizeof *edited->areas);
    edited->kept_areas = mem_zeroed(shapes->area_count, sizeof *edited->kept_areas);
    for (uint32_t i = 0, count = 0; i < shapes->area_count; i++) {
        const NavArea *area = &shapes->areas[i];
        const NavVec *at = shapes->corners + area->first_corner;
        edited->kept_areas[i] = draft->deleted_areas[i] ? NAV_NONE : count;
        if (draft->deleted_areas[i])
            continue;
        if (draft->waypoints)
            nav_mesh_add_area(builder, count, at, 1, 0);
        else
            nav_mesh_add_rectangle(builder, area->id, area->bounds,
                                   (float[]){at[0].z, at[1].z, at[2].z, at[3].z}, area->attributes);
        edited->areas[count++] = draft->origins.items[i];
    }
    if (builder->failed)
        mem_exhausted();
}

typedef struct {
    NavLink link;
    unsigned rank;
    uint32_t origin;
} RankedLink;

static int by_area_and_rank(const void *first, const void *second)
{
    const RankedLink *a = first, *b = second;
    return a->link.from != b->link.from ? COMPARE(a->link.from, b->link.from)
                                        : COMPARE(a->rank, b->rank);
}

static void build_links(const Draft *draft, NavMeshBuilder *builder, EditedMesh *edited)
{
    const MeshWriter *writer = draft->original->writer;
    const NavArea *areas = draft->shapes.mesh.areas;
    RankedLink *sorted = mem_zeroed(draft->links.count + 1, sizeof *sorted);
    size_t count = 0;
    ARRAY_EACH(const DraftLink, drafted, draft->links) {
        if (drafted->to == NAV_NONE)
            continue;
        uint32_t from = edited->kept_areas[drafted->from], to = edited->kept_areas[drafted->to];
        NavLink link = {
            from,       to, drafted->kind, areas[drafted->from].center, areas[drafted->to].center,
            NAV_NO_SIDE};
        if (!draft->waypoints)
            link = nav_rectangle_link(&builder->mesh, from, to, drafted->side);
        unsigned rank = writer->link_rank ? writer->link_rank(&link) : 0;
        sorted[count++] = (RankedLink){link, rank, drafted->origin};
    }
    array_sort(sorted, count, sizeof *sorted, by_area_and_rank);
    edited->links = mem_zeroed(count + 1, sizeof *edited->links);
    for (size_t i = 0; i < count; i++) {
        nav_mesh_add_link(builder, sorted[i].link);
        edited->links[i] = sorted[i].origin;
    }
    free(sorted);
}

static uint32_t area_now(const EditedMesh *edited, uint32_t drafted)
{
    return drafted == NAV_NONE ? NAV_NONE : edited->kept_areas[drafted];
}

static void build_ladders(const Draft *draft, NavMeshBuilder *builder, EditedMesh *edited)
{
    const NavMeshBuilder *shapes = &draft->shapes;
    uint32_t *kept = mem_zeroed(shapes->mesh.ladder_count + 1, sizeof *kept);
    edited->ladders = mem_zeroed(shapes->mesh.ladder_count + 1, sizeof *edited->ladders);
    for (uint32_t i = 0; i < shapes->mesh.ladder_count; i++) {
        if (draft->deleted_ladders[i])
            continue;
        NavLadder ladder = shapes->mesh.ladders[i];
        ladder.bottom_area = area_now(edited, ladder.bottom_area);
        for (NavTop top = 0; top < NAV_TOP_COUNT; top++)
            ladder.top_areas[top] = area_now(edited, ladder.top_areas[top]);
        kept[i] = nav_mesh_add_ladder(builder, ladder);
        edited->ladders[kept[i]] = i;
    }
    for (uint32_t i = 0; i < shapes->listing_count; i++) {
        NavLadderListing listing = shapes->listings[i];
        if (listing.area != NAV_NONE && !draft->deleted_ladders[listing.ladder])
            nav_mesh_list_ladder(builder, (NavLadderListing){area_now(edited, listing.area),
                                                             kept[listing.ladder], listing.up});
    }
    free(kept);
}

static void build(const Draft *draft, EditedMesh *edited)
{
    const MeshFile *original = draft->original;
    NavMeshBuilder builder = {0};
    build_areas(draft, &builder, edited);
    build_links(draft, &builder, edited);
    build_ladders(draft, &builder, edited);
    edited->file = *original;
    edited->file.path = mem_format("%s (edited)", original->path);
    edited->file.variant = mem_string(original->variant);
    edited->file.bytes = (Text){0};
    edited->file.writer = NULL;
    edited->file.mesh = nav_mesh_finish(&builder);
    if (!edited->file.mesh || draft->shapes.failed)
        mem_exhausted();
    if (original->writer->settle_kinds)
        original->writer->settle_kinds(edited->file.mesh);
    edited->analysis = original->writer->analyse_command ? draft->analysis : ANALYSIS_FRESH;
}

// The last edit that adds an area or, given an id, a link from that one.
static const Edit *last_to_add(const Edit *edits, size_t count, uint32_t id)
{
    const Edit *edit = edits + count - 1;
    while (edit > edits &&
           !(id == NAV_NONE ? edit->kind == EDIT_ADD_NODE
                            : edit->kind == EDIT_LINK &&
                                  (edit->id == id || (edit->both_ways && edit->other == id))))
        edit--;
    return edit;
}

// Only the result counts, so edits may add before they cut. A mesh that is past a limit may stay
// so.
static bool check_limits(const EditedMesh *edited, const Edit *edits, size_t count, Error *error)
{
    const MeshWriter *writer = edited->original->writer;
    const NavMesh *before = edited->original->mesh, *after = edited->file.mesh;
    if (writer->most_areas && after->area_count > writer->most_areas &&
        after->area_count > before->area_count) {
        error_set(error,
                  "this makes %u nodes, and more than %u may crash the game" HINT "delete others",
                  after->area_count, writer->most_areas);
        return edit_blame(last_to_add(edits, count, NAV_NONE), error);
    }
    for (uint32_t i = 0; writer->most_links && i < after->area_count; i++) {
        const AreaOrigin *origin = &edited->areas[i];
        uint32_t links = after->areas[i].link_count;
        if (links <= writer->most_links ||
            (origin->birth == AREA_KEPT && links <= before->areas[origin->model].link_count))
            continue;
        error_set(error,
                  "node %u would have %u links, and the game keeps only %u" HINT "cut another",
                  origin->id, links, writer->most_links);
        return edit_blame(last_to_add(edits, count, origin->id), error);
    }
    return true;
}

bool mesh_edit(const MeshFile *original, const Edit *edits, size_t count, EditedMesh *edited,
               Warnings *warnings, Error *error)
{
    *edited = (EditedMesh){.original = original};
    if (!original->writer)
        return FAIL(error,
                    "%s: this mesh is baked, and the next bake would undo an edit" HINT
                    "change the level or the bake's settings; snag edits .nav files, Argus graphs "
                    "and scenes with [area] sections",
                    original->path);
    Draft draft = {.original = original, .warnings = warnings, .error = error};
    open_draft(&draft, count);
    edited->outcomes = mem_zeroed(count + 1, sizeof *edited->outcomes);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        draft.edit = &edits[i];
        draft.outcome = &edited->outcomes[i];
        draft.outcome->new_id = NAV_NONE;
        ok = APPLY[edits[i].kind](&draft) || edit_blame(&edits[i], error);
    }
    if (ok)
        build(&draft, edited);
    free_draft(&draft);
    ok = ok && check_limits(edited, edits, count, error) &&
         (!original->writer->renumber || original->writer->renumber(edited, error));
    if (!ok)
        edited_mesh_free(edited);
    return ok;
}

void edited_mesh_write(const EditedMesh *edited, const char *path, Text *bytes)
{
    edited->original->writer->write(edited, path, bytes);
}

void edited_mesh_free(EditedMesh *edited)
{
    mesh_file_free(&edited->file);
    free(edited->areas);
    free(edited->kept_areas);
    free(edited->links);
    free(edited->ladders);
    free(edited->outcomes);
    *edited = (EditedMesh){0};
}
