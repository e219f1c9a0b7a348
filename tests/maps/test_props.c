// Props, from made models, archives and maps.
#include "ingest/maps/source/game_files.h"
#include "ingest/maps/source/model.h"
#include "ingest/maps/source/pak_lump.h"
#include "ingest/maps/source/vpk.h"
#include "ingest/maps/world_file.h"
#include "tests/support/bytes.h"
#include "tests/support/program.h"

#include <lzma.h>

enum {
    MAP_HEADER_BYTES = 1036,
    PHY_ROOT = 80,
    PHY_NODE = 96,
    ZIP_SIZE_FIELD = 22,
    VPK_TREE_FIELD = 8
};

#define CRATE "{\"classname\" \"prop_dynamic\" \"solid\" \"6\" \"model\" \"Models\\Crate.mdl\"}"

// The bytes live until the program ends.
static Slice kept(Text *text)
{
    Slice bytes = file_contents(scratch_bytes("kept", text->bytes, text->length));
    text_free(text);
    return bytes;
}

static Slice patched(Slice bytes, size_t at, uint32_t value)
{
    Text out = {0};
    text_add_slice(&out, (Slice){bytes.start, at});
    put_unsigned(&out, value, 4);
    text_add_slice(&out, (Slice){bytes.start + at + 4, bytes.length - at - 4});
    return kept(&out);
}

static uint32_t checksum(Slice bytes)
{
    return lzma_crc32((const uint8_t *)bytes.start, bytes.length, 0);
}

// The corner that the plane x + y + z = `size` cuts off the axes.
static Slice make_phy(float size)
{
    Text out = {0};
    PUT_WORDS(&out, 16, 0, 1, 0, 28 + 48 + 28 + 16 + 64 + 64);
    text_add(&out, "VPHY");
    put_zeros(&out, 24 + 32);
    PUT_WORDS(&out, 48, 0, 0, 0);
    PUT_WORDS(&out, 0, 28, 0, 0, 0, 0, 0);
    PUT_WORDS(&out, 16 + 64, 0, 0, 4);
    PUT_WORDS(&out, 0, 0, 2, 1, 0, 0, 1, 3, 0, 0, 3, 2, 0, 1, 2, 3);
    float side = size * 0.0254f;
    PUT_FLOATS(&out, 0, 0, 0, 0, side, 0, 0, 0, 0, 0, side, 0, 0, -side, 0, 0);
    return kept(&out);
}

static Slice make_mdl(float size, const char *key_values)
{
    Text out = {0};
    text_add(&out, "IDST");
    PUT_WORDS(&out, 48);
    put_zeros(&out, 108);
    PUT_FLOATS(&out, size, size, size);
    put_zeros(&out, 184);
    PUT_WORDS(&out, 320, (int32_t)strlen(key_values));
    text_add(&out, key_values);
    return kept(&out);
}

static void put_name(Text *out, const char *name)
{
    text_add_slice(out, (Slice){name, strlen(name) + 1});
}

static Slice make_vpk(const char *folder, Slice crate)
{
    Text out = {0};
    PUT_WORDS(&out, 0x55aa1234, 1, (int32_t)strlen(folder) + 32);
    put_name(&out, "phy");
    put_name(&out, folder);
    put_name(&out, "crate");
    PUT_WORDS(&out, (int32_t)checksum(crate), 0x7fff << 16, 0, (int32_t)crate.length);
    put_unsigned(&out, 0xffff, 2);
    put_zeros(&out, 3);
    text_add_slice(&out, crate);
    return kept(&out);
}

static Slice make_zip(const char *name, Slice file)
{
    Text out = {0}, common = {0};
    int32_t size = (int32_t)file.length, name_size = (int32_t)strlen(name);
    put_unsigned(&common, 10, 2);
    PUT_WORDS(&common, 0, 0, (int32_t)checksum(file), size, size, name_size);
    Slice fields = kept(&common);
    text_add(&out, "PK\3\4");
    text_add_slice(&out, fields);
    text_add(&out, name);
    text_add_slice(&out, file);
    int32_t directory = (int32_t)out.length;
    text_add(&out, "PK\1\2");
    put_unsigned(&out, 20, 2);
    text_add_slice(&out, fields);
    put_zeros(&out, 14);
    text_add(&out, name);
    text_add(&out, "PK\5\6");
    PUT_WORDS(&out, 0, 1 | 1 << 16, 46 + name_size, directory);
    put_zeros(&out, 2);
    return kept(&out);
}

// A map without brushes.
static const char *save_map(const char *entities, Slice pak)
{
    static const char leaf[32], model[48] = {[36] = -1, -1, -1, -1};
    const Slice lumps[LUMP_COUNT] = {[LUMP_ENTITIES] = slice_of(entities),
                                     [LUMP_LEAVES] = {leaf, sizeof leaf},
                                     [LUMP_MODELS] = {model, sizeof model},
                                     [LUMP_PAK] = pak};
    Text out = {0};
    text_add(&out, "VBSP");
    PUT_WORDS(&out, 20);
    for (size_t i = 0, offset = MAP_HEADER_BYTES; i < LUMP_COUNT; offset += lumps[i++].length)
        PUT_WORDS(&out, (int32_t)offset, (int32_t)lumps[i].length, 1, 0);
    PUT_WORDS(&out, 0);
    for (size_t i = 0; i < LUMP_COUNT; i++)
        text_add_slice(&out, lumps[i]);
    Slice bytes = kept(&out);
    return scratch_bytes("maps/made.bsp", bytes.start, bytes.length);
}

static const char *save(const char *name, Slice bytes)
{
    return scratch_bytes(name, bytes.start, bytes.length);
}

// Tells which file gave the crate its shape; 0 when none did.
static double crate_size(const char *options)
{
    return round(number_at(shell_json("snag inspect maps/made.bsp %s", options), "files.0.max.2"));
}

TEST(each_class_of_prop_is_to_a_player_what_the_game_makes_it)
{
    static const char DATA[] = "mdlkeyvalue { prop_data { \"health\" \"10\" } }";
    static const struct {
        const char *class, *keys, *model_keys;
        NavVec point;
        uint32_t contents;
    } cases[] = {
        {"prop_dynamic", "\"solid\" \"6\" \"StartDisabled\" \"1\"", "", {2, 2, 2}, NAV_FIXTURE},
        {"prop_dynamic", "\"solid\" \"6\"", "", {8, 8, 8}, 0},
        {"prop_dynamic", "\"solid\" \"2\" \"angles\" \"0 90 0\"", "", {8, 8, 8}, NAV_FIXTURE},
        {"prop_dynamic", "\"solid\" \"6\" \"angles\" \"0 90 0\"", "", {-2, 2, 2}, NAV_FIXTURE},
        {"prop_dynamic", "\"solid\" \"6\" \"modelscale\" \"3\"", "", {8, 8, 8}, NAV_FIXTURE},
        {"prop_dynamic", "\"solid\" \"6\" \"parentname\" \"lift\"", "", {2, 2, 2}, NAV_MOVER},
        {"prop_dynamic", "", "", {2, 2, 2}, 0},
        {"prop_dynamic", "\"solid\" \"6\" \"spawnflags\" \"256\"", "", {2, 2, 2}, 0},
        {"prop_dynamic", "\"solid\" \"6\"", DATA, {2, 2, 2}, 0},
        {"prop_dynamic_override", "\"solid\" \"6\"", DATA, {2, 2, 2}, NAV_FIXTURE},
        {"prop_physics", "\"solid\" \"0\"", DATA, {2, 2, 2}, NAV_MOVER},
        {"prop_physics", "\"spawnflags\" \"8\"", DATA, {2, 2, 2}, NAV_BREAKABLE},
        {"prop_physics", "\"spawnflags\" \"4\"", DATA, {2, 2, 2}, 0},
        {"prop_physics", "", "", {2, 2, 2}, 0},
        {"prop_physics_override", "\"spawnflags\" \"8\"", "", {2, 2, 2}, NAV_FIXTURE},
        {"prop_physics_multiplayer", "", DATA, {2, 2, 2}, 0},
        {"prop_physics_multiplayer", "\"physicsmode\" \"1\"", DATA, {2, 2, 2}, NAV_MOVER},
    };
    save("classes/models/crate.phy", make_phy(10));
    Warnings warnings = {0};
    Error error;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        WorldFile file;
        const char *map =
            save_map(formatted("{\"classname\" \"%s\" \"model\" \"models/crate.mdl\" %s}",
                               cases[i].class, cases[i].keys),
                     make_zip("models/crate.mdl", make_mdl(10, cases[i].model_keys)));
        assert_ok(game_files_add(scratch_path("classes"), &warnings, &error) &&
                      world_file_read(map, &(Frame){0}, &file, &warnings, &error),
                  error);
        uint32_t contents = nav_world_contents(file.world, cases[i].point);
        if (contents != cases[i].contents || warnings.count)
            fail_test("%s %s: contents %#x", cases[i].class, cases[i].keys, contents);
        world_file_free(&file);
        game_files_clear();
    }
}

TEST(the_first_place_that_holds_a_file_wins)
{
    save_map(CRATE, (Slice){0});
    save("base/mod/MODELS/crate.PHY", make_phy(20));
    save("base/HL2/misc_dir.vpk", make_vpk("models", make_phy(30)));
    save("base/mod/custom/b/models/crate.phy", make_phy(40));
    save("base/mod/custom/a.vpk", make_vpk("Models", make_phy(50)));
    static const struct {
        const char *search_paths;
        double size;
    } cases[] = {
        {"Game |gameinfo_path|.\r\n game hl2/misc.vpk", 20},
        {"game+mod |all_source_engine_paths|hl2\\misc.vpk // first\n game mod", 30},
        {"platform hl2/misc.vpk game missing game |appid_1|gone game mod", 20},
        {"\"game\" \"mod/custom/*\" [$WIN32] game mod", 50},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scratch_file("base/mod/GameInfo.txt",
                     formatted("\xef\xbb\xbf\"GameInfo\" { game \"A {mod}\" FileSystem {\n"
                               "SearchPaths\n{\n%s\n}}}",
                               cases[i].search_paths));
        assert_int_equal(crate_size("--game base/mod"), cases[i].size);
    }
    assert_int_equal(crate_size(""), 0);
    assert_int_equal(crate_size("--game base/HL2 --game base/mod"), 30);
    save_map(CRATE, make_zip("models/CRATE.phy", make_phy(60)));
    assert_int_equal(crate_size("--game base/mod"), 60);

    assert_refused(shell("snag inspect maps/made.bsp --game nowhere"), "no such folder");
    scratch_file("base/mod/GameInfo.txt", "GameInfo { SearchPaths { game mod");
    assert_refused(shell("snag inspect maps/made.bsp --game base/mod"), "SearchPaths");
}

TEST(no_name_leads_outside_the_game)
{
    const char *outside = save("outside/crate.phy", make_phy(20));
    save("inside/models/other.phy", make_phy(20));
    const char *names[] = {"../outside/crate.mdl", "models/../../outside/crate.mdl",
                           formatted("%.*smdl", (int)strlen(outside) - 3, outside)};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        save_map(formatted("{\"classname\" \"prop_physics\" \"model\" \"%s\"}", names[i]),
                 (Slice){0});
        json_t *json = shell_json("snag inspect maps/made.bsp --game inside");
        assert_int_equal(number_at(json, "files.0.solid_props"), 1);
        assert_int_equal(number_at(json, "files.0.props_with_shape"), 0);
        assert_non_null(warning_in(json, "props_without_shape"));
    }
}

TEST(a_damaged_model_or_archive_is_named)
{
    Slice phy = make_phy(20), vpk = make_vpk("models", phy);
    const struct {
        Slice bytes;
        const char *message;
    } cases[] = {
        {{phy.start, 200}, "the solid at byte 20"},
        {patched(phy, PHY_ROOT, 1 << 20), "a node at byte"},
        {patched(phy, PHY_NODE + 4, (uint32_t)-500), "a convex piece at byte"},
        {patched(phy, phy.length - 8, 0x7fc00000), "a point at byte"},
        {patched(make_mdl(1, "x"), 316, 9999), "the key-value text"},
        {patched(make_mdl(1, ""), 4, 10), "version 10"},
        {{vpk.start, 30}, "it ends at byte 30"},
        {{vpk.start, vpk.length - 1}, "before the data"},
        {patched(vpk, VPK_TREE_FIELD, 20), "directory is damaged"},
        {patched(vpk, VPK_TREE_FIELD, INT32_MAX), "the limit for a VPK"},
        {patched(vpk, vpk.length - 4, 1), "does not match its checksum"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        save("damaged", cases[i].bytes);
        assert_refused(shell("snag inspect damaged"), cases[i].message);
    }
    for (size_t length = 0; length < phy.length; length++) {
        Error error;
        assert_false(phy_read(&(MapInput){"cut", {phy.start, length}, .error = &error}, &(Phy){0}));
    }
}

TEST(a_map_with_a_damaged_model_or_pak_is_still_read)
{
    Slice phy = make_phy(20), zip = make_zip("models/crate.phy", phy);
    size_t listed_size = zip.length - 22 - strlen("models/crate.phy") - 22;
    const struct {
        Slice pak;
        const char *code, *message;
    } cases[] = {
        {make_zip("models/crate.phy", (Slice){phy.start, 99}), "model_unread", "models/crate.phy"},
        {{zip.start, zip.length - 30}, "pak_unread", "the list of files"},
        {patched(zip, 200, 7), "pak_unread", "models/crate.phy in its pak lump"},
        {patched(patched(zip, ZIP_SIZE_FIELD, INT32_MAX), listed_size, INT32_MAX), "pak_unread",
         "over 256 MiB"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        save_map(CRATE, cases[i].pak);
        json_t *json = shell_json("snag inspect maps/made.bsp");
        assert_int_equal(number_at(json, "files.0.props_with_shape"), 0);
        require(warning_in(json, cases[i].code));
        assert_contains(warning_in(json, cases[i].code), cases[i].message);
    }
}

TEST(a_mesh_that_is_packed_in_its_map_is_read_wherever_the_map_is_named)
{
    Text nav = {0};
    PUT_WORDS(&nav, (int32_t)0xfeedface, 3, 1, 7);
    put_zeros(&nav, 1);
    PUT_FLOATS(&nav, 0, 0, 0, 50, 50, 0, 0, 0);
    put_zeros(&nav, 4 * 4 + 1 + 1 + 4);
    save_map("", make_zip("maps/Old_Name.nav", kept(&nav)));
    json_t *json = shell_json("snag check maps/made.bsp");
    assert_int_equal(number_at(json, "areas"), 1);
    assert_int_equal(number_at(json, "counts.no_floor"), 1);
    scratch_file("made.csv", "# map=made\nt,bot,x,y,z,event\n1,Ada,9,9,0,\n2,Ada,9,9,0,stuck\n");
    static const char *const options[] = {"--maps maps", "--nav maps/made.bsp",
                                          "--world maps/made.bsp"};
    for (size_t i = 0; i < COUNT_OF(options); i++)
        assert_int_equal(number_at(shell_json("snag hotspots made.csv %s", options[i]),
                                   "maps.0.spots.0.areas.0"),
                         7);
    save_map("", (Slice){0});
    assert_refused(shell("snag check maps/made.bsp"), "no .nav is packed in it");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_class_of_prop_is_to_a_player_what_the_game_makes_it),
        cmocka_unit_test(the_first_place_that_holds_a_file_wins),
        cmocka_unit_test(no_name_leads_outside_the_game),
        cmocka_unit_test(a_damaged_model_or_archive_is_named),
        cmocka_unit_test(a_map_with_a_damaged_model_or_pak_is_still_read),
        cmocka_unit_test(a_mesh_that_is_packed_in_its_map_is_read_wherever_the_map_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
