// Each check, on a scene with its fault and on the nearest scene without it.
#include "navref/mesh/builder.h"
#include "study/check/check_list.h"
#include "study/spots/causes.h"
#include "tests/support/meshes.h"
#include "tests/support/testing.h"

#define AREA(name, span, z) "[area " name "]\nspan = " span "\nz = " z "\n"
#define SOLID(name, box) "[solid " name "]\nbox = " box "\n"
#define LINK(chain) "[links]\nlink = " chain "\n"
#define LADDER(foot_height, rest) \
    "[ladder 7]\nbottom = 0, 0, " foot_height "\ntop = 0, 0, 200\n" rest "\n"

#define YARD AREA("1", "-1000..0, -500..500", "0")
#define ROOF AREA("2", "0..200, -100..100", "200")
#define BESIDE(z) AREA("2", "0..100, -50..50", z)
#define GROUND SOLID("ground", "-1000..1000, -500..500, -16..0")
#define FLAT YARD BESIDE("0") LINK("1 = 2")
#define PLAIN_LADDER LADDER("0", "normal = -x\nfoot = 1\nahead = 2")
#define RUNGS(name, heights) SOLID(name, "0..2, -16..16, " heights) "kind = ladder\n"
#define SHAFT                            \
    AREA("1", "0..1000, -40..40", "256") \
    AREA("2", "-300..0, -80..80", "0")   \
    SOLID("walkway", "0..1000, -100..100, -16..256") SOLID("floor", "-400..0, -100..100, -16..0")
#define DECK                                       \
    YARD AREA("2", "-600..-400, -100..100", "170") \
        GROUND SOLID("deck", "-600..-400, -100..100, 154..170")
#define HAIRPIN                        \
    AREA("1", "-900..0, -200..0", "0") \
    AREA("2", "-900..0, 0..200", "0") AREA("3", "0..100, -200..200", "0") LINK("1 = 3 = 2")
#define HOUSE SOLID("house", "2..200, -100..100, 0..200") RUNGS("rungs", "0..200")
#define TOWER                                      \
    AREA("1", "-800..0, -400..400", "150")         \
    SOLID("tower", "-800..0, -400..400, -16..150") \
    AREA("2", "0..900, -400..400", "0") GROUND LINK("1 > 2")
#define RAMP(top)                                                                 \
    YARD GROUND AREA("2", "0..100, -50..50",                                      \
                     "0.." top) "rise = +x\n" AREA("3", "100..200, -50..50", top) \
        SOLID("ramp",                                                             \
              "0..100, -99..99, 0.." top) "rise = +x\n" SOLID("top", "100..200, -99..99, 0.." top)
#define CRATE SOLID("crate", "-520..-480, -20..20, 170..200")

typedef struct {
    Scene scene;
    CheckResult checked;
} Checked;

static void check_scene(Checked *it, const char *sections, const char *agent)
{
    Error error;
    it->scene = scene_of(formatted("[scene]\nversion = 1\n%s", sections));
    CheckInput input = {&it->scene.mesh, it->scene.world.world, .agent = agent};
    assert_ok(check_mesh(&it->checked, &input, &error), error);
}

static void checked_free(Checked *it)
{
    check_result_free(&it->checked);
    scene_free(&it->scene);
}

// "error trap, note island"
static const char *kinds_in(const NavFindings *findings)
{
    static const char *const severities[] = {"error", "warning", "note"};
    const char *kinds = "";
    for (uint32_t i = 0; i < findings->count; i++)
        kinds = formatted("%s%s%s %s", kinds, i ? ", " : "",
                          severities[findings->items[i].severity], findings->items[i].check->kind);
    return kinds;
}

static const struct {
    const char *name, *sections;
    const char *kinds, *words; // every finding, and part of the first one's text
    const char *agent;
} CASES[] = {
    // clang-format off
    {"two areas", FLAT, "", NULL, NULL},
    {"a pit", YARD BESIDE("-100") LINK("1 > 2"),
     "error dead_end", "Area 2 is entered by a drop from area 1, and has no way back.", NULL},
    {"a pit of two areas", YARD BESIDE("-100") AREA("3", "100..150, -50..50", "-100") LINK("1 > 2 = 3"),
     "error trap", "A patch of 2 areas around area 2", NULL},
    {"a pit that recon jumps out of", YARD BESIDE("-50") LINK("1 = 2"), "", NULL, NULL},
    {"but not assault", YARD BESIDE("-50") LINK("1 = 2"),
     "error dead_end, note unplanned_link", "50 u up, too high for assault", "assault"},
    {"a fatal drop", YARD BESIDE("-1100") LINK("1 > 2"),
     "note unplanned_link, note island", "falls 1100 u", NULL},
    {"a crate top", YARD BESIDE("100"), "note island", "Area 2 is cut off", NULL},
    {"a wing", YARD AREA("2", "0..500, 0..500", "0"), "warning island", "Area 2 is cut off", NULL},
    {"a spawn room", YARD AREA("2", "0..500, 0..500", "100") LINK("2 > 1"),
     "note no_way_in", "left but not entered", NULL},

    {"a gap", YARD AREA("2", "200..300, -50..50", "0") LINK("1 = 2"), "", NULL, NULL},
    {"a wide gap", YARD AREA("2", "300..400, -50..50", "0") LINK("1 = 2"),
     "warning wide_gap, warning wide_gap", "spans 300 u, and recon jumps 240 u", NULL},
    {"a wide gap with a floor", YARD AREA("2", "300..400, -50..50", "0") LINK("1 = 2") GROUND, "", NULL, NULL},
    {"a link that leaves by the far side of an area above its target",
     YARD AREA("2", "-2000..-10, -9..9", "60") "[links]\nlink = 2 > 1, -x\n", "note no_way_in", NULL, NULL},

    {"a ladder to a roof", YARD ROOF PLAIN_LADDER, "", NULL, NULL},
    {"a ladder to a landing", YARD AREA("2", "0..30, -15..15", "200") PLAIN_LADDER,
     "error dead_end", "Ladder 7 ends at its top on area 2", NULL},
    {"a landing with no way down", YARD AREA("2", "0..30, -15..15", "200")
     LADDER("0", "normal = -x\nfoot = 1\nahead = 2\ndown_from = 1"), "error dead_end", "Ladder 7", NULL},
    {"a ladder down to a landing", AREA("1", "-30..0, -15..15", "0") ROOF PLAIN_LADDER,
     "error dead_end", "ends at its foot on area 1", NULL},
    {"two landings that lead only to each other", YARD AREA("2", "0..30, -15..15", "200")
     AREA("3", "0..30, 15..45", "200") LINK("2 = 3") LADDER("0", "normal = -x\nfoot = 1\nahead = 2\nleft = 3"),
     "error dead_end", "Ladder 7", NULL},
    {"a landing that leads on", YARD AREA("2", "0..30, -15..15", "200")
     AREA("3", "30..60, -15..15", "200") LINK("2 = 3") PLAIN_LADDER, "", NULL, NULL},
    {"no top", YARD LADDER("0", "normal = -x\nfoot = 1"), "error missing_end", "no area at its top", NULL},
    {"no foot", ROOF LADDER("0", "normal = -x\nahead = 2"), "error missing_end", "no area at its foot", NULL},
    {"a scrap of ladder", AREA("1", "0..99, 0..99", "190") LADDER("190", "normal = -x\nfoot = 1"),
     "note missing_end", "10 u long", NULL},
    {"only behind", YARD ROOF LADDER("0", "normal = -x\nfoot = 1\nbehind = 2"),
     "warning missing_end, note no_way_in", "behind the climber", NULL},
    {"a foot that a crouched body touches", YARD ROOF LADDER("44", "normal = -x\nfoot = 1\nahead = 2"), "", NULL, NULL},
    {"a hanging foot", YARD ROOF LADDER("54", "normal = -x\nfoot = 1\nahead = 2"),
     "warning hanging_foot", "hangs 54 u above area 1", NULL},
    {"which support does not fit under", YARD ROOF LADDER("54", "normal = -x\nfoot = 1\nahead = 2"), "", NULL, "support"},
    {"facing away", YARD ROOF LADDER("0", "normal = +x\nfoot = 1\nahead = 2"),
     "warning facing_away", "faces away from area 1", NULL},

    {"two areas on the ground", FLAT GROUND, "", NULL, NULL},
    {"in a block", FLAT GROUND SOLID("block", "0..100, -50..50, 0..100"), "error area_in_solid", "Area 2 is inside block", NULL},
    {"partly in a block", FLAT GROUND SOLID("block", "40..100, -50..50, 0..100"), "note obstacle", NULL, NULL},
    {"in a breakable", FLAT GROUND SOLID("block", "0..100, -50..50, 0..100") "kind = breakable\n", "note shut_off", NULL, NULL},
    {"in the air", FLAT SOLID("ground", "-1000..0, -500..500, -16..0"), "error no_floor", "Area 2 has no floor", NULL},
    {"on a prop", FLAT SOLID("ground", "-1000..0, -500..500, -16..0") SOLID("van", "49..51, -1..1, -41..-39") "kind = prop\n", "", NULL, NULL},
    {"in a fire", FLAT GROUND SOLID("fire", "0..100, -50..50, 0..20") "kind = hurt\n", "warning in_hurt", "Area 2 is in fire", NULL},
    {"partly in a fire", FLAT GROUND SOLID("fire", "-300..-240, -500..500, 0..20") "kind = hurt\n", "warning in_hurt", "Area 1 is partly in fire", NULL},
    {"beside a fire", FLAT GROUND SOLID("fire", "95..200, -50..50, 0..20") "kind = hurt\n", "", NULL, NULL},
    {"a chasm in an area", YARD SOLID("west", "-1000..-300, -500..500, -16..0") SOLID("east", "-220..0, -500..500, -16..0"),
     "warning floor_hole", "Area 1 spans a hole that recon can fall through", NULL},
    {"a crack in an area", YARD SOLID("west", "-1000..-300, -500..500, -16..0") SOLID("east", "-270..0, -500..500, -16..0"), "", NULL, NULL},
    {"a ramp of 40 degrees", RAMP("84") LINK("1 = 2 = 3"), "", NULL, NULL},
    {"a ramp of 60 degrees", RAMP("173") LINK("1 = 2 = 3"), "warning too_steep", "Area 2 leads up ramp, which is too steep", NULL},
    {"the same as a slide", RAMP("173") LINK("3 > 2 > 1"), "note no_way_in", NULL, NULL},
    {"a wall", FLAT GROUND SOLID("wall", "-2..2, -500..500, 0..200"),
     "error through_wall", "passes through wall", NULL},
    {"a wall with a doorway at one end", FLAT GROUND SOLID("wall", "-2..2, -500..10, 0..200"), "", NULL, NULL},
    {"a low fence", FLAT GROUND SOLID("wall", "-2..2, -500..500, 0..36"), "", NULL, NULL},
    {"a wall no longer than the edge", FLAT GROUND SOLID("wall", "-10..10, -100..100, 0..100"), "error through_wall", NULL, NULL},
    {"a thick wall", FLAT GROUND SOLID("wall", "-30..30, -500..500, 0..200"), "error through_wall", NULL, NULL},
    {"a slit", FLAT GROUND SOLID("wall", "-2..2, -500..0, 0..200") SOLID("jamb", "-2..2, 24..500, 0..200"),
     "warning too_narrow", "narrower than recon's 32 u", NULL},
    {"a doorway as wide as the body", FLAT GROUND SOLID("wall", "-2..2, -500..1, 0..200") SOLID("jamb", "-2..2, 33.5..500, 0..200"), "", NULL, NULL},
    {"a door", FLAT GROUND SOLID("gate", "-2..2, -500..500, 0..200") "kind = door\n",
     "note shut_off", "from area 1 to area 2 passes the door gate", NULL},
    {"a locked door", FLAT GROUND SOLID("gate", "-2..2, -500..500, 0..200") "kind = door, locked\n",
     "error locked_door", "a door that bots cannot open (gate)", NULL},
    {"a door with a way round it", FLAT GROUND SOLID("gate", "-2..2, -500..10, 0..200") "kind = door\n", "", NULL, NULL},
    {"a wall across an area", YARD GROUND SOLID("wall", "-301..-300, -600..600, 0..200"),
     "error area_cut", "Area 1 is cut in two by a wall (wall).", NULL},
    {"a pillar in an area", YARD GROUND SOLID("pillar", "-330..-300, 90..120, 0..200"), "note obstacle", "runs through a solid (pillar)", NULL},
    {"an area that slopes up a crate", YARD AREA("2", "0..25, -50..50", "0, 64, 64, 0") "flags = jump\n" LINK("1 = 2") GROUND SOLID("crate", "8..99, -500..500, 0..64"),
     "warning too_high", "climbs crate, which is too high for support", "support"},
    {"a screen between two links", FLAT AREA("3", "-1100..-1000, -50..50", "0") LINK("1 = 3") SOLID("ground", "-1100..100, -500..500, -16..0")
     SOLID("screen", "-330..-320, -200..200, 0..200"), "warning obstacle", NULL, NULL},
    {"a slit inside an area", AREA("1", "0..400, -100..100", "0") GROUND SOLID("a", "200..210, -500..0, 0..200") SOLID("b", "200..210, 20..500, 0..200"),
     "warning too_narrow", "The way across area 1", NULL},
    {"a wall that an area runs a little through", YARD GROUND SOLID("wall", "-10..-8, -600..600, 0..200"), "", NULL, NULL},
    {"a bridge of planks", FLAT SOLID("ground", "-1000..0, -500..500, -16..0") SOLID("bed", "0..100, -50..50, -99..-60")
     SOLID("a", "0..40, -50..50, -2..0") SOLID("b", "60..100, -50..50, -2..0"), "", NULL, NULL},
    {"a beam", FLAT GROUND SOLID("beam", "49..50, -500..500, 60..200"),
     "warning low_ceiling", "Area 2 has 60 u of headroom under beam and no crouch mark", NULL},
    {"a beam over an area marked for it", YARD BESIDE("0") "flags = crouch\n" LINK("1 = 2") GROUND SOLID("beam", "49..50, -500..500, 60..200"), "", NULL, NULL},
    {"a wall with a vent at one end", FLAT GROUND SOLID("wall", "-2..2, -500..10, 0..200") SOLID("wall2", "-2..2, 10..500, 55..200"),
     "warning low_ceiling", "55 u of headroom", NULL},
    {"a lintel", FLAT GROUND SOLID("beam", "-2..2, -500..500, 60..200"), "warning low_ceiling", "60 u of headroom", NULL},
    {"a roof too low to crouch under", FLAT GROUND SOLID("roof", "0..100, -500..500, 40..200"),
     "error low_ceiling", "40 u of headroom under roof, too little for recon", NULL},
    {"a wall where no bot can get", YARD AREA("2", "100..200, 0..100", "0") GROUND SOLID("wall", "150..152, -500..500, 0..200"),
     "note island, note area_cut", NULL, NULL},
    {"a pit with a teleporter", YARD BESIDE("-100") LINK("1 > 2") SOLID("bed", "0..100, -50..50, -116..-100")
     SOLID("ground", "-1000..0, -500..500, -116..0") SOLID("exit", "90..100, -50..50, -100..0") "kind = push\n",
     "warning dead_end", "It is at a teleporter or a push", NULL},
    {"a flooded pit", YARD BESIDE("-100") LINK("1 > 2") SOLID("bed", "0..100, -50..50, -116..-100")
     SOLID("ground", "-1000..0, -500..500, -116..0") SOLID("pool", "0..100, -50..50, -100..0") "kind = water\n",
     "warning dead_end", "It is in water", NULL},
    {"an unlinked seam", HAIRPIN GROUND, "warning long_way_round", "Area 1 lies beside area 2 with no link", NULL},
    {"a wall along that seam", HAIRPIN GROUND SOLID("wall", "-900..0, -2..2, 0..200"), "", NULL, NULL},
    {"a fence of unknown shape", HAIRPIN GROUND SOLID("fence", "-9..-8, 0..1, 0..1") "kind = prop\n", "note long_way_round", NULL, NULL},

    {"a clear drop", SHAFT LINK("1 > 2"), "error dead_end", NULL, NULL},
    {"a drop past a rim", SHAFT LINK("1 > 2") SOLID("rim", "-12..0, -100..100, 130..164"),
     "error dead_end, warning drop_ledge", NULL, NULL},
    {"a rim with its own area", SHAFT SOLID("rim", "-12..0, -100..100, 130..164")
     AREA("3", "-12..0, -40..40", "164") LINK("1 > 2\nlink = 3 > 2, -x"), "error dead_end, note island", NULL, NULL},
    {"a rim within a jump of the top", SHAFT LINK("1 > 2") SOLID("rim", "-12..0, -100..100, 130..220"), "error dead_end", NULL, NULL},
    {"a deck", DECK, "warning island", NULL, NULL},
    {"a deck with a crate at its centre", DECK CRATE, "warning buried_goal, warning island",
     "The centre of area 2 is buried, so a bot sent there stands on area 1, 170 u below.", NULL},

    {"a ladder in both", YARD ROOF PLAIN_LADDER GROUND SOLID("house", "2..200, -100..100, 0..200") RUNGS("rungs", "0..200"), "", NULL, NULL},
    {"a wall at its top", YARD ROOF PLAIN_LADDER GROUND HOUSE SOLID("wall", "2..8, -100..100, 200..400"),
     "error blocked_exit", "between the top of ladder 7 and area 2", NULL},
    {"a parapet at its top", YARD ROOF PLAIN_LADDER GROUND HOUSE SOLID("wall", "2..8, -100..100, 200..236"), "", NULL, NULL},
    {"a slit at its top", YARD ROOF PLAIN_LADDER GROUND HOUSE SOLID("wall", "2..8, -100..-10, 200..400") SOLID("jamb", "2..8, 10..100, 200..400"),
     "warning blocked_exit", "is narrower than recon's 32 u", NULL},
    {"a slab across it", YARD ROOF PLAIN_LADDER GROUND HOUSE SOLID("slab", "-80..0, -100..100, 110..120"),
     "error blocked_ladder", "Ladder 7 is blocked by slab", NULL},
    {"a pipe in front of it", YARD ROOF PLAIN_LADDER GROUND HOUSE SOLID("pipe", "-24..-12, -100..100, 110..120"),
     "error blocked_ladder", "blocked by pipe", NULL},
    {"a pipe behind the climber", YARD ROOF PLAIN_LADDER GROUND HOUSE SOLID("pipe", "-44..-33, -100..100, 110..120"), "", NULL, NULL},
    {"a bracket at its side", YARD ROOF PLAIN_LADDER GROUND HOUSE SOLID("bracket", "-24..0, 10..100, 110..120"), "", NULL, NULL},
    {"a lid on it", YARD ROOF PLAIN_LADDER GROUND HOUSE SOLID("lid", "-80..0, -100..100, 190..200"),
     "error blocked_ladder", "blocked by lid", NULL},
    {"a hatch that opens", YARD ROOF PLAIN_LADDER GROUND HOUSE SOLID("lid", "-80..0, -100..100, 190..200") "kind = door\n", "", NULL, NULL},
    {"a locked hatch", YARD ROOF PLAIN_LADDER GROUND HOUSE SOLID("lid", "-80..0, -100..100, 190..200") "kind = locked\n",
     "error blocked_ladder", "blocked by lid", NULL},
    {"a locked door at its top", YARD ROOF PLAIN_LADDER GROUND HOUSE SOLID("gate", "2..8, -100..100, 200..400") "kind = locked\n",
     "error blocked_exit", "(gate) stands between the top of ladder 7", NULL},
    {"a ladder in the mesh alone", YARD ROOF PLAIN_LADDER GROUND SOLID("house", "2..200, -100..100, 0..200"),
     "error false_ladder", "nothing to climb at ladder 7", NULL},
    {"a ladder in the map alone", YARD GROUND RUNGS("rungs", "0..200"), "warning missing_ladder", "200 u high (rungs)", NULL},
    {"the same, built of three brushes", YARD GROUND RUNGS("a", "0..50") RUNGS("c", "120..200") RUNGS("b", "50..120"),
     "warning missing_ladder", "200 u high (a)", NULL},

    {"a spawn high above the mesh", YARD GROUND "[spawn s]\nat = -500, 0, 400\n", "", NULL, NULL},
    {"a spawn beside the mesh", YARD GROUND "[spawn s]\nat = 500, 0, 0\n", "warning spawn_off_mesh", "500 u from", NULL},
    {"a spawn on an island", YARD BESIDE("0") GROUND "[spawn s]\nat = 50, 0, 0\n",
     "error spawn_cut_off, note island", "only 1 of the 2 areas", NULL},
    {"two spawns there", YARD BESIDE("0") GROUND "[spawn s]\nat = 50, 0, 0\n[spawn t]\nat = 60, 0, 0\n",
     "error spawn_cut_off, note island", NULL, NULL},
    {"a pit larger than the arena", TOWER "[spawn s]\nat = -400, 0, 150\n", "error dead_end", "Area 2 is entered by a drop", NULL},
    {"the same with a spawn in each", TOWER "[spawn s]\nat = -400, 0, 150\n[spawn t]\nat = 400, 0, 0\n", "note no_way_in", NULL, NULL},
    {"a beam for two agents", FLAT GROUND SOLID("beam", "49..50, -500..500, 68..200"),
     "warning low_ceiling", "Only for support.", "recon,support"},
    {"a pit for both", YARD BESIDE("-100") LINK("1 > 2"), "error dead_end", NULL, "recon, support"},
    // clang-format on
};

TEST(each_scene_has_just_its_findings)
{
    bool failed = false;
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Checked it;
        check_scene(&it, CASES[i].sections, CASES[i].agent);
        const NavFindings *findings = &it.checked.findings;
        const char *text = findings->count ? findings->items[0].text : "";
        if (strcmp(kinds_in(findings), CASES[i].kinds) != 0 ||
            (CASES[i].words && !strstr(text, CASES[i].words))) {
            print_error("%s: found '%s': %s\n", CASES[i].name, kinds_in(findings), text);
            failed = true;
        }
        checked_free(&it);
    }
    assert_false(failed);
}

TEST(a_link_to_a_missing_area_is_an_error)
{
    NavMeshBuilder builder = {0};
    nav_mesh_add_rectangle(&builder, 9, (NavBox){{0, 0, 0}, {50, 50, 0}}, (float[4]){0}, 0);
    nav_mesh_join(&builder, 0, NAV_NONE, NAV_EAST);
    NavMesh *mesh = nav_mesh_finish(&builder);
    NavFindings findings;
    require(
        nav_check(&(NavSubject){mesh, .agent = &(NavAgent){"body", 32, 72, 36, 18}}, &findings));
    assert_string_equal(kinds_in(&findings), "error missing_area");
    assert_near(findings.items[0].position.x, 50, 0);
    nav_findings_free(&findings);
    nav_mesh_free(mesh);
}

// Five equal areas in a row. Of the 25 ordered pairs, 17 use the middle one and 9 an end one.
#define ROW                            \
    AREA("1", "0..100, 0..100", "0")   \
    AREA("2", "100..200, 0..100", "0") \
    AREA("3", "200..300, 0..100", "0") \
    AREA("4", "300..400, 0..100", "0") AREA("5", "400..500, 0..100", "0")
#define PITS AREA("6", "0..1, 100..101", "-99") AREA("7", "200..201, 100..101", "-99")

TEST(findings_are_ranked_by_the_routes_that_pass)
{
    Checked it;
    check_scene(&it, ROW PITS LINK("1 = 2 = 3 = 4 = 5\nlink = 1 > 6\nlink = 3 > 7"), NULL);
    const NavFindings *findings = &it.checked.findings;
    assert_int_equal(findings->count, 2);
    assert_contains(findings->items[0].text, "Area 7");
    assert_near(findings->items[0].traffic, 17 / 25.0, 0.01);
    assert_near(findings->items[1].traffic, 9 / 25.0, 0.01);
    checked_free(&it);
}

TEST(one_long_wall_is_one_line_and_another_wall_is_another)
{
    const char *sections =
        SOLID("ground", "0..2000, 0..400, -16..0") SOLID("long", "-99..2099, 50..54, 0..200")
            SOLID("short", "1950..1954, 200..499, 0..200") AREA("99", "1500..2000, 300..400", "0")
                AREA("98", "1500..1600, 100..300", "0") LINK("16 = 98 = 99");
    for (int i = 0; i < 20; i++)
        sections = formatted("%s%s[area %d]\nspan = %d..%d, 0..100\nz = 0\n", sections,
                             i ? formatted("[links]\nlink = %d = %d\n", i, i + 1) : "", i + 1,
                             100 * i, 100 * i + 100);
    Checked it;
    check_scene(&it, sections, NULL);
    CheckList list = check_list(&it.checked, NULL);
    assert_int_equal(list.findings.count, 21);
    assert_int_equal(list.groups.count, 2);
    assert_int_equal(list.groups.items[0].count, 20);
    assert_contains(list.groups.items[1].items[0]->text, "(short)");
    check_list_free(&list);
    checked_free(&it);
}

static const char *kind_at(const Checked *it, NavVec place)
{
    const NavFinding *cause = cause_at(&it->checked, place);
    return cause ? cause->check->kind : "none";
}

TEST(the_cause_at_a_place_is_the_fault_that_a_bot_would_meet_there)
{
    Checked it;
    check_scene(&it, strstr(file_contents(source_path("fixtures/check/yard.ini")).start, "[solid"),
                NULL);
    assert_string_equal(kind_at(&it, (NavVec){-280, 150, 0}), "hanging_foot");
    assert_string_equal(kind_at(&it, (NavVec){-280, 150, 70}), "hanging_foot");
    assert_string_equal(kind_at(&it, (NavVec){-310, 150, 200}), "dead_end");
    assert_string_equal(kind_at(&it, (NavVec){550, -250, -120}), "trap");
    assert_string_equal(kind_at(&it, (NavVec){-550, 20, 200}), "island");
    assert_string_equal(kind_at(&it, (NavVec){390, 150, 0}), "none"); // at the pit's edge
    assert_string_equal(kind_at(&it, (NavVec){0, 0, 0}), "none");
    assert_string_equal(kind_at(&it, (NavVec){-220, 150, 0}), "none"); // only near the ladder
    checked_free(&it);
    check_scene(&it, YARD GROUND SOLID("wall", "-301..-300, -600..600, 0..200"), NULL);
    assert_string_equal(kind_at(&it, (NavVec){-284, 400, 0}), "area_cut");
    assert_string_equal(kind_at(&it, (NavVec){-220, 0, 0}), "none");
    checked_free(&it);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_scene_has_just_its_findings),
        cmocka_unit_test(a_link_to_a_missing_area_is_an_error),
        cmocka_unit_test(findings_are_ranked_by_the_routes_that_pass),
        cmocka_unit_test(one_long_wall_is_one_line_and_another_wall_is_another),
        cmocka_unit_test(the_cause_at_a_place_is_the_fault_that_a_bot_would_meet_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
