#include "ingest/maps/source/lumps.h"
#include "ingest/maps/world_file.h"
#include "tests/support/bytes.h"
#include "tests/support/testing.h"

enum { HEADER_BYTES = 1036 };

// One brush, 0..64 by 0..32 by 0..16, which is both the world and model 1.
static Text make_map(const char *entities, int32_t back_child, bool version_first)
{
    Text lumps[LUMP_COUNT] = {0}, out = {0};
    text_add(&lumps[LUMP_ENTITIES], entities);
    for (int side = 0; side < 6; side++) {
        float plane[5] = {[3] = side % 2 ? (float)(64 >> side / 2) : 0};
        plane[side / 2] = side % 2 ? 1 : -1;
        put_floats(&lumps[LUMP_PLANES], plane, 5);
        PUT_WORDS(&lumps[LUMP_BRUSH_SIDES], side, 0);
    }
    PUT_WORDS(&lumps[LUMP_BRUSHES], 0, 6, 1);
    PUT_WORDS(&lumps[LUMP_NODES], 0, -1, back_child, 0, 0, 0, 0, 0);
    PUT_WORDS(&lumps[LUMP_LEAVES], 0, 0, 0, 0, 0, 0, 1 << 16, 0);
    put_zeros(&lumps[LUMP_LEAF_BRUSHES], 2);
    for (int model = 0; model < 2; model++)
        put_floats(&lumps[LUMP_MODELS], (float[12]){[3] = 64, 32, 16}, 12);

    text_add(&out, "VBSP");
    PUT_WORDS(&out, 21);
    for (int32_t i = 0, offset = HEADER_BYTES; i < LUMP_COUNT;
         offset += (int32_t)lumps[i++].length) {
        if (version_first)
            PUT_WORDS(&out, 1, offset, (int32_t)lumps[i].length, 0);
        else
            PUT_WORDS(&out, offset, (int32_t)lumps[i].length, 1, 0);
    }
    PUT_WORDS(&out, 0);
    for (int i = 0; i < LUMP_COUNT; i++) {
        if (lumps[i].length)
            text_add_slice(&out, (Slice){lumps[i].bytes, lumps[i].length});
        text_free(&lumps[i]);
    }
    return out;
}

static bool try_read(Slice bytes, const Frame *frame, WorldFile *file, Error *error)
{
    Warnings warnings = {0};
    bool ok = world_file_read(scratch_bytes("map", bytes.start, bytes.length), frame, file,
                              &warnings, error);
    warnings_free(&warnings);
    if (!ok)
        assert_contains(error->text, HINT);
    return ok;
}

static void expect_refusal(Slice bytes, const char *message)
{
    WorldFile file;
    Error error;
    assert_false(try_read(bytes, &(Frame){0}, &file, &error));
    assert_contains(error.text, message);
}

TEST(entities_are_placed_and_sorted_by_what_they_are_to_a_player)
{
    static const struct {
        const char *class, *keys;
        uint32_t contents;
    } cases[] = {
        {"func_brush", "", NAV_FIXTURE},
        {"func_brush", "// \"startdisabled\" \"1\"\n", NAV_FIXTURE},
        {"func_brush", "\"startdisabled\" \"1\"", 0},
        {"func_brush", "\"StartDisabled\" \"1\" \"Solidity\" \"2\"", NAV_FIXTURE},
        {"func_brush", "\"parentname\" \"lift\"", NAV_MOVER},
        {"func_door_rotating", "\"spawnflags\" \"1024\"", NAV_DOOR},
        {"func_door", "\"spawnflags\" \"256\"", NAV_DOOR | NAV_LOCKED},
        {"func_door", "\"spawnflags\" \"3072\"", NAV_DOOR | NAV_LOCKED},
        {"func_door", "\"spawnflags\" \"8\"", 0},
        {"func_breakable", "\"health\" \"1\"", NAV_BREAKABLE},
        {"func_breakable", "\"health\" \"1\" \"spawnflags\" \"1\"", NAV_FIXTURE},
        {"func_breakable", "", NAV_FIXTURE},
        {"func_breakable_surf", "", NAV_BREAKABLE},
        {"func_buyzone", "", 0},
        {"trigger_hurt", "\"spawnflags\" \"1\" \"damage\" \"10\"", NAV_HURT},
        {"trigger_hurt", "\"spawnflags\" \"1\" \"damage\" \"-10\"", 0},
        {"trigger_teleport", "\"spawnflags\" \"1\" \"target\" \"nothing\"", 0},
        {"trigger_push", "", 0},
        {"trigger_push", "\"spawnflags\" \"1\"", NAV_PUSH},
        {"trigger_push", "\"spawnflags\" \"1\" \"StartDisabled\" \"1\"", 0},
        {"trigger_push", "\"spawnflags\" \"1\" \"filtername\" \"red\"", NAV_PUSH | NAV_SCRIPTED},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Text map = make_map(formatted("{\n\"classname\" \"%s\" %s \"model\" \"*1\"\n"
                                      "\"origin\" \"500 0 0\" \"angles\" \"0 90 0\"\n}\n",
                                      cases[i].class, cases[i].keys),
                            -1, i % 2);
        WorldFile file;
        Error error;
        assert_ok(try_read((Slice){map.bytes, map.length}, &(Frame){0}, &file, &error), error);
        assert_int_equal(nav_world_contents(file.world, (NavVec){60, 30, 8}), NAV_SOLID);
        assert_int_equal(nav_world_contents(file.world, (NavVec){470, 60, 8}), cases[i].contents);
        world_file_free(&file);
        text_free(&map);
    }
}

typedef struct {
    NavPart part;
    NavDevice device;
} Entry;

// The first entity, which is model 1. The text has ' for each quote.
static Entry first_entity(const char *keys, const char *others)
{
    char *text = mem_format("{'model' '*1' %s}%s", keys, others);
    for (char *quote; (quote = strchr(text, '\''));)
        *quote = '"';
    Text map = make_map(text, -1, false);
    WorldFile file;
    Error error;
    assert_ok(try_read((Slice){map.bytes, map.length}, &(Frame){0}, &file, &error), error);
    require(file.world->part_count > 1);
    Entry entry = {.part = file.world->parts[1]};
    if (entry.part.device)
        entry.device = *nav_part_device(file.world, &entry.part);
    world_file_free(&file);
    text_free(&map);
    free(text);
    return entry;
}

#define assert_at(point, ...) assert_near(nav_distance(point, (NavVec){__VA_ARGS__}), 0, 1e-3)
#define DOOR \
    "'classname' 'func_door' 'targetname' 'Gate' 'movedir' '0 90 0' 'lip' '5' 'speed' '50' "

TEST(doors_move_as_their_keys_say)
{
    NavDevice door = first_entity(DOOR "'spawnflags' '1024' 'wait' '3'", "").device;
    assert_at(door.open.offset, 0, 32 - 2 - 5, 0);
    assert_near(door.move_seconds, 0.5, 1e-6);
    assert_near(door.wait_seconds, 3, 0);

    Entry open = first_entity(DOOR "'spawnflags' '1025'", "");
    assert_at(open.part.bounds.min, 0, 25, 0);
    assert_at(open.device.open.offset, 0, -25, 0);

    door = first_entity("'classname' 'func_door_rotating' 'distance' '90' 'origin' '5 6 7' "
                        "'spawnflags' '1042'",
                        "")
               .device;
    assert_at(door.open.hinge, 5, 6, 7);
    assert_near(door.open.degrees, -90, 0);
    assert_near(door.move_seconds, 0.9, 1e-6);
    assert_int_equal(door.flags, NAV_DEVICE_ONE_WAY);
}

TEST(a_door_is_opened_by_what_is_wired_to_it)
{
    static const struct {
        const char *opener;
        uint32_t contents;
    } cases[] = {
        {"'classname' 'trigger_multiple' 'OnStartTouch' 'gate,Open,,0,-1'", NAV_DOOR},
        {"'classname' 'trigger_once' 'OnTrigger' 'GATE\033open\033\0330\033-1'", NAV_DOOR},
        {"'classname' 'trigger_multiple' 'OnStartTouch' 'gate,Close,,0,-1'", NAV_DOOR | NAV_LOCKED},
        {"'classname' 'func_button' 'OnPressed' 'gate,Open,,0,-1'", NAV_DOOR | NAV_LOCKED},
        {"'classname' 'logic_auto' 'OnMapSpawn' 'gate,Open,,0,-1'",
         NAV_DOOR | NAV_LOCKED | NAV_SCRIPTED},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Entry door =
            first_entity(DOOR, formatted("{%s 'model' '*1' 'spawnflags' '1' 'origin' '100 0 0'}",
                                         cases[i].opener));
        assert_int_equal(door.part.contents, cases[i].contents);
        if (cases[i].contents == NAV_DOOR)
            assert_at(door.device.trigger.max, 164, 32, 16);
    }
}

TEST(teleports_and_pushes_find_their_way)
{
    const char *places = "{'targetname' 'exit' 'origin' '1 2 3' 'angles' '0 45 0'}"
                         "{'targetname' 'mark' 'origin' '10 10 10'}";
    const char *keys = "'classname' 'trigger_teleport' 'spawnflags' '1' 'target' 'Exit' ";
    Entry teleport = first_entity(keys, places);
    assert_int_equal(teleport.part.contents, NAV_PUSH | NAV_TELEPORT);
    assert_at(teleport.device.destination, 1, 2, 3);
    assert_int_equal(teleport.device.flags, NAV_DEVICE_TURNS_VIEW);
    assert_near(teleport.device.yaw, 45, 0);

    teleport = first_entity(formatted("%s'landmark' 'mark'", keys), places);
    assert_at(teleport.device.destination, -9, -8, -7);
    assert_int_equal(teleport.device.flags, NAV_DEVICE_RELATIVE);

    NavDevice push = first_entity("'classname' 'trigger_push' 'spawnflags' '129' 'speed' '40' "
                                  "'pushdir' '-90 0 0'",
                                  "")
                         .device;
    assert_at(push.velocity, 0, 0, 40);
    assert_int_equal(push.flags, NAV_DEVICE_ONCE);
}

TEST(a_damaged_map_is_refused)
{
    static const struct {
        const char *entities;
        int32_t back_child;
        const char *message;
    } cases[] = {
        {"", 0, "runs in a circle"},
        {"", 9, "node 9 is called for where there are 1"},
        {"", INT32_MIN, "leaf 2147483647"},
        {"{}{\"classname\" \"func_", -1, "entity 2 is not"},
        {"{\"classname\" \"func_wall\" \"model\" \"*2\"}", -1, "model 2 is called for"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Text map = make_map(cases[i].entities, cases[i].back_child, false);
        expect_refusal((Slice){map.bytes, map.length}, cases[i].message);
        text_free(&map);
    }
    expect_refusal((Slice){"\x1e\0\0\0", 4}, "GoldSrc");

    Text map = make_map("{}", -1, false);
    for (size_t at = 4; at < map.length; at++) {
        expect_refusal((Slice){map.bytes, at}, "cut short");
        WorldFile file;
        Error error;
        map.bytes[at] ^= (char)0xff;
        if (try_read((Slice){map.bytes, map.length}, &(Frame){0}, &file, &error))
            world_file_free(&file);
        map.bytes[at] ^= (char)0xff;
    }
    map.bytes[4] = 25;
    expect_refusal((Slice){map.bytes, map.length}, "version 25 (Strata)");
    text_free(&map);
}

static bool has_floor(const NavWorld *world, float x, float y)
{
    return nav_world_trace(world, (NavBox){0}, (NavVec){x, y, 9}, (NavVec){x, y, -9}, NAV_TERRAIN)
               .fraction < 1;
}

TEST(a_concave_face_keeps_its_notch)
{
    const char *text = "mtllib a.mtl\r\no the floor\r\nv 20 0 0\r\nv 20 10 0 1\r\nv 10 10 0\r\n"
                       "v 10 20 0\r\nv 0 20 0 # a corner\r\nv 0 0 0\r\nvn 0 0 1\r\n"
                       "f 2//1 3/1/1 4 \\\r\n -2 -1 1\r\n";
    WorldFile file;
    Error error;
    assert_ok(try_read(slice_of(text), &(Frame){0}, &file, &error), error);
    assert_string_equal(file.world->parts[0].name, "the floor");
    assert_true(has_floor(file.world, 18, 8) && has_floor(file.world, 8, 18));
    assert_false(has_floor(file.world, 12, 12));
    world_file_free(&file);
}

TEST(a_model_takes_its_meshs_frame_unless_it_states_one)
{
    const char *triangle = "v 0 1 0\nv 1 1 0\nv 0 1 1\nf 1 2 3\n";
    Frame metric = {.y_up = true, .unit = UNIT_METRE, .origin_height = 24};
    WorldFile file;
    Error error;
    assert_ok(try_read(slice_of(triangle), &metric, &file, &error), error);
    assert_near(file.world->bounds.min.z, 39.37, 0.01);
    world_file_free(&file);
    assert_ok(try_read(slice_of(formatted("# units=u\n%s", triangle)), &metric, &file, &error),
              error);
    assert_near(file.world->bounds.min.z, 1, 0);
    world_file_free(&file);

    expect_refusal(slice_of("v 0 0 0\n"), "no faces");
    expect_refusal(slice_of("v 0 0 0\nv 1,5 0 0\n"), ":2: '1,5 0 0' is not a position");
    expect_refusal(slice_of(formatted("%sf 1 2 4\n", triangle)), ":5: '4' is not the number");
    expect_refusal(slice_of(formatted("%sf 1 2", triangle)), "is not a face");
    expect_refusal(slice_of(formatted("%ssurf 0 1\n", triangle)), "'surf' is not a statement");
    expect_refusal(slice_of(formatted("%s# up=y\n", triangle)), "before the first vertex");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(entities_are_placed_and_sorted_by_what_they_are_to_a_player),
        cmocka_unit_test(doors_move_as_their_keys_say),
        cmocka_unit_test(a_door_is_opened_by_what_is_wired_to_it),
        cmocka_unit_test(teleports_and_pushes_find_their_way),
        cmocka_unit_test(a_damaged_map_is_refused),
        cmocka_unit_test(a_concave_face_keeps_its_notch),
        cmocka_unit_test(a_model_takes_its_meshs_frame_unless_it_states_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
