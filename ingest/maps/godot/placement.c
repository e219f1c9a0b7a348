#include "ingest/maps/godot/placement.h"

#include "core/number.h"

const GodotTransform GODOT_UNMOVED = {.rows = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

// A node without a place of its own hands none down from its ancestors. In 2D and in Godot 3 no
// rule tells those by name, so these are the usual ones.
static const char *const PLACELESS_TYPES[] = {"Node",
                                              "WorldEnvironment",
                                              "Viewport",
                                              "SubViewport",
                                              "CanvasLayer",
                                              "NavigationAgent3D",
                                              "NavigationAgent2D",
                                              "Timer",
                                              "AnimationPlayer",
                                              "AnimationTree",
                                              "AudioStreamPlayer",
                                              "Window"};

// The kinds of Node3D whose names do not end so.
static const char *const ODD_3D_TYPES[] = {"GridMap",         "Decal",         "FogVolume",
                                           "ReflectionProbe", "VoxelGI",       "LightmapGI",
                                           "LightmapProbe",   "RootMotionView"};

// Godot takes these from a scene that someone typed, but itself saves only `transform`.
static const char *const TRANSFORM_PARTS[] = {
    "position", "translation", "rotation", "rotation_degrees", "quaternion", "basis", "scale"};

NavVec godot_moved(const GodotTransform *by, NavVec point)
{
    return nav_add(by->origin, (NavVec){nav_dot(by->rows[0], point), nav_dot(by->rows[1], point),
                                        nav_dot(by->rows[2], point)});
}

static GodotTransform combined(const GodotTransform *parent, const GodotTransform *child)
{
    GodotTransform both = {.origin = godot_moved(parent, child->origin)};
    for (int i = 0; i < 3; i++) {
        NavVec row = parent->rows[i];
        both.rows[i] = nav_along(nav_along(nav_scale(child->rows[0], row.x), child->rows[1], row.y),
                                 child->rows[2], row.z);
    }
    return both;
}

static bool refuse(GodotSetting setting, const char *fault)
{
    const GodotProperty *property = setting.property;
    return FAIL_AT(setting.file->input.error, setting.file->input.path, property->line,
                   "'%.*s' %s" HINT "open the scene in Godot, and save it again",
                   (int)property->name.length, property->name.start, fault);
}

bool godot_read_vectors(GodotSetting setting, NavVec *vectors, size_t count)
{
    if (!setting.property)
        return true;
    GodotVectors read = {0};
    bool ok = godot_parse_vectors(setting.property->value, &read) && read.count == count;
    if (ok)
        memcpy(vectors, read.items, count * sizeof *vectors);
    ARRAY_FREE(read);
    return ok || refuse(setting, "does not hold the numbers that it should");
}

static bool holds(GodotSetting setting, const char *type)
{
    Slice value = setting.property ? setting.property->value : (Slice){0};
    return slice_is(slice_cut(&value, '('), type);
}

static bool read_local(const GodotNode *node, GodotTransform *local)
{
    for (size_t i = 0; i < COUNT_OF(TRANSFORM_PARTS); i++) {
        GodotSetting part = godot_setting(node, TRANSFORM_PARTS[i]);
        if (holds(part, "Vector3") || holds(part, "Quaternion") || holds(part, "Basis"))
            return refuse(part, "moves a node, and snag reads only 'transform'");
    }
    *local = GODOT_UNMOVED;
    GodotSetting own = godot_setting(node, "transform");
    if (!own.property || holds(own, "Transform2D"))
        return true;
    NavVec vectors[4] = {0};
    bool ok = godot_read_vectors(own, vectors, COUNT_OF(vectors));
    *local = (GodotTransform){{vectors[0], vectors[1], vectors[2]}, vectors[3]};
    return ok;
}

static bool read_angle(GodotSetting setting, double *radians)
{
    return !setting.property || number_parse(setting.property->value, radians) ||
           refuse(setting, "is not an angle");
}

// A 2D node is saved in parts.
static bool read_flat_local(const GodotNode *node, GodotTransform *local)
{
    NavVec position = {0}, scale = {1, 1, 0};
    double turn = 0, skew = 0;
    bool ok = godot_read_vectors(godot_setting(node, "position"), &position, 1) &&
              godot_read_vectors(godot_setting(node, "scale"), &scale, 1) &&
              read_angle(godot_setting(node, "rotation"), &turn) &&
              read_angle(godot_setting(node, "skew"), &skew);
    *local = (GodotTransform){{{(float)cos(turn) * scale.x, (float)-sin(turn + skew) * scale.y, 0},
                               {(float)sin(turn) * scale.x, (float)cos(turn + skew) * scale.y, 0}},
                              {position.x, position.y, 0}};
    return ok;
}

// An instance of a model has no type, and is a Node3D.
static bool may_be_3d(const GodotNode *node)
{
    GodotSource source = node->sources.items[0];
    Slice type = godot_attribute(source.section, "type");
    for (size_t i = 0; i < COUNT_OF(ODD_3D_TYPES); i++)
        if (slice_is(type, ODD_3D_TYPES[i]))
            return true;
    return type.length < 2 || slice_ends_with(type, "3D") ||
           holds(godot_setting(node, "transform"), "Transform3D") ||
           godot_is_version_3(source.file);
}

static bool ignores_ancestors(const GodotNode *node, bool flat)
{
    if (!flat && !may_be_3d(node))
        return true;
    for (size_t i = 0; i < COUNT_OF(PLACELESS_TYPES); i++)
        if (godot_type_is(node, PLACELESS_TYPES[i]))
            return true;
    return node->parent == NO_NAME || godot_setting_is(node, "top_level", "true");
}

bool godot_place(const GodotTree *tree, const GodotNode *node, bool flat, GodotTransform *placement)
{
    *placement = GODOT_UNMOVED;
    for (GodotTransform local; (flat ? read_flat_local : read_local)(node, &local);
         node = &tree->nodes.items[node->parent]) {
        *placement = combined(&local, placement);
        if (ignores_ancestors(node, flat))
            return true;
    }
    return false;
}
