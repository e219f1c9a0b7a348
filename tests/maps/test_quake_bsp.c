#include "ingest/maps/quake/pak.h"
#include "navref/world/quake.h"
#include "study/level/map_cache.h"
#include "tests/support/bytes.h"
#include "tests/support/quake_map.h"
#include "tests/support/testing.h"

static const NavBox PLAYER = {{-16, -16, 0}, {16, 16, 56}}, POINT = {{0, 0, 0}, {0, 0, 0}};

// A ledge that ends at x = 0, over a pit of lava.
static const Brush LEDGE[] = {
    {{{0, -128, -256}, {512, 128, 0}}, BRUSH_SOLID, 0},
    {{{-256, -128, -256}, {0, 128, -200}}, BRUSH_SOLID, 0},
    {{{-256, -128, -200}, {0, 128, -100}}, BRUSH_LAVA, 0},
    {{{200, -64, 0}, {216, 0, 96}}, BRUSH_SOLID, 1},
    {{{200, 0, 0}, {216, 64, 96}}, BRUSH_SOLID, 2},
    {{{400, -64, 0}, {496, 64, 128}}, BRUSH_SOLID, 3},
};

static const char ENTITIES[] = "{'classname' 'func_door' 'model' '*1' 'angle' '270'}"
                               "{'classname' 'func_door' 'model' '*2' 'angle' '90' 'lip' '4'}"
                               "{'classname' 'func_plat' 'model' '*3'}"
                               "{'classname' 'func_wall' 'model' '*3' 'spawnflags' '2048'}"
                               "{'classname' 'info_player_deathmatch' 'origin' '100 0 24'}";

static float floor_under(const NavWorld *world, NavBox hull, float x, uint32_t mask)
{
    return nav_world_trace(world, hull, (NavVec){x, 8, 300}, (NavVec){x, 8, -250}, mask).end.z;
}

static void count_polygon(void *count, const NavVec *corners, uint32_t corner_count)
{
    assert_near(nav_polygon_normal(corners, corner_count).z, 1, 1e-6);
    ++*(int *)count;
}

TEST(every_variant_gives_the_same_world)
{
    const char *const magics[] = {NULL, "BSP2", "2PSB"};
    for (size_t i = 0; i < COUNT_OF(magics); i++) {
        Text bytes = quake_map_bytes(magics[i], LEDGE, COUNT_OF(LEDGE), ENTITIES);
        WorldFile file = world_from(scratch_bytes("ledge.bsp", bytes.bytes, bytes.length));
        const NavWorld *world = file.world;
        assert_string_equal(file.variant, magics[i] ? magics[i] : "version 29");
        assert_near(floor_under(world, PLAYER, -15, NAV_SOLID), NAV_TRACE_GAP, 1e-3);
        assert_near(floor_under(world, POINT, -15, NAV_SOLID), -200 + NAV_TRACE_GAP, 1e-3);
        assert_near(floor_under(world, PLAYER, 450, NAV_BLOCKS_BODY), 8 + NAV_TRACE_GAP, 1e-3);
        assert_int_equal(nav_world_liquid_at(world, (NavVec){-50, 0, -101}), NAV_LAVA);
        assert_int_equal(nav_world_liquid_at(world, (NavVec){-50, 0, -99}), 0);
        assert_int_equal(nav_world_contents(world, (NavVec){208, 8, 8}), NAV_DOOR);
        assert_int_equal(world->spawn_count, 1);
        assert_near(world->spawns[0].position.z, 0, 0);

        int floors = 0, lava = 0, water = 0;
        nav_world_visit_floors(world, count_polygon, &floors);
        nav_world_visit_liquids(world, NAV_LAVA, count_polygon, &lava);
        nav_world_visit_liquids(world, NAV_WATER, count_polygon, &water);
        assert_true(floors == 2 && lava == 1 && water == 0);
        world_file_free(&file);
        text_free(&bytes);
    }
}

TEST(doors_that_touch_open_together_and_a_trace_names_them)
{
    WorldFile file = world_from(quake_map_file("ledge.bsp", LEDGE, COUNT_OF(LEDGE), ENTITIES));
    const NavQuakeMap *map = nav_world_quake(file.world);
    assert_int_equal(map->solid_count, 4);
    assert_int_equal(map->entities[2].leader, 1);
    assert_true(map->entities[1].senses);
    assert_near(map->entities[1].moved.y, -56, 1e-3);
    assert_near(map->entities[2].moved.y, 60, 1e-3);

    NavVec from = {100, 30, 1}, to = {300, 30, 1};
    NavTrace trace = nav_world_trace(file.world, PLAYER, from, to, NAV_SOLID | NAV_DOOR);
    assert_string_equal(file.world->parts[trace.part].name, "func_door *2");
    assert_near(trace.end.x, 184 - NAV_TRACE_GAP, 1e-3);
    assert_near(trace.normal.x, -1, 0);
    const NavVec open[] = {{0, 0, 0}, map->entities[1].moved, map->entities[2].moved, {0, 0, 0}};
    assert_near(nav_quake_trace(file.world, open, PLAYER, from, to, NAV_DOOR).fraction, 1, 0);

    NavVec buried = {100, 0, -100};
    trace = nav_world_trace(file.world, PLAYER, buried, nav_raised(buried, -9), NAV_SOLID);
    assert_true(trace.all_solid && trace.start_solid && trace.fraction == 0);
    world_file_free(&file);
}

static const char *refusal(const char *path)
{
    WorldFile file;
    Warnings warnings = {0};
    Error error;
    assert_false(world_file_read(path, &(Frame){0}, &file, &warnings, &error));
    assert_contains(error.text, HINT);
    return formatted("%s", error.text);
}

TEST(damage_is_named)
{
    static const struct {
        size_t lump, at, bytes;
        uint32_t value;
        const char *message;
    } cases[] = {
        {5, 4, 2, 0, "node 0 leads back to itself"},
        {9, 4, 2, 5, "clip node 0 leads back to itself"},
        {9, 4, 2, 30000, "refers to clip node 30000, but has 60"},
        {5, 6, 2, 0xff00, "refers to leaf 255, but has 5"},
        {5, 0, 4, 9999, "refers to plane 9999"},
        {1, 0, 4, 0x7fc00000, "plane 0 has no direction"},
        {14, 40, 4, 777, "refers to clip node 777"},
        {7, 8, 2, 60000, "face 0 has more edges"},
        {12, 0, 2, 999, "refers to vertex 999"},
        {0, 1, 1, 'x', "entity 1 is not a block"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Text map = quake_map_bytes(NULL, LEDGE, COUNT_OF(LEDGE), ENTITIES);
        uint32_t offset;
        memcpy(&offset, map.bytes + 4 + 8 * cases[i].lump, sizeof offset);
        memcpy(map.bytes + offset + cases[i].at, &cases[i].value, cases[i].bytes);
        assert_contains(refusal(scratch_bytes("bad.bsp", map.bytes, map.length)), cases[i].message);
        text_free(&map);
    }
}

TEST(a_map_cut_short_is_refused)
{
    Text map = quake_map_bytes(NULL, LEDGE, COUNT_OF(LEDGE), ENTITIES);
    for (size_t length = 4; length < map.length; length += 97)
        assert_contains(refusal(scratch_bytes("cut.bsp", map.bytes, length)), "damaged");
    text_free(&map);
}

static const char *archive(const char *const *names, size_t count, size_t missing_bytes)
{
    Text map = quake_map_bytes(NULL, LEDGE, COUNT_OF(LEDGE), ENTITIES), pak = {0};
    text_add(&pak, "PACK");
    PUT_WORDS(&pak, 12, (int32_t)(64 * count));
    for (size_t i = 0; i < count; i++) {
        text_add(&pak, names[i]);
        put_zeros(&pak, 56 - strlen(names[i]));
        PUT_WORDS(&pak, (int32_t)(12 + 64 * count), (int32_t)map.length);
    }
    text_add_slice(&pak, (Slice){map.bytes, map.length});
    const char *path = scratch_bytes("id1/pak0.pak", pak.bytes, pak.length - missing_bytes);
    text_free(&map);
    text_free(&pak);
    return path;
}

TEST(maps_are_read_inside_an_archive)
{
    const char *const names[] = {"progs.dat", "maps/b_rock0.bsp", "maps/one.bsp", "maps/two.bsp"};
    WorldFile file = world_from(archive(names, 3, 0));
    assert_string_equal(file.format, "quake-bsp");
    world_file_free(&file);

    const char *path = archive(names, 4, 0);
    Strings maps = {0};
    pak_list_maps(path, &maps);
    assert_int_equal(maps.count, 2);
    assert_true(world_file_sniff(maps.items[1]));
    file = world_from(maps.items[1]);
    assert_int_equal(file.world->spawn_count, 1);
    world_file_free(&file);
    strings_free(&maps);

    assert_contains(refusal(path), "holds maps/one.bsp, maps/two.bsp");
    assert_contains(refusal(formatted("%s/maps/six.bsp", path)), "but not maps/six.bsp");
    assert_contains(refusal(archive(names, 1, 0)), "holds no map");
    assert_contains(refusal(archive(names, 3, 1)), "maps/one.bsp ends at byte");
}

TEST(a_folder_of_maps_includes_its_archives)
{
    archive((const char *const[]){"maps/one.bsp", "maps/two.bsp"}, 2, 0);
    Error error;
    Strings folders = {0};
    strings_add(&folders, scratch_path("id1"));
    MapCache *map_cache = map_cache_open(&(MapCacheOptions){.folders = &folders}, &error);
    const WorldFile *found;
    assert_ok(map_cache && map_cache_world(map_cache, "two", &(Frame){0}, &found, &error), error);
    require(found);
    assert_contains(found->path, "pak0.pak/maps/two.bsp");
    map_cache_free(map_cache);
    strings_free(&folders);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_variant_gives_the_same_world),
        cmocka_unit_test(doors_that_touch_open_together_and_a_trace_names_them),
        cmocka_unit_test(damage_is_named),
        cmocka_unit_test(a_map_cut_short_is_refused),
        cmocka_unit_test(maps_are_read_inside_an_archive),
        cmocka_unit_test(a_folder_of_maps_includes_its_archives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
