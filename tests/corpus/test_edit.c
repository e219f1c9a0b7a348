// Editing real meshes: what no edit touches is kept, and no edit leaves a dangling id.
#include "core/files.h"
#include "ingest/maps/map_input.h"
#include "ingest/maps/source/nav_layout.h"
#include "tests/support/meshes.h"
#include "tests/support/program.h"
#include "tests/support/random_edits.h"

enum { EDITS = 16, HIGHEST_ID = 1 << 20, QUICK_DIFF_AREAS = 1000 };

static Strings real_meshes(const char *folder, const char *ending)
{
    Strings files = {0}, meshes = {0};
    Warnings warnings = {0};
    Error error;
    assert_ok(folder_list(corpus_path(folder), &files, &warnings, &error), error);
    ARRAY_EACH(char *, path, files)
        if (slice_ends_with(slice_of(*path), ending) && !strstr(*path, "/source2/"))
            strings_add(&meshes, *path);
    strings_free(&files);
    warnings_free(&warnings);
    return meshes;
}

static void check_unedited(const char *folder, const char *ending, size_t least)
{
    Strings paths = real_meshes(folder, ending);
    assert_true(paths.count >= least);
    ARRAY_EACH(char *, path, paths)
        shell_output("snag nav edit '%s' -o same%s && cmp '%s' same%s", *path, ending, *path,
                     ending);
    strings_free(&paths);
}

TEST(with_no_edit_every_file_keeps_its_bytes)
{
    check_unedited("source", ".nav", 41);
    check_unedited("argus/nav", ".json", 9);
}

typedef struct {
    bool areas[HIGHEST_ID], spots[HIGHEST_ID];
    size_t dangling;
} Audit;

static void mention(Audit *audit, const bool *known, uint32_t id)
{
    audit->dangling += id >= HIGHEST_ID || !known[id];
}

static void mention_or_none(Audit *audit, uint32_t id)
{
    if (id)
        mention(audit, audit->areas, id);
}

static void audit_record(Audit *audit, const Slice *parts)
{
    for (int late = 0; late <= 1; late++) {
        Cursor at = cursor_over(parts[late ? PART_LATE_APPROACHES : PART_EARLY_APPROACHES]);
        for (unsigned left = cursor_u8(&at) * 3U; left--;) {
            mention_or_none(audit, cursor_u32(&at));
            cursor_take(&at, left % 3 != 2);
        }
    }
    Cursor at = cursor_over(parts[PART_ENCOUNTERS]);
    for (uint32_t left = cursor_u32(&at); left--;) {
        for (int end = 0; end < 2; end++, cursor_u8(&at))
            mention(audit, audit->areas, cursor_u32(&at));
        for (unsigned spots = cursor_u8(&at); spots--; cursor_u8(&at))
            mention(audit, audit->spots, cursor_u32(&at));
    }
}

// Notes in `seen`, by id, what the area sees as the game would work it out. It may be NULL.
static void audit_sights(Audit *audit, const NavMesh *mesh, const NavLayout *layout, uint32_t area,
                         bool *seen)
{
    Slice list = layout->areas.items[area].parts[PART_VISIBILITY];
    if (!list.length)
        return;
    Cursor at = cursor_over(list), end = cursor_over((Slice){list.start + list.length - 4, 4});
    uint32_t parent = cursor_u32(&end);
    mention_or_none(audit, parent);
    if (parent && seen)
        audit_sights(audit, mesh, layout, nav_mesh_find_area(mesh, parent), seen);
    for (uint32_t left = cursor_u32(&at); left--;) {
        uint32_t id = cursor_u32(&at), how = cursor_u8(&at);
        if (layout->subversion == LEFT_4_DEAD)
            id = id < mesh->area_count ? mesh->areas[id].id : HIGHEST_ID;
        mention(audit, audit->areas, id);
        if (seen)
            seen[id % HIGHEST_ID] = how;
    }
}

// Links and ladder lists are left to mesh_from, which takes no warning.
static Audit *audit_of(const MeshFile *file)
{
    Audit *audit = mem_zeroed(1, sizeof *audit);
    NavLayout layout = source_nav_layout(file);
    for (uint32_t i = 0; i < file->mesh->area_count; i++) {
        audit->areas[file->mesh->areas[i].id % HIGHEST_ID] = true;
        Cursor at = cursor_over(layout.areas.items[i].parts[PART_HIDING_SPOTS]);
        for (unsigned left = cursor_u8(&at); left--; cursor_take(&at, HIDING_SPOT_BYTES - 4))
            audit->spots[cursor_u32(&at) % HIGHEST_ID] = true;
    }
    for (uint32_t i = 0; i < file->mesh->area_count; i++) {
        audit_record(audit, layout.areas.items[i].parts);
        audit_sights(audit, file->mesh, &layout, i, NULL);
    }
    nav_layout_free(&layout);
    return audit;
}

// Each area sees all that it, or the area that it is modelled on, saw before.
static void check_sights(Audit *audit, const EditedMesh *edited, const MeshFile *written)
{
    const NavMesh *before = edited->original->mesh, *after = written->mesh;
    NavLayout old = source_nav_layout(edited->original), new = source_nav_layout(written);
    bool *saw = mem_zeroed(HIGHEST_ID, sizeof(bool)), *sees = mem_zeroed(HIGHEST_ID, sizeof(bool));
    for (uint32_t i = 0; i < after->area_count; i++) {
        memset(saw, 0, mesh_unused_id(before));
        memset(sees, 0, mesh_unused_id(after));
        audit_sights(audit, before, &old, edited->areas[i].model, saw);
        audit_sights(audit, after, &new, i, sees);
        for (uint32_t j = 0; j < after->area_count; j++)
            if (saw[before->areas[edited->areas[j].model].id] && !sees[after->areas[j].id])
                fail_test("%s: %u no longer sees %u", edited->original->path, after->areas[i].id,
                          after->areas[j].id);
    }
    free(saw);
    free(sees);
    nav_layout_free(&old);
    nav_layout_free(&new);
}

static void check_ids(const MeshFile *mesh, const Edits *edits, const char *edited_path)
{
    MeshFile written = mesh_from(edited_path);
    EditedMesh edited;
    Error error;
    assert_ok(mesh_edit(mesh, edits->items, edits->count, &edited, NULL, &error), error);
    Audit *audit = audit_of(&written);
    if (audit->dangling)
        fail_test("%s: %zu ids dangle", mesh->path, audit->dangling);
    check_sights(audit, &edited, &written);
    free(audit);
    edited_mesh_free(&edited);
    mesh_file_free(&written);
}

static void check_random_edits(const char *folder, const char *ending)
{
    Strings paths = real_meshes(folder, ending);
    for (size_t i = 0; i < paths.count; i++) {
        MeshFile mesh = mesh_from(paths.items[i]);
        Edits edits = random_edits(&mesh, EDITS, i);
        const char *path = save_edited(&mesh, &edits, formatted("edited%s", ending));
        if (mesh.mesh->kind->has_sides)
            check_ids(&mesh, &edits, path);
        if (mesh.mesh->area_count < QUICK_DIFF_AREAS)
            assert_diff_reports(&mesh, &edits, path);
        ARRAY_FREE(edits);
        mesh_file_free(&mesh);
    }
    strings_free(&paths);
}

TEST(random_edits_of_meshes_read_back_and_are_reported)
{
    check_random_edits("source", ".nav");
}

TEST(random_edits_of_graphs_read_back_and_are_reported)
{
    check_random_edits("argus/nav", ".json");
}

int main(void)
{
    skip_without_corpus();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_edit_every_file_keeps_its_bytes),
        cmocka_unit_test(random_edits_of_meshes_read_back_and_are_reported),
        cmocka_unit_test(random_edits_of_graphs_read_back_and_are_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
