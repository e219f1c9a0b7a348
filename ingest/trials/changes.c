#include "ingest/trials/changes.h"

#include "core/number.h"
#include "ingest/maps/scene/parts.h"
#include "navref/trial/trial.h"

#include <stdio.h>

static const float SMALLEST_OBSTACLE = 0.1f, LARGEST_OBSTACLE = 100000; // u

const char *const CHANGE_EVENTS[NAV_CHANGE_KIND_COUNT] = {
    [NAV_CHANGE_OBSTACLE] = "obstacle",
    [NAV_CHANGE_OBSTACLE_GONE] = "obstacle_gone",
    [NAV_CHANGE_LINK_ON] = "link_on",
    [NAV_CHANGE_LINK_OFF] = "link_off",
};

static const SceneWord MODES[] = {{"carve", NAV_OBSTACLE_CARVES},
                                  {"stationary", NAV_OBSTACLE_CARVES_WHEN_STILL},
                                  {"steer", NAV_OBSTACLE_STEERED_AROUND},
                                  {0}};

const char *obstacle_mode_name(NavObstacleMode mode)
{
    return MODES[mode].word;
}

static NavVec size_in(const Frame *frame, NavVec game)
{
    NavVec size = nav_scale(frame_direction_in(frame, game), frame_length_in(frame, 1));
    NavVec sign = frame_direction_in(frame, (NavVec){1, 1, 1});
    return (NavVec){size.x * sign.x, size.y * sign.y, size.z * sign.z};
}

// A box's three sizes along the game's axes, or a cylinder's radius and height.
static bool give_size(NavObstacle *obstacle, const Frame *frame, const float *values)
{
    float across = 2 * frame_length_in(frame, values[0]);
    NavVec size = obstacle->size = obstacle->round
                                       ? (NavVec){across, across, frame_length_in(frame, values[1])}
                                       : size_in(frame, (NavVec){values[0], values[1], values[2]});
    return nav_min(size.x, nav_min(size.y, size.z)) >= SMALLEST_OBSTACLE &&
           nav_max(size.x, nav_max(size.y, size.z)) <= LARGEST_OBSTACLE;
}

static bool read_shape(const Frame *frame, const IniSection *section, NavObstacle *obstacle,
                       Error *error)
{
    const IniEntry *box = ini_find(section, "box"), *cylinder = ini_find(section, "cylinder");
    const IniEntry *shape = box ? box : cylinder, *mode = ini_find(section, "mode");
    float values[3] = {0};
    uint32_t chosen = NAV_OBSTACLE_CARVES;
    if (!shape || (box && cylinder))
        return FAIL_AT(error, section->path, section->line,
                       "an obstacle has one shape" HINT
                       "give it box = X, Y, Z or cylinder = RADIUS, HEIGHT");
    if (!scene_numbers(section, shape, values, box ? 3 : 2, error) ||
        !scene_number(section, "turn", -360, 360, &obstacle->yaw, error) ||
        (mode && !scene_word(section, mode, slice_of(mode->value), MODES, &chosen, error)))
        return false;
    obstacle->round = !box;
    obstacle->mode = chosen;
    return give_size(obstacle, frame, values) ||
           FAIL_AT(error, section->path, shape->line,
                   "this obstacle is too small or too large" HINT "give sizes from %.2g to %g",
                   frame_length_out(frame, SMALLEST_OBSTACLE),
                   frame_length_out(frame, LARGEST_OBSTACLE));
}

// A time, and `count` more numbers after it.
static bool read_timed(const IniSection *section, const IniEntry *entry, float *values,
                       size_t count, Error *error)
{
    return scene_numbers(section, entry, values, count + 1, error) &&
           ((values[0] >= 0 && values[0] <= NAV_LONGEST_TRIAL) ||
            FAIL_AT(error, section->path, entry->line,
                    "%g s is not within a trial" HINT "give a time from 0 to %g", values[0],
                    NAV_LONGEST_TRIAL));
}

static bool read_obstacle(LevelChanges *changes, const Scene *scene, const IniSection *section,
                          NavChange change, Error *error)
{
    static const char *const KEYS[] = {"at",      "box",   "cylinder", "turn", "mode",
                                       "seconds", "move+", "until",    NULL};
    const Frame *frame = &scene->mesh.frame;
    if (!ini_check_keys(section, KEYS, error) ||
        !read_shape(frame, section, &change.obstacle, error) ||
        !scene_position(frame, section, "at", &change.obstacle.base, error) ||
        !scene_number(section, "seconds", 0, NAV_LONGEST_TRIAL, &change.seconds, error))
        return false;
    if (change.obstacle.mode != NAV_OBSTACLE_STEERED_AROUND &&
        !scene->mesh.mesh->tiles->layer_count)
        return FAIL_AT(error, section->path, section->line,
                       "this mesh has finished tiles only, and so cannot be carved" HINT
                       "use a tile cache (a TSET, or a [bake]), or write mode = steer");
    ARRAY_PUSH(*changes, (ScriptedChange){change, EVERY_GROUP});
    ARRAY_EACH(const IniEntry, entry, section->entries) {
        bool moves = strcmp(entry->key, "move") == 0;
        float values[4] = {0};
        if (!moves && strcmp(entry->key, "until") != 0)
            continue;
        if (!read_timed(section, entry, values, moves ? 3 : 0, error))
            return false;
        change.seconds = values[0];
        change.kind = moves ? NAV_CHANGE_OBSTACLE : NAV_CHANGE_OBSTACLE_GONE;
        if (!scene_point(frame, section, entry, values + 1, &change.obstacle.base, error))
            return false;
        ARRAY_PUSH(*changes, (ScriptedChange){change, EVERY_GROUP});
    }
    return true;
}

static bool read_switch(LevelChanges *changes, const Scene *scene, const IniSection *section,
                        NavChange change, Error *error)
{
    const NavTileSet *set = scene->mesh.mesh->tiles;
    uint32_t link = 0;
    while (link < set->link_count && strcmp(set->links[link].name, change.name) != 0)
        link++;
    if (link == set->link_count)
        return FAIL_AT(error, section->path, section->line,
                       "the mesh has no link '%s'" HINT
                       "use the name of a [link], or a saved link's user id",
                       change.name);
    if (!ini_check_keys(section, (const char *const[]){"on+", "off+", NULL}, error))
        return false;
    ARRAY_EACH(const IniEntry, entry, section->entries) {
        if (!read_timed(section, entry, &change.seconds, 0, error))
            return false;
        change.kind = strcmp(entry->key, "on") == 0 ? NAV_CHANGE_LINK_ON : NAV_CHANGE_LINK_OFF;
        ARRAY_PUSH(*changes, (ScriptedChange){change, EVERY_GROUP});
    }
    return true;
}

static bool take_name(NavChange *change, Slice name)
{
    snprintf(change->name, sizeof change->name, "%.*s", (int)name.length,
             name.length ? name.start : "");
    return name.length && name.length < sizeof change->name;
}

bool changes_read(LevelChanges *changes, const Scene *scene, Error *error)
{
    Names obstacles = {0};
    bool ok = true;
    ARRAY_EACH(const IniSection, section, scene->ini.sections) {
        bool is_obstacle = section_is(section, "obstacle");
        uint32_t known = names_count(&obstacles);
        NavChange change = {0};
        if (!ok || (!is_obstacle && !section_is(section, "switch")))
            continue;
        if (!scene->mesh.mesh || !scene->mesh.mesh->tiles)
            ok = FAIL_AT(error, section->path, section->line,
                         "only a Detour mesh can have an [%s]" HINT
                         "add a [bake] section, or name such a mesh with mesh = FILE",
                         section->kind);
        else if (!take_name(&change, slice_of(section->name)) ||
                 (is_obstacle && (strchr(change.name, ' ') ||
                                  names_intern(&obstacles, slice_of(change.name)) != known)))
            ok = FAIL_AT(error, section->path, section->line,
                         "this [%s] needs a name of its own" HINT
                         "give it one word of up to %d bytes",
                         section->kind, NAV_NAME_BYTES - 1);
        else
            ok =
                (is_obstacle ? read_obstacle : read_switch)(changes, scene, section, change, error);
    }
    names_free(&obstacles);
    return ok;
}

static int by_seconds(const void *a, const void *b)
{
    return COMPARE(((const NavChange *)a)->seconds, ((const NavChange *)b)->seconds);
}

NavChange *changes_of_group(const LevelChanges *changes, size_t group, uint32_t *count)
{
    NavChange *chosen = mem_zeroed(changes->count, sizeof *chosen);
    *count = 0;
    ARRAY_EACH(const ScriptedChange, scripted, *changes) {
        if (scripted->group == group || scripted->group == EVERY_GROUP)
            chosen[(*count)++] = scripted->change;
    }
    array_sort(chosen, *count, sizeof *chosen, by_seconds);
    return chosen;
}

bool change_parse(Slice detail, const Frame *frame, NavChange *change)
{
    if (change->kind != NAV_CHANGE_OBSTACLE)
        return take_name(change, slice_trim(detail));
    NavObstacle *obstacle = &change->obstacle;
    bool named = take_name(change, slice_cut_word(&detail));
    Slice shape = slice_cut_word(&detail), word = slice_cut_word(&detail);
    float values[4] = {0};
    size_t count = 0;
    for (double value;
         count < COUNT_OF(values) && number_parse(word, &value) && fabs(value) <= LARGEST_OBSTACLE;
         word = slice_cut_word(&detail))
        values[count++] = (float)value;
    for (const SceneWord *mode = MODES; mode->word; mode++) {
        if (slice_is(word, mode->word)) {
            obstacle->mode = mode->value;
            word = slice_cut_word(&detail);
        }
    }
    obstacle->round = slice_is(shape, "cylinder");
    obstacle->yaw = values[3];
    return named && !word.length &&
           (obstacle->round ? count == 2 : slice_is(shape, "box") && count >= 3) &&
           give_size(obstacle, frame, values);
}

void change_describe(const NavChange *change, const Frame *frame, Text *detail)
{
    const NavObstacle *obstacle = &change->obstacle;
    text_add(detail, change->name);
    if (change->kind != NAV_CHANGE_OBSTACLE)
        return;
    NavVec size = frame_direction_out(frame, obstacle->size);
    if (obstacle->round)
        text_format(detail, " cylinder %g %g", frame_length_out(frame, obstacle->size.x) / 2,
                    frame_length_out(frame, obstacle->size.z));
    else
        text_format(detail, " box %g %g %g %g", frame_length_out(frame, fabsf(size.x)),
                    frame_length_out(frame, fabsf(size.y)), frame_length_out(frame, fabsf(size.z)),
                    obstacle->yaw);
    text_format(detail, " %s", obstacle_mode_name(obstacle->mode));
}
