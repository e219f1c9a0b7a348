#include "ingest/maps/source/game_files.h"
#include "ingest/maps/source/model.h"
#include "ingest/maps/source/pak_lump.h"
#include "ingest/maps/source/vpk.h"
#include "ingest/maps/world_file.h"
#include "tests/support/program.h"
#include "tests/support/sheet.h"

static const NavBox HULL = {{-16, -16, 0}, {16, 16, 72}}, RAY = {0};

static const char *props_path(const char *name)
{
    return corpus_path(formatted("props/%s", name));
}

// From the map's pak lump when `map` is not empty. It lives until the program ends.
static Slice model_file(const char *name, const char *map)
{
    if (!*map)
        return file_contents(props_path(name));
    Error error;
    Vbsp opened;
    PackedFiles files = {0};
    MapInput input = {map, file_contents(props_path(map)), .error = &error};
    assert_ok(vbsp_open(&input, &opened) &&
                  pak_lump_unpack(&opened, game_file_is_model, &files, &error),
              error);
    uint32_t id = names_find(&files.keys, slice_of(name));
    require(id != NO_NAME);
    const Text *text = &files.contents.items[id];
    Slice copy = file_contents(scratch_bytes("unpacked", text->bytes, text->length));
    packed_files_free(&files);
    vbsp_close(&opened);
    return copy;
}

static void check_box(NavBox box, const Sheet *sheet, size_t row, const char *prefix)
{
    const float values[] = {box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        const char *column = formatted("%s%s_%c", prefix, i < 3 ? "min" : "max", "xyz"[i % 3]);
        assert_near(values[i], sheet_number(sheet, row, column), 0.01);
    }
}

TEST(models_match_an_independent_reader)
{
    Sheet sheet = sheet_read(props_path("expected.csv"));
    require(sheet.rows >= 39);
    for (size_t row = 0; row < sheet.rows; row++) {
        const char *name = sheet_text(&sheet, row, "file");
        const char *map = sheet_text(&sheet, row, "packed_in");
        Error error;
        Phy phy;
        assert_ok(phy_read(&(MapInput){name, model_file(name, map), .error = &error}, &phy), error);
        assert_int_equal(phy.solids, sheet_number(&sheet, row, "solids"));
        assert_int_equal(phy.pieces.count, sheet_number(&sheet, row, "pieces"));
        assert_int_equal(phy.triangles.count, sheet_number(&sheet, row, "triangles"));
        check_box(phy.bounds, &sheet, row, "");
        phy_free(&phy);
        if (!*sheet_text(&sheet, row, "mdl_version"))
            continue;
        Mdl mdl;
        name = formatted("%.*smdl", (int)strlen(name) - 3, name);
        assert_ok(mdl_read(&(MapInput){name, model_file(name, map), .error = &error}, &mdl), error);
        assert_int_equal(mdl.version, sheet_number(&sheet, row, "mdl_version"));
        check_box(mdl.hull, &sheet, row, "hull_");
        if (strstr(name, "cube_physics"))
            assert_true(mdl.has_prop_data);
    }
    sheet_free(&sheet);
}

TEST(vpk_entries_match_an_independent_reader)
{
    Sheet sheet = sheet_read(props_path("expected-vpk.csv"));
    require(sheet.rows >= 12);
    for (size_t row = 0; row < sheet.rows;) {
        Error error;
        Vpk vpk;
        assert_ok(vpk_open(props_path(sheet_text(&sheet, row, "vpk")), &vpk, &error), error);
        assert_int_equal(vpk.version, sheet_number(&sheet, row, "version"));
        require(vpk.entries.count);
        ARRAY_EACH(const VpkEntry, entry, vpk.entries) {
            Text contents = {0};
            assert_string_equal(entry->name, sheet_text(&sheet, row, "path"));
            assert_string_equal(formatted("%08x", entry->crc), sheet_text(&sheet, row, "crc32"));
            assert_ok(vpk_read(&vpk, entry, LARGEST_MODEL_BYTES, &contents, &error), error);
            assert_int_equal(contents.length, sheet_number(&sheet, row++, "size"));
            text_free(&contents);
        }
        vpk_close(&vpk);
    }
    sheet_free(&sheet);
}

// The sheet knows only static and dynamic props, and stops exactly at the surface.
static void check_drop(const NavWorld *world, const Sheet *sheet, size_t row, bool ray)
{
    NavVec from = {(float)sheet_number(sheet, row, "x"), (float)sheet_number(sheet, row, "y"),
                   (float)sheet_number(sheet, row, "start_z")};
    NavTrace trace = nav_world_trace(world, ray ? RAY : HULL, from, nav_raised(from, -128),
                                     NAV_FIXTURE | NAV_MOVER);
    const char *expected = sheet_text(sheet, row, ray ? "ray_z" : "hull_z");
    double z = trace.end.z - NAV_TRACE_GAP / trace.normal.z;
    bool right = !*expected                       ? trace.fraction == 1 && !trace.start_solid
                 : strcmp(expected, "solid") == 0 ? trace.start_solid
                                                  : fabs(z - strtod(expected, NULL)) <= 0.02;
    if (!right)
        fail_test("row %zu: the %s ends at %.3f on %s, not at '%s'", row + 2, ray ? "ray" : "hull",
                  z, trace.part == NAV_NO_PART ? "nothing" : world->parts[trace.part].name,
                  expected);
    if (ray && *expected)
        assert_near(trace.normal.z, sheet_number(sheet, row, "normal_z"), 0.02);
}

static size_t check_drops(const Sheet *sheet, const char *map, const char *game)
{
    Warnings warnings = {0};
    Error error;
    WorldFile file;
    assert_ok(game_files_add(props_path(game), &warnings, &error), error);
    assert_ok(world_file_read(props_path(map), &(Frame){0}, &file, &warnings, &error), error);
    size_t drops = 0;
    for (size_t row = 0; row < sheet->rows; row++) {
        if (strcmp(sheet_text(sheet, row, "map"), map) != 0)
            continue;
        check_drop(file.world, sheet, row, true);
        check_drop(file.world, sheet, row, false);
        drops++;
    }
    world_file_free(&file);
    warnings_free(&warnings);
    game_files_clear();
    return drops;
}

TEST(props_stop_rays_and_hulls_where_an_independent_reader_says)
{
    Sheet sheet = sheet_read(props_path("expected-floor.csv"));
    assert_int_equal(check_drops(&sheet, "game/maps/rc_pyramid.bsp", "game") +
                         check_drops(&sheet, "packed/spytech.bsp", "game") +
                         check_drops(&sheet, "packed/hns_floppytown_css.bsp", "game"),
                     sheet.rows);
    assert_true(check_drops(&sheet, "game/maps/rc_pyramid.bsp", "vpk/made_props_dir.vpk") > 0);
    sheet_free(&sheet);
}

TEST(inspect_counts_props_and_pieces)
{
    json_t *json = shell_json("snag inspect $CORPUS/props/packed/hns_floppytown_css.bsp "
                              "$CORPUS/props/models/powerup_stand.phy");
    assert_int_equal(number_at(json, "files.0.solid_props"), 13);
    assert_int_equal(number_at(json, "files.0.props_with_shape"), 1);
    assert_true(number_at(json, "files.1.pieces") > 1);
}

int main(void)
{
    skip_without_corpus();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(models_match_an_independent_reader),
        cmocka_unit_test(vpk_entries_match_an_independent_reader),
        cmocka_unit_test(props_stop_rays_and_hulls_where_an_independent_reader_says),
        cmocka_unit_test(inspect_counts_props_and_pieces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
