// Finds each prop's model, in the map's pak lump and then among the game's files, and places it.
#include "core/files.h"
#include "ingest/maps/source/game_files.h"
#include "ingest/maps/source/model.h"
#include "ingest/maps/source/pak_lump.h"
#include "ingest/maps/source/props.h"

enum { MOST_PLACED_TRIANGLES = 1 << 22, BOX_CORNERS = 8 };
enum { BY_SIZE = 0, ON_CLIENTS = 3 }; // values of "physicsmode"

static const float SMALLEST_VOLUME = 15 * 15 * 15; // cubic u, of a prop that is more than clutter
static const float THINNEST_PIECE = 0.1f;          // u; a thinner one is a flat sheet
static const float SAME_FACE = 1e-4f;              // in length of the difference of two normals

typedef struct {
    bool has_mdl, has_phy, damaged;
    bool listed; // among those that leave a prop without a shape
    Mdl mdl;
    Phy phy;
} Model;

typedef struct {
    const MapInput *input;
    PackedFiles packed;
    Names keys;
    ARRAY(Model) models; // by the key's id
} Models;

static void warn_unread(const MapInput *input, const char *code, const Error *error)
{
    Slice hint = slice_of(error->text), what = slice_cut(&hint, '\n');
    slice_skip(&hint, &HINT[1]);
    warn(input->warnings, code, "%.*s, so bots pass through its props; %.*s", (int)what.length,
         what.start, (int)hint.length, hint.start);
}

static void load_file(const Models *models, const char *key, Model *model)
{
    Error error;
    Text loose = {0};
    uint32_t id = names_find(&models->packed.keys, slice_of(key));
    const Text *contents = id == NO_NAME ? &loose : &models->packed.contents.items[id];
    char *path = id == NO_NAME ? NULL : path_join(models->input->path, key);
    bool ok = path || game_files_read(key, &loose, &path, &error);
    MapInput input = {path, {contents->bytes, contents->length}, .error = &error};
    if (ok && path && slice_ends_with(slice_of(key), ".phy"))
        ok = model->has_phy = phy_read(&input, &model->phy);
    else if (ok && path)
        ok = model->has_mdl = mdl_read(&input, &model->mdl);
    if (!ok)
        warn_unread(models->input, "model_unread", &error);
    model->damaged |= !ok;
    text_free(&loose);
    free(path);
}

static Model *model_of(Models *models, const Prop *prop)
{
    uint32_t id = names_intern(&models->keys, slice_of(prop->model));
    if (id == models->models.count) {
        Model model = {0};
        if (slice_ends_with(slice_of(prop->model), ".mdl")) {
            char *phy =
                mem_format("%.*s.phy", (int)(strlen(prop->model) - strlen(".mdl")), prop->model);
            load_file(models, prop->model, &model);
            load_file(models, phy, &model);
            free(phy);
        }
        ARRAY_PUSH(models->models, model);
    }
    return &models->models.items[id];
}

static bool game_removes(const Prop *prop, const Mdl *mdl)
{
    NavVec size = nav_scale(nav_sub(mdl->hull.max, mdl->hull.min), prop->scale);
    double mode = mdl->physics_mode != 0 ? mdl->physics_mode : prop->physics_mode;
    if (prop->demand == PROP_NOT_SMALL)
        return mode == ON_CLIENTS ||
               (mode == BY_SIZE && size.x * size.y * size.z < SMALLEST_VOLUME);
    return prop->demand == (mdl->has_prop_data ? PROP_NO_DATA : PROP_WITH_DATA);
}

static NavVec placed(const Prop *prop, NavVec point)
{
    point = nav_scale(point, prop->scale);
    return nav_add(prop->origin,
                   prop->shape == PROP_SHAPE_BOX ? point : vbsp_turned(point, prop->angles));
}

static NavBox placed_box(const Prop *prop, NavBox box)
{
    NavVec corners[BOX_CORNERS];
    for (int i = 0; i < BOX_CORNERS; i++)
        corners[i] =
            placed(prop, (NavVec){i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y,
                                  i & 4 ? box.max.z : box.min.z});
    return nav_box_around(corners, BOX_CORNERS);
}

// The distinct planes of a piece, in the model's frame; 0 for a flat piece, or one with too many.
static uint32_t faces_of(const NavTriangle *triangles, size_t count, NavPlane faces[NAV_MOST_FACES])
{
    uint32_t face_count = 0;
    for (const NavTriangle *triangle = triangles; triangle < triangles + count; triangle++) {
        NavVec normal = triangle->normal;
        uint32_t same = 0;
        while (same < face_count && nav_distance(faces[same].normal, normal) > SAME_FACE)
            same++;
        if (same < face_count || nav_length(normal) == 0)
            continue;
        // Pieces are only nearly convex, so a plane goes through the farthest corner.
        float low = INFINITY, high = -INFINITY;
        for (size_t i = 0; i < 3 * count; i++) {
            float height = nav_dot(normal, triangles[i / 3].corners[i % 3]);
            low = nav_min(low, height);
            high = nav_max(high, height);
        }
        if (face_count == NAV_MOST_FACES || high - low < THINNEST_PIECE)
            return 0;
        faces[face_count++] = (NavPlane){normal, high};
    }
    return face_count;
}

// What will not do as a convex solid still stops bodies as a skin of triangles.
static void add_piece(NavWorldBuilder *builder, const Prop *prop, const NavTriangle *triangles,
                      size_t count)
{
    NavPlane faces[NAV_MOST_FACES];
    uint32_t face_count = faces_of(triangles, count, faces);
    for (NavPlane *face = faces; face < faces + face_count; face++) {
        face->normal = vbsp_turned(face->normal, prop->angles);
        face->distance = face->distance * prop->scale + nav_dot(face->normal, prop->origin);
    }
    if (face_count && nav_world_add_convex(builder, faces, face_count))
        return;
    for (size_t i = 0; i < count; i++) {
        const NavVec *corners = triangles[i].corners;
        nav_world_add_triangle(builder, placed(prop, corners[0]), placed(prop, corners[1]),
                               placed(prop, corners[2]));
    }
}

static void add_shape(NavWorldBuilder *builder, const Prop *prop, const Model *model, NavBox bounds)
{
    bool breaks = prop->kind == NAV_FIXTURE && prop->takes_damage && model->mdl.health > 0;
    nav_world_begin_part(builder, prop->name, breaks ? NAV_BREAKABLE : prop->kind);
    if (prop->shape != PROP_SHAPE_PHY) {
        nav_world_add_box(builder, bounds);
        return;
    }
    ARRAY_EACH(const PhyPiece, piece, model->phy.pieces)
        add_piece(builder, prop, &model->phy.triangles.items[piece->first], piece->count);
}

static void add_prop(NavWorldBuilder *builder, const Prop *prop, Model *model, PropCounts *counts)
{
    if (model->has_mdl && game_removes(prop, &model->mdl))
        return;
    counts->solid++;
    bool by_phy = prop->shape == PROP_SHAPE_PHY;
    // A model that was made without a .phy stops nobody in the game either.
    if (by_phy && model->has_mdl && !model->has_phy && !model->damaged)
        return;
    NavBox bounds = placed_box(prop, by_phy ? model->phy.bounds : model->mdl.hull);
    if ((by_phy ? model->phy.solids == 1 : model->has_mdl) && position_fits(bounds.min) &&
        position_fits(bounds.max)) {
        add_shape(builder, prop, model, bounds);
        counts->with_shape++;
        return;
    }
    nav_world_add_marker(builder, prop->name, NAV_PROP, (NavBox){prop->origin, prop->origin});
    counts->unknown++;
    if (!model->listed)
        strings_add(&counts->unknown_models, prop->model);
    model->listed = true;
}

static void load_models(Vbsp *map, const Props *props, Models *models)
{
    Error error;
    if (props->count && !pak_lump_unpack(map, game_file_is_model, &models->packed, &error))
        warn_unread(map->input, "pak_unread", &error);
    size_t triangles = 0;
    for (size_t i = 0; i < props->count && !map->failed; i++) {
        triangles += model_of(models, &props->items[i])->phy.triangles.count;
        if (triangles <= MOST_PLACED_TRIANGLES)
            continue;
        map->failed = true;
        error_set(map->input->error,
                  "%s: its props have over %d triangles, the limit for a map" HINT
                  "give %.200s and its like a simpler collision mesh",
                  map->input->path, MOST_PLACED_TRIANGLES, props->items[i].model);
    }
}

PropCounts vbsp_add_props(Vbsp *map, NavWorldBuilder *builder)
{
    Props props = vbsp_list_props(map);
    Models models = {.input = map->input};
    PropCounts counts = {0};
    load_models(map, &props, &models);
    for (size_t i = 0; i < props.count && !map->failed; i++)
        add_prop(builder, &props.items[i], model_of(&models, &props.items[i]), &counts);
    ARRAY_EACH(Model, model, models.models)
        phy_free(&model->phy);
    ARRAY_FREE(models.models);
    names_free(&models.keys);
    packed_files_free(&models.packed);
    props_free(&props);
    return counts;
}
