#include "ingest/maps/scene/scene.h"
#include "ingest/maps/world_file.h"
#include "navref/world/shapes.h"
#include "tests/support/meshes.h"
#include "tests/support/sheet.h"
#include "tests/support/testing.h"

static const NavBox HULL = {{-16, -16, 0}, {16, 16, 72}}, RAY = {0};

static WorldFile read_world(const char *name)
{
    const char *path = corpus_path(formatted("source/%s", name));
    WorldFile file;
    Warnings warnings = {0};
    Error error;
    assert_true(world_file_sniff(path) && !mesh_file_sniff(path));
    assert_ok(world_file_read(path, &(Frame){0}, &file, &warnings, &error), error);
    if (warnings.count)
        fail_test("%s", warnings.items[0].text);
    return file;
}

static unsigned count_parts(const NavWorld *world, const char *prefix, uint32_t mask)
{
    unsigned count = 0;
    for (uint32_t i = 0; i < world->part_count; i++)
        count += (world->parts[i].contents & mask) &&
                 strncmp(world->parts[i].name, prefix, strlen(prefix)) == 0;
    return count;
}

// The sheet stops exactly at the surface, so the gap is taken off again.
static void check_drop(const NavWorld *world, const Sheet *sheet, size_t row, bool ray)
{
    NavVec from = {(float)sheet_number(sheet, row, "x"), (float)sheet_number(sheet, row, "y"),
                   (float)sheet_number(sheet, row, "start_z")};
    NavTrace trace = nav_world_trace(world, ray ? RAY : HULL, from, nav_raised(from, -128),
                                     NAV_SOLID | NAV_CLIP | (ray ? NAV_TERRAIN : 0));
    const char *hit = trace.start_solid              ? "start_solid"
                      : trace.fraction == 1          ? "none"
                      : trace.contents & NAV_TERRAIN ? "displacement"
                                                     : "brush";
    double z = trace.end.z - NAV_TRACE_GAP / trace.normal.z;
    bool landed = !trace.start_solid && trace.fraction < 1;
    if (strcmp(hit, sheet_text(sheet, row, ray ? "ray_hit" : "hull_hit")) != 0 ||
        (landed && !(fabs(z - sheet_number(sheet, row, ray ? "ray_z" : "hull_z")) <= 0.01)))
        fail_test("row %zu: the %s met %s at %.3f", row + 2, ray ? "ray" : "hull", hit, z);
}

TEST(maps_and_their_floors_match_an_independent_reader)
{
    Sheet maps = sheet_read(corpus_path("source/expected-bsp.csv"));
    Sheet floors = sheet_read(corpus_path("source/expected-floor.csv"));
    size_t drops = 0;
    for (size_t row = 0; row < maps.rows; row++) {
        const char *name = sheet_text(&maps, row, "file");
        WorldFile file = read_world(name);
        const NavWorld *world = file.world;
        // Two triangles of this map's sixth displacement have an area of exactly 0.
        unsigned without_area = strstr(name, "gg_aim_shotty") ? 2 : 0;
        const struct {
            const char *column;
            unsigned value;
        } facts[] = {
            {"world_player_solid_brushes", count_parts(world, "brush ", NAV_BLOCKS_BODY)},
            {"ladder_brushes", count_parts(world, "", NAV_LADDER)},
            {"displacements", count_parts(world, "displacement ", NAV_TERRAIN)},
            {"displacement_triangles", nav_world_shapes(world)->triangle_count + without_area},
            {"solid_static_props", count_parts(world, "prop_static ", NAV_PROP)},
        };
        for (size_t i = 0; i < COUNT_OF(facts); i++) {
            if (facts[i].value != sheet_number(&maps, row, facts[i].column))
                fail_test("%s: %s is %u", name, facts[i].column, facts[i].value);
        }
        assert_string_equal(file.variant,
                            formatted("version %s", sheet_text(&maps, row, "version")));
        assert_true(world->spawn_count > 0);
        // The tutorial's one trigger_hurt heals.
        assert_int_equal(count_parts(world, "", NAV_HURT) > 0, strstr(name, "bighouse") != NULL);
        for (size_t drop = 0; drop < floors.rows; drop++) {
            if (strcmp(sheet_text(&floors, drop, "file"), name) != 0)
                continue;
            check_drop(world, &floors, drop, true);
            check_drop(world, &floors, drop, false);
            drops++;
        }
        world_file_free(&file);
    }
    assert_true(drops == floors.rows && drops >= 222);
    sheet_free(&maps);
    sheet_free(&floors);
}

typedef struct {
    const NavWorld *world;
    unsigned floors, on_solid;
} FloorTally;

static void tally_floor(void *context, const NavVec *corners, uint32_t count)
{
    FloorTally *tally = context;
    NavVec middle = {0};
    for (uint32_t i = 0; i < count; i++)
        middle = nav_along(middle, corners[i], 1 / (float)count);
    NavTrace trace = nav_world_trace(tally->world, RAY, nav_raised(middle, 1),
                                     nav_raised(middle, -1), NAV_BLOCKS_SIGHT);
    tally->floors++;
    tally->on_solid += trace.fraction < 1;
}

TEST(drawn_floors_are_the_tops_of_solids)
{
    WorldFile file = read_world("pairs/gg_awp_angular.bsp");
    FloorTally tally = {.world = file.world};
    nav_world_visit_floors(file.world, tally_floor, &tally);
    assert_true(tally.floors > 100);
    assert_int_equal(tally.on_solid, tally.floors);
    world_file_free(&file);
}

TEST(a_scene_cut_from_a_real_map_collides_as_the_map_does)
{
    const char *names[] = {"pairs/gg_awp_angular.bsp", "pairs/gg_creepyvan.bsp",
                           "pairs/MkZk_fy_bighouse_v1.bsp"};
    for (size_t map = 0; map < COUNT_OF(names); map++) {
        WorldFile file = read_world(names[map]);
        MeshFile mesh = mesh_from(
            corpus_path(formatted("source/%.*snav", (int)strlen(names[map]) - 3, names[map])));
        Text text = {0};
        Scene scene;
        Error error;
        assert_ok(scene_cut(mesh.mesh, file.world, mesh.mesh->bounds, &text, &error), error);
        assert_ok(scene_from_text("cut", slice_of(text.bytes), &scene, &(Warnings){0}, &error),
                  error);
        const NavMesh *copy = scene.mesh.mesh;
        assert_int_equal(copy->link_count, mesh.mesh->link_count);
        assert_int_equal(copy->ladder_count, mesh.mesh->ladder_count);
        assert_memory_equal(copy->links, mesh.mesh->links, copy->link_count * sizeof *copy->links);
        for (uint32_t i = 0; i < copy->link_count; i++) {
            NavVec from = nav_raised(copy->areas[copy->links[i].from].center, 30);
            NavVec to = nav_raised(copy->areas[copy->links[i].to].center, -5);
            NavTrace real = nav_world_trace(file.world, HULL, from, to, NAV_BLOCKS_BODY);
            NavTrace cut = nav_world_trace(scene.world.world, HULL, from, to, NAV_BLOCKS_BODY);
            assert_near(nav_distance(real.end, cut.end), 0, 0.05);
            assert_int_equal(real.contents, cut.contents);
        }
        scene_free(&scene);
        text_free(&text);
        mesh_file_free(&mesh);
        world_file_free(&file);
    }
}

int main(void)
{
    skip_without_corpus();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(maps_and_their_floors_match_an_independent_reader),
        cmocka_unit_test(drawn_floors_are_the_tops_of_solids),
        cmocka_unit_test(a_scene_cut_from_a_real_map_collides_as_the_map_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
