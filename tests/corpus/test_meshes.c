#include "tests/support/meshes.h"
#include "tests/support/sheet.h"
#include "tests/support/testing.h"

static MeshFile read_cleanly(const char *path)
{
    assert_true(mesh_file_sniff(path));
    return mesh_from(path);
}

static bool links_to(const NavMesh *mesh, uint32_t from, uint32_t to, uint32_t before_link)
{
    const NavArea *area = &mesh->areas[from];
    for (uint32_t i = area->first_link; i < area->first_link + area->link_count; i++) {
        if (mesh->links[i].to == to && i < before_link)
            return true;
    }
    return false;
}

static unsigned count_one_way(const NavMesh *mesh)
{
    unsigned count = 0;
    for (uint32_t i = 0; i < mesh->link_count; i++) {
        const NavLink *link = &mesh->links[i];
        count += !links_to(mesh, link->from, link->to, i) &&
                 !links_to(mesh, link->to, link->from, NAV_NONE);
    }
    return count;
}

static unsigned count_ladder_moves(const NavMesh *mesh)
{
    unsigned count = 0;
    for (uint32_t from = 0; from < mesh->area_count; from++) {
        const NavArea *area = &mesh->areas[from];
        ARRAY(uint32_t) ends = {0};
        for (uint32_t i = 0; i < area->ladders_up + area->ladders_down; i++) {
            const NavLadder *ladder = &mesh->ladders[mesh->ladder_lists[area->first_ladder + i]];
            for (NavTop top = 0; top < NAV_TOP_BEHIND; top++)
                ARRAY_PUSH(ends,
                           i < area->ladders_up ? ladder->top_areas[top] : ladder->bottom_area);
        }
        for (size_t i = 0; i < ends.count; i++) {
            size_t first = 0;
            while (ends.items[first] != ends.items[i])
                first++;
            count += first == i && ends.items[i] != NAV_NONE;
        }
        ARRAY_FREE(ends);
    }
    return count;
}

TEST(source_meshes_match_an_independent_reader)
{
    Sheet sheet = sheet_read(corpus_path("source/expected.csv"));
    assert_true(sheet.rows >= 35);
    for (size_t row = 0; row < sheet.rows; row++) {
        const char *name = sheet_text(&sheet, row, "file");
        MeshFile file = read_cleanly(corpus_path(formatted("source/%s", name)));
        const NavMesh *mesh = file.mesh;
        const struct {
            const char *column;
            double value;
        } facts[] = {
            {"areas", mesh->area_count},
            {"connections", mesh->link_count},
            {"ladders", mesh->ladder_count},
            {"min_x", mesh->bounds.min.x},
            {"min_y", mesh->bounds.min.y},
            {"min_z", mesh->bounds.min.z},
            {"max_x", mesh->bounds.max.x},
            {"max_y", mesh->bounds.max.y},
            {"max_z", mesh->bounds.max.z},
            {"one_way", count_one_way(mesh)},
            {"ladder_edges", count_ladder_moves(mesh)},
        };
        for (size_t i = 0; i < COUNT_OF(facts); i++) {
            if (!(fabs(facts[i].value - sheet_number(&sheet, row, facts[i].column)) < 0.001))
                fail_test("%s: %s is %f", name, facts[i].column, facts[i].value);
        }
        assert_int_equal(file.game, strstr(name, "cs16") ? GAME_GOLDSRC : GAME_SOURCE);
        mesh_file_free(&file);
    }
    sheet_free(&sheet);
}

TEST(argus_graphs_match_their_fingerprints)
{
    Sheet sheet = sheet_read(corpus_path("argus/expected-nav.csv"));
    assert_true(sheet.rows >= 9);
    for (size_t row = 0; row < sheet.rows; row++) {
        MeshFile file =
            read_cleanly(corpus_path(formatted("argus/nav/%s", sheet_text(&sheet, row, "file"))));
        assert_string_equal(formatted("%u/%u", file.mesh->area_count, file.mesh->link_count),
                            sheet_text(&sheet, row, "fingerprint"));
        mesh_file_free(&file);
    }
    sheet_free(&sheet);
}

TEST(the_drop_on_ghost_leaves_westward)
{
    MeshFile file = read_cleanly(corpus_path("source/neo/ntre_ghost_ctg.nav"));
    const NavMesh *mesh = file.mesh;
    NavNearest near =
        nav_mesh_nearest_link(mesh, (NavVec){-1425, 920, 163}, 64, 1 << NAV_LINK_DROP);
    require(near.index != NAV_NONE);
    const NavLink *link = &mesh->links[near.index];
    assert_int_equal(mesh->areas[link->from].id, 4314);
    assert_int_equal(mesh->areas[link->to].id, 225);
    assert_int_equal(link->side, NAV_WEST);
    mesh_file_free(&file);
}

TEST(source_2_meshes_are_refused_by_name)
{
    const char *names[] = {"de_mirage", "lobby_mapveto", "preview_flat"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        MeshFile file;
        Error error;
        const char *path = corpus_path(formatted("source/source2/%s.nav", names[i]));
        assert_true(mesh_file_sniff(path));
        assert_false(mesh_file_read(path, &file, &(Warnings){0}, &error));
        assert_contains(error.text, "Source 2");
    }
}

int main(void)
{
    skip_without_corpus();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(source_meshes_match_an_independent_reader),
        cmocka_unit_test(argus_graphs_match_their_fingerprints),
        cmocka_unit_test(the_drop_on_ghost_leaves_westward),
        cmocka_unit_test(source_2_meshes_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
