// Rewrites the lists of what each area sees. A bot sees nobody in an area that its own does not
// list or inherit from its parent, so a new area sees, and is seen, as its model is.
#include "ingest/maps/map_input.h"
#include "ingest/maps/source/nav_writer.h"

enum { HIDDEN = 0, WHOLLY_VISIBLE = 2 };

typedef struct {
    uint32_t key; // an area, as the lists name it
    uint8_t how;
} Sight;

typedef ARRAY(Sight) Sights;

// Left 4 Dead 2 lists an area by its place in the file; the others, by its id. A parent is an id.
static uint32_t key_of(const Writer *writer, const NavMesh *mesh, uint32_t area)
{
    return writer->layout.subversion == LEFT_4_DEAD ? area : mesh->areas[area].id;
}

// NAV_NONE for an area that is deleted.
static uint32_t key_now(const Writer *writer, uint32_t key)
{
    if (writer->layout.subversion == LEFT_4_DEAD && key < writer->before->area_count)
        return writer->edited->kept_areas[key];
    return ids_hold(&writer->gone_areas, key) ? NAV_NONE : key;
}

static bool is_model_of(const Writer *writer, uint32_t key, uint32_t new_area)
{
    return key == key_of(writer, writer->before, writer->edited->areas[new_area].model);
}

// Adds an original area's entries, but for areas that `sights` names already. Gives its parent.
static uint32_t read_sights(const Writer *writer, uint32_t area, Sights *sights)
{
    Ids known = {0};
    ARRAY_EACH(const Sight, sight, *sights)
        ARRAY_PUSH(known, sight->key);
    ids_sort(&known);
    Cursor cursor = cursor_over(writer->layout.areas.items[area].parts[PART_VISIBILITY]);
    for (uint32_t left = cursor_u32(&cursor); left--;) {
        Sight sight = {.key = cursor_u32(&cursor)};
        sight.how = cursor_u8(&cursor);
        if (!ids_hold(&known, sight.key))
            ARRAY_PUSH(*sights, sight);
    }
    ARRAY_FREE(known);
    return cursor_u32(&cursor);
}

// An area and the new ones modelled on it see each other, whatever it said of itself.
static void see_own_copies(const Writer *writer, uint32_t key, Sights *sights)
{
    bool is_copied = false;
    for (uint32_t i = writer->first_new; i < writer->after->area_count; i++)
        is_copied |= is_model_of(writer, key, i);
    if (!is_copied)
        return;
    ARRAY_EACH(Sight, sight, *sights) {
        if (sight->key == key) {
            sight->how = sight->how == HIDDEN ? WHOLLY_VISIBLE : sight->how;
            return;
        }
    }
    ARRAY_PUSH(*sights, (Sight){key, WHOLLY_VISIBLE});
}

static void put_sight(Text *out, uint32_t key, uint8_t how)
{
    put_u32(out, key);
    put_unsigned(out, how, 1);
}

void put_visibility(const Writer *writer, uint32_t model)
{
    Sights sights = {0};
    uint32_t parent = read_sights(writer, model, &sights);
    bool orphaned = parent && ids_hold(&writer->gone_areas, parent);
    if (orphaned)
        read_sights(writer, nav_mesh_find_area(writer->before, parent), &sights);
    see_own_copies(writer, key_of(writer, writer->before, model), &sights);
    Text entries = {0};
    ARRAY_EACH(const Sight, sight, sights) {
        if (orphaned && sight->how == HIDDEN)
            continue;
        uint32_t key = key_now(writer, sight->key);
        if (key != NAV_NONE)
            put_sight(&entries, key, sight->how);
        for (uint32_t i = writer->first_new; i < writer->after->area_count; i++)
            if (is_model_of(writer, sight->key, i))
                put_sight(&entries, key_of(writer, writer->after, i), sight->how);
    }
    put_counted(writer->out, entries.length / VISIBLE_AREA_BYTES, sizeof(uint32_t), &entries);
    put_u32(writer->out, orphaned ? 0 : parent);
    ARRAY_FREE(sights);
}
