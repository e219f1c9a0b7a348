#include "ingest/trials/changes.h"

#include "ingest/maps/scene/sections.h"

static bool is_of_obstacle(const NavChange *change, const char *name)
{
    return change->kind <= NAV_CHANGE_OBSTACLE_GONE && strcmp(change->name, name) == 0;
}

static bool only_moves(const NavObstacle *was, const NavChange *change)
{
    const NavObstacle *is = &change->obstacle;
    return change->kind == NAV_CHANGE_OBSTACLE && nav_distance(was->size, is->size) == 0 &&
           was->yaw == is->yaw && was->round == is->round && was->mode == is->mode;
}

// One section lasts until the obstacle goes or changes its shape. Marks the moves that it covers.
static void write_obstacle(const NavChange *changes, uint32_t count, uint32_t first, bool *written,
                           const Frame *frame, Text *text)
{
    const NavChange *change = &changes[first];
    const NavObstacle *obstacle = &change->obstacle;
    bool returns = false;
    for (uint32_t i = 0; i < first; i++)
        returns |= is_of_obstacle(&changes[i], change->name);
    if (returns)
        text_format(text, "\n[obstacle %.20s_%u]\n", change->name, first + 1);
    else
        text_format(text, "\n[obstacle %s]\n", change->name);
    text_format(text, "seconds = %.9g\nturn = %.9g\nmode = %s\n", nav_max(change->seconds, 0),
                obstacle->yaw, obstacle_mode_name(obstacle->mode));
    scene_add_point(text, "at", frame, obstacle->base);
    NavVec size =
        nav_scale(frame_direction_out(frame, obstacle->size), (float)frame_length_out(frame, 1));
    if (obstacle->round)
        text_format(text, "cylinder = %.9g, %.9g\n", frame_length_out(frame, obstacle->size.x / 2),
                    frame_length_out(frame, obstacle->size.z));
    else
        text_format(text, "box = %.9g, %.9g, %.9g\n", fabsf(size.x), fabsf(size.y), fabsf(size.z));
    for (uint32_t i = first + 1; i < count; i++) {
        if (!is_of_obstacle(&changes[i], change->name))
            continue;
        if (!only_moves(obstacle, &changes[i])) {
            text_format(text, "until = %.9g\n", nav_max(changes[i].seconds, 0));
            return;
        }
        NavVec to = frame_out(frame, changes[i].obstacle.base);
        scene_add_values(text, "move", (float[]){nav_max(changes[i].seconds, 0), to.x, to.y, to.z},
                         4, false);
        written[i] = true;
    }
}

bool changes_write(const LevelChanges *changes, size_t group_count, const Frame *frame, Text *text)
{
    ARRAY_EACH(const ScriptedChange, scripted, *changes)
        if (scripted->group != EVERY_GROUP && group_count > 1)
            return false;
    uint32_t count;
    NavChange *ordered = changes_of_group(changes, 0, &count);
    bool *written = mem_zeroed(count, sizeof *written);
    for (uint32_t i = 0; i < count; i++) {
        const NavChange *change = &ordered[i];
        if (change->kind == NAV_CHANGE_OBSTACLE && !written[i])
            write_obstacle(ordered, count, i, written, frame, text);
        else if (change->kind > NAV_CHANGE_OBSTACLE_GONE)
            text_format(text, "\n[switch %s]\n%s = %.9g\n", change->name,
                        change->kind == NAV_CHANGE_LINK_ON ? "on" : "off",
                        nav_max(change->seconds, 0));
    }
    free(written);
    free(ordered);
    return true;
}
