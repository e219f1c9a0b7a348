#include "ingest/maps/scene/scene.h"
#include "ingest/maps/world_file.h"
#include "navref/mesh/rectangle.h"
#include "navref/world/from_mesh.h"
#include "tests/support/testing.h"

#define HEADER "[scene]\nversion = 1\n"
#define TWO_AREAS "[area a]\nspan = 0..9, 0..9\nz = 0\n[area b]\nspan = 9..18, 0..9\nz = 0\n"

static const NavBox HULL = {{-16, -16, 0}, {16, 16, 72}};

static const char TOWER[] =
    HEADER "[solid floor]\nbox = -700..400, -400..400, -16..0\n"
           "[solid ramp]\nbox = -620..-220, -50..50, 0..170\nrise = +x\n"
           "[solid wall]\nbox = 0..300, -200..200, 0..256\nturn = 60\n"
           "[solid rungs]\nkind = Ladder\nbox = -2..0, -24..24, 0..256\nturn = 60\n"
           "[solid wedge]\nbox = 0..80, 320..400, 0..80\ncut = 0, 1, 1, 400\n"
           "[solid hill]\ntriangle = -99,300,0, -299,300,0, -99,400,50\n"
           "[solid van]\nkind = prop\nbox = -99..-90, 0..9, 0..9\n"
           "[spawn red]\nat = 1, 2, 3\n"
           "[links]\nlink = toe = slope > 1\nlink = roof > 1, -y\n"
           "[area toe]\nspan = -700..-620, -50..50\nz = 0\n"
           "[area slope]\nspan = -620..-220, -50..50\nz = 0..170\nrise = +x\n"
           "[area 1]\nspan = -200..0, -200..0\nz = 0, 1, 2, 3\n"
           "[area roof]\nspan = 0..120, 0..160\nz = 256\nflags = precise, crouch\n"
           "[ladder up]\nbottom = -2, 0, 0\ntop = -2, 0, 256\nnormal = -x\nturn = 60\n"
           "foot = 1\nahead = roof\n"
           "[trial]\nanything = at all\n";

static Scene parse(const char *text)
{
    Scene scene;
    Error error;
    assert_ok(scene_from_text("test.ini", slice_of(text), &scene, &(Warnings){0}, &error), error);
    return scene;
}

static float floor_under(const NavWorld *world, float x, float y)
{
    NavVec from = {x, y, 999}, to = {x, y, -999};
    return nav_world_trace(world, (NavBox){0}, from, to, NAV_BLOCKS_BODY).end.z;
}

static void check_tower(const Scene *scene)
{
    const NavMesh *mesh = scene->mesh.mesh;
    const NavWorld *world = scene->world.world;
    require(mesh && world && mesh->area_count == 4 && mesh->link_count == 4);
    const NavLink links[] = {{0, 1, NAV_LINK_WALK, .side = NAV_EAST},
                             {1, 0, NAV_LINK_WALK, .side = NAV_WEST},
                             {1, 2, NAV_LINK_DROP, .side = NAV_EAST},
                             {3, 2, NAV_LINK_DROP, .side = NAV_NORTH}};
    for (uint32_t i = 0; i < 4; i++) {
        assert_int_equal(mesh->areas[i].id, ((uint32_t[]){2, 3, 1, 4})[i]);
        assert_memory_equal(&mesh->links[i], &links[i], offsetof(NavLink, start));
        assert_int_equal(mesh->links[i].side, links[i].side);
    }
    assert_near(nav_rectangle_height(mesh, 1, (NavVec){-320, 0, 0}), 127.5, 0);
    assert_near(nav_rectangle_height(mesh, 2, (NavVec){-200, 0, 0}), 3, 0);
    assert_int_equal(mesh->areas[3].attributes, NAV_AREA_PRECISE | NAV_AREA_CROUCH);

    const NavLadder *ladder = &mesh->ladders[0];
    assert_near(nav_distance(ladder->normal, (NavVec){-0.5f, -0.866025f, 0}), 0, 1e-5);
    assert_true(ladder->bottom_area == 2 && ladder->top_areas[NAV_TOP_AHEAD] == 3);
    assert_true(mesh->areas[2].ladders_up == 1 && mesh->areas[3].ladders_down == 1);
    NavVec front = nav_along(ladder->bottom, ladder->normal, 60);
    NavTrace trace = nav_world_trace(world, HULL, front, ladder->bottom, NAV_BLOCKS_BODY);
    assert_int_equal(trace.contents, NAV_SOLID | NAV_LADDER);
    assert_near(nav_distance(trace.end, ladder->bottom), 21.856 + NAV_TRACE_GAP, 1e-3);

    assert_near(floor_under(world, -320, 0), 127.5, 0.05);
    assert_near(floor_under(world, 10, 380), 20, 0.05);
    assert_near(floor_under(world, -110, 350), 25, 0.05);
    assert_near(floor_under(world, -95, 5), 0, 0.05);
    assert_string_equal(world->parts[nav_world_nearest_part(world, front, 999, NAV_PROP)].name,
                        "van");
}

TEST(a_scene_gives_its_mesh_and_world)
{
    Scene scene = parse(TOWER);
    check_tower(&scene);
    assert_string_equal(scene.world.world->spawns[0].name, "red");
    scene_free(&scene);
}

TEST(a_cut_out_scene_reads_back_the_same)
{
    Scene scene = parse(TOWER);
    Text text = {0};
    Error error;
    NavBox everything = scene.world.world->bounds;
    assert_ok(scene_cut(scene.mesh.mesh, scene.world.world, everything, &text, &error), error);
    Scene copy = parse(text_string(&text));
    check_tower(&copy);
    scene_free(&copy);

    text_clear(&text);
    NavBox toe = {{-690, 0, 0}, {-680, 0, 0}}, sky = {{0, 0, 900}, {0, 0, 900}};
    assert_ok(scene_cut(scene.mesh.mesh, scene.world.world, toe, &text, &error), error);
    copy = parse(text_string(&text));
    assert_true(copy.mesh.mesh->area_count == 1 && copy.mesh.mesh->link_count == 0);
    assert_int_equal(copy.world.world->part_count, 2);
    assert_false(scene_cut(scene.mesh.mesh, scene.world.world, sky, &text, &error));
    scene_free(&copy);
    scene_free(&scene);
    text_free(&text);
}

TEST(a_mesh_alone_gives_floors_bridges_and_ladders)
{
    Scene scene = parse(HEADER "[area a]\nspan = 0..99, 0..99\nz = 0\n"
                               "[area b]\nspan = 130..200, 40..200\nz = 10\n"
                               "[area c]\nspan = 300..400, 0..99\nz = 10\n"
                               "[links]\nlink = a > b > c\n"
                               "[ladder l]\nbottom = 0, 50, 0\ntop = 0, 50, 99\nnormal = +x\n");
    assert_null(scene.world.world);
    NavWorld *world = nav_world_from_mesh(scene.mesh.mesh);
    assert_true(world->approximated);
    assert_near(floor_under(world, 50, 50), 0, 1e-3);
    assert_near(floor_under(world, 114.5f, 70), 5, 0.01);
    assert_near(floor_under(world, 114.5f, 20), -999, 0);
    assert_near(floor_under(world, 250, 70), -999, 0); // that link is a jump
    NavTrace trace =
        nav_world_trace(world, HULL, (NavVec){50, 50, 0}, (NavVec){0, 50, 0}, NAV_BLOCKS_BODY);
    assert_true(trace.contents & NAV_LADDER);
    nav_world_free(world);
    scene_free(&scene);
}

TEST(a_scene_is_a_mesh_file_and_a_world_file)
{
    const char *path = scratch_file("tower", formatted("\xef\xbb\xbf; a note\r\n%s", TOWER));
    MeshFile mesh;
    WorldFile world;
    Error error;
    assert_true(mesh_file_sniff(path) && world_file_sniff(path));
    assert_ok(mesh_file_read(path, &mesh, &(Warnings){0}, &error), error);
    assert_ok(world_file_read(path, &mesh.frame, &world, &(Warnings){0}, &error), error);
    assert_true(mesh.mesh->area_count == 4 && world.world->part_count == 7);
    mesh_file_free(&mesh);
    world_file_free(&world);

    path = scratch_file("bare", HEADER);
    assert_false(mesh_file_read(path, &mesh, &(Warnings){0}, &error));
    assert_contains(error.text, "has no mesh");
    assert_false(world_file_read(path, &(Frame){0}, &world, &(Warnings){0}, &error));
    assert_contains(error.text, "has no world");
}

TEST(named_files_are_found_beside_the_scene)
{
    scratch_file("in/graph.json", "{\"nodes\": [[0,0,24], [9,0,24]], \"links\": []}");
    scratch_file("in/floor.obj", "v 0 0 0\nv 99 0 0\nv 0 99 0\nf 1 2 3\n");
    const char *path = scratch_file("in/both.ini", HEADER "mesh = graph.json\nworld = floor.obj\n"
                                                          "[solid]\nbox = 0..9, 0..9, 0..9\n");
    Scene scene;
    Error error;
    uint32_t area;
    assert_ok(scene_read(path, &scene, &(Warnings){0}, &error), error);
    assert_near(floor_under(scene.world.world, 20, 20), 0, 0.05);
    assert_near(floor_under(scene.world.world, 5, 5), 9, 0.05);
    for (uint32_t id = 0; id < 2; id++) {
        assert_ok(scene_find_area(&scene, slice_of(formatted("%u", id)), 1, &area, &error), error);
        assert_int_equal(area, id);
    }
    assert_false(scene_find_area(&scene, slice_of("roof"), 1, &area, &error));
    scene_free(&scene);
}

TEST(mistakes_are_named_with_their_line)
{
    static const struct {
        const char *text, *message;
    } cases[] = {
        {"[solid]\n", "no [scene] section"},
        {"[scene]\n", ":1: this [scene] has no 'version'"},
        {"[scene]\nversion = 2\n[future]\n", ":2: this scene has version 2"},
        {HEADER HEADER, ":3: this is a second [scene]"},
        {HEADER "[aera a]\n", "did you mean 'area'"},
        {HEADER "mesh = gone.nav\n", ":3: there is no file"},
        {HEADER "mesh = bad.ini\n", "is a scene too"},
        {HEADER "world = bad.ini\n", "is a scene too"},
        {HEADER "mesh = x.nav\n" TWO_AREAS, ":4: this [area] cannot be added"},
        {HEADER "[solid]\n", ":3: this [solid] has no 'box'"},
        {HEADER "[solid]\nbox = 0..9, 0..9\n", ":4: 'box' holds"},
        {HEADER "[solid]\nbox = 9..0, 0..9, 0..9\n", "from low to high"},
        {HEADER "[solid]\nbox = 0...9, 0..9, 0..9\n", ":4: 'box' holds"},
        {HEADER "[solid]\nbox = 0..1e40, 0..9, 0..9\n", ":4: 'box' holds"},
        {HEADER "[solid]\nbox = 0..9, 0..9, 0..0\n", "no volume"},
        {HEADER "[solid]\nbox = 0..0, 0..9, 0..0\nrise = +x\n", "no volume"},
        {HEADER "[solid]\nbox = 0..9, 0..9, 0..9\ncut = 1, 0, 0, -5\n", "no volume"},
        {HEADER "[solid]\nbox = 0..9, 0..9, 0..9\ncut = 0, 0, 0, 5\n", ":5: this cut"},
        {HEADER "[solid]\nbox = 0..9, 0..9, 0..9\npivot = 1, 1\n", "no 'turn'"},
        {HEADER "[solid]\nkind = lava\n", "choose from: solid, terrain"},
        {HEADER "[solid]\nkind = clip, water\n", "more than one kind"},
        {HEADER "[solid]\ntriangle = 0,0,0, 1,1,1, 2,2,2\n", ":4: this triangle"},
        {HEADER "[area]\n", "needs a name"},
        {HEADER TWO_AREAS "[area a]\n", ":9: [area a] is here twice"},
        {HEADER "[area a]\nspan = 0..9, 0..9\nz = 1,5\n", ":5: 'z' holds '1,5'"},
        {HEADER "[area a]\nspan = 0..9, 0..9\nz = 0..9\n", "no 'rise'"},
        {HEADER TWO_AREAS "[links]\nlink = a < b\n", ":10: 'a < b' joins nothing"},
        {HEADER TWO_AREAS "[links]\nlink = a > c\n", ":10: there is no area 'c'"},
        {HEADER TWO_AREAS "[links]\nlink = a >\n", ":10: there is no area ''"},
        {HEADER TWO_AREAS "[links]\nlink = a > b, up\n", "choose from: -y, +x"},
        {HEADER "[ladder l]\nbottom = 0,0,9\ntop = 0,0,0\nnormal = -x\n", "upside down"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Scene scene;
        Error error;
        if (scene_read(scratch_file("bad.ini", cases[i].text), &scene, &(Warnings){0}, &error))
            fail_test("read without complaint: %s", cases[i].text);
        assert_contains(error.text, cases[i].message);
        assert_contains(error.text, HINT);
    }
}

TEST(a_scene_may_have_comments_and_a_log_is_no_scene)
{
    const char *text = "[Scene] ; mine\nversion = \"1\"\n[area a]\nspan = 0..9, 0..9 # small\nz "
                       "=\xc2\xa0+7 ; high\n";
    assert_true(scene_sniff(scratch_file("typed.ini", text)));
    Scene scene = parse(text);
    assert_near(scene.mesh.mesh->bounds.max.z, 7, 0);
    scene_free(&scene);
    assert_false(scene_sniff(scratch_file("game.log", "[Scene] loaded\n[scene manager] 3 bots\n")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_gives_its_mesh_and_world),
        cmocka_unit_test(a_cut_out_scene_reads_back_the_same),
        cmocka_unit_test(a_mesh_alone_gives_floors_bridges_and_ladders),
        cmocka_unit_test(a_scene_is_a_mesh_file_and_a_world_file),
        cmocka_unit_test(named_files_are_found_beside_the_scene),
        cmocka_unit_test(mistakes_are_named_with_their_line),
        cmocka_unit_test(a_scene_may_have_comments_and_a_log_is_no_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
