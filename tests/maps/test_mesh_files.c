#include "ingest/maps/mesh_file.h"
#include "ingest/trials/agents.h"
#include "navref/mesh/rectangle.h"
#include "navref/nextbot/nextbot.h"
#include "tests/support/bytes.h"
#include "tests/support/testing.h"

#define MAGIC "\xce\xfa\xed\xfe"

// Area 7 is on the ground and area 70000 is 100 above, to the east. Each links to the other.
static void put_area(Text *out, int version, int subversion, bool upper)
{
    float x = upper ? 50 : 0, z = upper ? 100 : 0;
    PUT_WORDS(out, upper ? 70000 : 7);
    put_unsigned(out, NAV_AREA_PRECISE, version >= 13 ? 4 : version >= 9 ? 2 : 1);
    PUT_FLOATS(out, x, 0, z, x + 50, 40, z + 2, z + 1, z + 3);
    if (upper)
        PUT_WORDS(out, 0, 0, 0, 1, 7);
    else
        PUT_WORDS(out, 0, 1, 70000, 0, 0);
    put_unsigned(out, 1, 1);
    put_zeros(out, 17 + (version < 15));
    PUT_WORDS(out, 1);
    put_zeros(out, 11 + (version >= 5 ? 2 : 0));
    if (version >= 7)
        PUT_WORDS(out, !upper, upper ? 1 : 3, upper ? 3 : 0);
    put_zeros(out, (version >= 8 ? 8 : 0) + (version >= 11 ? 16 : 0) + (subversion == 14 ? 6 : 0));
    put_zeros(out, (version >= 16 ? 8 : 0) + (subversion == 1 && version >= 15));
    put_zeros(out, subversion == 2 ? 4 : 0);
}

static Text make_nav(int version, int subversion)
{
    Text out = {0};
    text_add(&out, MAGIC);
    PUT_WORDS(&out, version);
    if (version >= 10)
        PUT_WORDS(&out, subversion);
    put_zeros(&out, (version >= 4 ? 4 : 0) + (version >= 14));
    if (version >= 5)
        text_add_slice(&out, (Slice){"\1\0\4\0Pit", 8});
    put_zeros(&out, (version >= 12) + (subversion == 14 ? 3 : 0));
    PUT_WORDS(&out, 2);
    put_area(&out, version, subversion, false);
    put_area(&out, version, subversion, true);
    if (version >= 6) {
        PUT_WORDS(&out, 1, 3);
        PUT_FLOATS(&out, 24, 50, 20, 100, 50, 20, 0, 100);
        PUT_WORDS(&out, NAV_WEST);
        put_zeros(&out, version == 6);
        PUT_WORDS(&out, 0, 70000, 0, 0, 7);
    }
    put_zeros(&out, subversion == 14 ? 4 : 0);
    return out;
}

static MeshFile read_bytes(const char *bytes, size_t size, Warnings *warnings)
{
    MeshFile file;
    Error error;
    const char *path = scratch_bytes("mesh", bytes, size);
    assert_true(mesh_file_sniff(path));
    assert_ok(mesh_file_read(path, &file, warnings, &error), error);
    return file;
}

static void expect_refusal(const char *bytes, size_t size, const char *message)
{
    MeshFile file;
    Error error;
    if (mesh_file_read(scratch_bytes("bad.nav", bytes, size), &file, &(Warnings){0}, &error))
        fail_test("%zu bytes were read, where '%s' was due", size, message);
    assert_contains(error.text, "bad.nav");
    assert_contains(error.text, message);
    assert_contains(error.text, HINT);
}

static void check_version(int version, int subversion)
{
    Text nav = make_nav(version, subversion);
    Warnings warnings = {0};
    MeshFile file = read_bytes(nav.bytes, nav.length, &warnings);
    const NavMesh *mesh = file.mesh;
    assert_int_equal(warnings.count, 0);
    require(mesh->kind == &NAV_RECTANGLES && mesh->area_count == 2 && mesh->link_count == 2);
    assert_true(mesh->areas[1].id == 70000 && mesh->areas[1].attributes == NAV_AREA_PRECISE);
    assert_near(nav_rectangle_height(mesh, 0, (NavVec){25, 99, 0}), 2.5, 0);
    assert_true(mesh->links[0].kind == NAV_LINK_CLIMB && mesh->links[0].side == NAV_EAST);
    assert_true(mesh->links[1].kind == NAV_LINK_DROP && mesh->links[1].to == 0);
    assert_int_equal(mesh->ladder_count, version >= 6);
    if (version >= 6) {
        assert_true(mesh->ladders[0].top_areas[NAV_TOP_LEFT] == 1 &&
                    mesh->ladders[0].normal.x == -1);
        assert_true(mesh->areas[0].ladders_up == 1 && mesh->areas[1].ladders_down == 1);
    }
    for (size_t size = strlen(MAGIC); size < nav.length; size++)
        expect_refusal(nav.bytes, size, "cut short");
    mesh_file_free(&file);
    text_free(&nav);
}

TEST(every_version_reads_whole_and_is_refused_when_cut)
{
    for (int version = 3; version <= 16; version++)
        check_version(version, 0);
    check_version(15, 1);
    check_version(16, 1);
    check_version(16, 2);
    check_version(16, 14);
}

TEST(a_changed_byte_gives_an_error_or_a_sound_mesh)
{
    Text nav = make_nav(16, 0);
    for (size_t at = 0; at < nav.length; at++) {
        MeshFile file;
        Warnings warnings = {0};
        Error error;
        nav.bytes[at] ^= (char)0xff;
        if (mesh_file_read(scratch_bytes("odd", nav.bytes, nav.length), &file, &warnings, &error)) {
            assert_true(nav_mesh_nearest_area(file.mesh, (NavVec){0}, INFINITY).index < 2);
            mesh_file_free(&file);
        } else {
            assert_contains(error.text, HINT);
        }
        nav.bytes[at] ^= (char)0xff;
        warnings_free(&warnings);
    }
    text_free(&nav);
}

#define CASE(bytes, message)              \
    {                                     \
        bytes, sizeof(bytes) - 1, message \
    }

TEST(what_cannot_be_read_is_refused_by_name)
{
    static const struct {
        const char *bytes;
        size_t size;
        const char *message;
    } cases[] = {
        CASE("", "empty"),
        CASE("\x89PNG", "does not begin like a mesh"),
        CASE("VBSP\x14\0\0\0", "a map, not its mesh"),
        CASE("version https://git-lfs", "Git LFS"),
        CASE("LZMA\x10\0\0\0", "LZMA"),
        CASE(MAGIC "\2\0\0\0", "version 2,"),
        CASE(MAGIC "\x24\0\0\0\1\0\0\0", "Source 2"),
        CASE(MAGIC "\x10\0\0\0\4\0\0\0", "subversion 4 (Insurgency)"),
        CASE(MAGIC "\x10\0\0\0\x09\0\0\0", "subversion 9"),
        CASE(MAGIC "\3\0\0\0\0\0\0\0", "no areas"),
        CASE(MAGIC "\3\0\0\0\xff\xff\xff\xff", "byte 8: the file claims 4294967295 areas"),
        CASE("{\"nodes\": [], \"links\": []}", "no waypoints"),
        CASE("{\"nodes\": [[0,0,0]]}", "no \"links\""),
        CASE("{\"nodes\": [[0,0,0],\n[1,", ":2: the JSON is cut short"),
        CASE("{\"nodes\": [[0,0]], \"links\": []}", "nodes[0] is not a position"),
        CASE("{\"nodes\": [[0,0,1e99]], \"links\": []}", "nodes[0] is not a position"),
        CASE("{\"nodes\": [[0,0,0]], \"links\": [[0,1]]}", "links[0] does not join"),
        CASE("{\"nodes\": [[0,0,0]], \"links\": [], \"teles\": 3}", "\"teles\" is not a list"),
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_refusal(cases[i].bytes, cases[i].size, cases[i].message);

    Text deep = {0};
    text_add(&deep, "{\"nodes\":");
    for (int depth = 0; depth < 100000; depth++)
        text_add_char(&deep, '[');
    expect_refusal(deep.bytes, deep.length, "depth");
    text_free(&deep);
}

TEST(a_waypoint_graph_has_kinds_and_stands_on_its_feet)
{
    const char *text =
        "\xef\xbb\xbf{\"doorlinks\": [[1,2], [3,0]], \"jlinks\": [[2,0]],\r\n"
        "\"links\": [[0,1,1], [0,2,1], [1,0,1], [1,2,0], [2,0,1]],\r\n"
        "\"nodes\": [[0,0,124], [200,0,64], [0,99,24], [900,0,24]], \"teles\": [[3,0]]}";
    MeshFile file = read_bytes(text, strlen(text), &(Warnings){0});
    const NavMesh *mesh = file.mesh;
    const char *kinds[] = {"walk", "drop", "walk", "door", "jump", "teleport"};
    require(mesh->kind == &NAV_WAYPOINTS && mesh->link_count == COUNT_OF(kinds));
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        assert_string_equal(nav_link_kind_name(mesh->links[i].kind), kinds[i]);
    assert_near(mesh->areas[0].center.z, 100, 0);
    assert_near(frame_out(&file.frame, mesh->areas[0].center).z, 124, 0);
    NavVec halfway = {450, 0, 50};
    assert_int_equal(nav_mesh_nearest_link(mesh, halfway, 99, ~0u).index, NAV_NONE);
    mesh_file_free(&file);
    assert_false(mesh_file_sniff(scratch_file("log", "{\"t\": 1, \"bot\": \"nodes\"}\n")));
}

TEST(a_meshs_version_chooses_its_games_body)
{
    static const struct {
        int version, subversion;
        const char *agent;
    } cases[] = {{5, 0, "css"}, {9, 0, "css"}, {16, 1, "css"}, {16, 2, "tf2"}, {16, 0, "recon"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Text nav = make_nav(cases[i].version, cases[i].subversion);
        MeshFile file = read_bytes(nav.bytes, nav.length, &(Warnings){0});
        Strings names = {0};
        agents_name_usual(&NAV_NEXTBOT, &file, &names);
        assert_string_equal(names.items[0], cases[i].agent);
        strings_free(&names);
        mesh_file_free(&file);
        text_free(&nav);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_version_reads_whole_and_is_refused_when_cut),
        cmocka_unit_test(a_changed_byte_gives_an_error_or_a_sound_mesh),
        cmocka_unit_test(what_cannot_be_read_is_refused_by_name),
        cmocka_unit_test(a_waypoint_graph_has_kinds_and_stands_on_its_feet),
        cmocka_unit_test(a_meshs_version_chooses_its_games_body),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
