#include "ingest/maps/scene/geometry.h"

#include "core/suggest.h"
#include "navref/box_tree.h"

typedef struct {
    const IniSection *section;
    uint8_t type; // or LEFT_OUT
    bool applies, reaches_children, matched;
} Modifier;

typedef struct {
    const SceneBake *bake;
    ARRAY(Modifier) modifiers;
    Names seen; // of parts and their ancestors, for suggestions
} Geometry;

static bool read_modifier(Geometry *geometry, const IniSection *section)
{
    static const char *const KEYS[] = {"ignore", "area", "children", "agents", NULL};
    const SceneBake *bake = geometry->bake;
    Modifier modifier = {section, bake->usual_type, .reaches_children = true};
    bool ignore = false;
    if (!ini_check_keys(section, KEYS, bake->error) ||
        !ini_switch(section, "ignore", &ignore, bake->error) ||
        !ini_switch(section, "children", &modifier.reaches_children, bake->error) ||
        !scene_bake_type(bake, section, &modifier.type) ||
        !scene_bake_applies(bake, section, &modifier.applies))
        return false;
    if (ignore)
        modifier.type = LEFT_OUT;
    ARRAY_PUSH(geometry->modifiers, modifier);
    return true;
}

// Offers `name` and then its ancestors, which end at its slashes. The first modifier found stays.
static void climb(Geometry *geometry, const char *name, bool is_own, const Modifier **found)
{
    for (Slice path = slice_of(name); path.length; is_own = false) {
        names_intern(&geometry->seen, path);
        ARRAY_EACH(Modifier, modifier, geometry->modifiers) {
            if (!slice_is(path, modifier->section->name))
                continue;
            modifier->matched = true;
            if (!*found && modifier->applies && (is_own || modifier->reaches_children))
                *found = modifier;
        }
        do
            path.length--;
        while (path.length && path.start[path.length] != '/');
    }
}

// A group is a child of its object.
static uint8_t type_of(Geometry *geometry, const char *object, const char *group)
{
    const Modifier *found = NULL;
    climb(geometry, group, true, &found);
    climb(geometry, object, !*group, &found);
    return found ? found->type : geometry->bake->usual_type;
}

static bool add_model(Geometry *geometry, const char *path)
{
    const SceneBake *bake = geometry->bake;
    ObjModel model;
    bool ok = bake_job_load_model(bake->job, path, &bake->scene->frame, &model, bake->error);
    uint8_t *types = mem_zeroed(model.parts.count, sizeof *types);
    for (size_t i = 0; i < model.parts.count; i++)
        types[i] = type_of(geometry, model.parts.items[i].object, model.parts.items[i].group);
    if (ok)
        bake_job_add_model(bake->job, &model, types);
    free(types);
    obj_model_free(&model);
    return ok;
}

static void add_triangle(BakeJob *job, NavVec a, NavVec b, NavVec c, uint8_t type)
{
    ARRAY_PUSH(job->triangles,
               (NavBakeTriangle){{scene_to_tiles(a), scene_to_tiles(b), scene_to_tiles(c)}, type});
}

// Recast sees only surfaces, and would find a floor inside a tall box.
static void fill_box(BakeJob *job, NavBox inner)
{
    NavBox box =
        nav_box_around((NavVec[]){scene_to_tiles(inner.min), scene_to_tiles(inner.max)}, 2);
    float height = job->settings.voxels.agent_height;
    if (box.max.y - box.min.y <= height)
        return;
    ARRAY_PUSH(
        job->volumes,
        (NavBakeVolume){{box.min, {box.max.x, 0, box.min.z}, box.max, {box.min.x, 0, box.max.z}},
                        4,
                        box.min.y,
                        box.max.y - height / 2,
                        NAV_AREA_TYPE_HOLE});
}

static void add_convex(BakeJob *job, const NavShapes *shapes, const NavShape *shape, uint8_t type)
{
    NavPlane planes[NAV_BOX_FACES + NAV_MOST_FACES];
    uint32_t count = nav_shape_faces(shapes, shape, planes);
    for (uint32_t face = 0; face < count; face++) {
        NavVec corners[NAV_MOST_FACE_CORNERS];
        uint32_t corner_count = nav_convex_face(planes, count, face, corners);
        for (uint32_t i = 2; i < corner_count; i++)
            add_triangle(job, corners[0], corners[i - 1], corners[i], type);
    }
    if (!shape->face_count)
        fill_box(job, shape->bounds);
}

// The world's triangles have two sides, so each is turned to face up.
static void add_shapes(Geometry *geometry, const NavWorld *world)
{
    const NavShapes *shapes = nav_world_shapes(world);
    BakeJob *job = geometry->bake->job;
    for (uint32_t i = 0; shapes && i < shapes->count; i++) {
        const NavShape *shape = &shapes->items[i];
        uint8_t type = type_of(geometry, world->parts[shape->part].name, "");
        if (type == LEFT_OUT || !(shape->contents & NAV_BLOCKS_BODY))
            continue;
        if (!shape->is_triangle) {
            add_convex(job, shapes, shape, type);
            continue;
        }
        const NavVec *corners = shapes->triangles[shape->triangle].corners;
        bool up = nav_polygon_normal(corners, 3).z >= 0;
        add_triangle(job, corners[0], corners[up ? 1 : 2], corners[up ? 2 : 1], type);
    }
}

// A model is read again, since the world keeps neither its winding nor its objects.
static bool add_model_and_solids(Geometry *geometry)
{
    const Scene *scene = geometry->bake->scene;
    NavWorldBuilder builder = {0};
    if (!add_model(geometry, scene->world.path) ||
        !scene_read_world(scene, &builder, geometry->bake->error)) {
        nav_world_abandon(&builder);
        return false;
    }
    NavWorld *solids = nav_world_finish(&builder);
    if (!solids)
        mem_exhausted();
    add_shapes(geometry, solids);
    nav_world_free(solids);
    return true;
}

static bool refuse_unmatched(const Geometry *geometry, const IniSection *section)
{
    Suggestion suggestion = {.typed = section->name};
    for (uint32_t i = 0; i < names_count(&geometry->seen); i++)
        suggest_offer(&suggestion, names_text(&geometry->seen, i));
    error_set_at(geometry->bake->error, section->path, section->line,
                 "there is no object, group or solid '%.60s' to modify" HINT "%s", section->name,
                 names_count(&geometry->seen) ? suggest_advice(&suggestion)
                                              : "export the model with its objects' names");
    suggest_free(&suggestion);
    return false;
}

bool scene_bake_geometry(const SceneBake *bake)
{
    const Scene *scene = bake->scene;
    if (!scene->world.world)
        return FAIL(bake->error,
                    "%s: this scene has nothing to bake" HINT
                    "add [solid] sections, or world = FILE",
                    scene->ini.path);
    Geometry geometry = {.bake = bake};
    bool ok = true;
    ARRAY_EACH(const IniSection, section, scene->ini.sections)
        if (ok && section_is(section, "modifier"))
            ok = read_modifier(&geometry, section);
    strings_add(&bake->job->inputs, scene->world.path);
    if (ok && strcmp(scene->world.format, "obj") == 0)
        ok = add_model_and_solids(&geometry);
    else if (ok)
        add_shapes(&geometry, scene->world.world);
    ARRAY_EACH(const Modifier, modifier, geometry.modifiers)
        if (ok && !modifier->matched)
            ok = refuse_unmatched(&geometry, modifier->section);
    ARRAY_FREE(geometry.modifiers);
    names_free(&geometry.seen);
    return ok;
}
