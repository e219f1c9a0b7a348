// Source and GoldSrc .nav files. Records carry no length, so every field must be stepped over.
#include "core/sort.h"
#include "ingest/maps/source/nav_layout.h"
#include "navref/mesh/rectangle.h"

typedef struct {
    uint32_t number;
    const char *suffix, *agent;
} Subversion;

static const Subversion SUBVERSIONS[] = {
    {PLAIN, "", NULL},
    {COUNTER_STRIKE, " (Counter-Strike)", "css"},
    {TEAM_FORTRESS, " (Team Fortress 2)", "tf2"},
    {LEFT_4_DEAD, " (Left 4 Dead 2)", NULL},
};

enum { LEAST_AREA_BYTES = 59, LADDER_BYTES = 60 };

// An area's mention of another area or of a ladder, which may come later in the file.
typedef struct {
    uint32_t area, id;
    NavSide side; // of a link
    bool up;      // of a ladder
} Mention;

typedef ARRAY(Keyed) Numbering; // ids, with their indices

typedef struct {
    const MapInput *input;
    NavMeshBuilder *builder;
    Cursor cursor;
    uint32_t version, subversion;
    ARRAY(Mention) links, listed_ladders;
    Numbering areas, ladders;
    NavLayout layout;
    size_t part_start;
} Reader;

// The bytes read since the last call.
static Slice end_part(Reader *reader)
{
    size_t start = reader->part_start;
    reader->part_start = reader->cursor.at;
    return (Slice){(const char *)reader->cursor.data + start, reader->cursor.at - start};
}

static void end_area_part(Reader *reader, AreaPart part)
{
    ARRAY_LAST(reader->layout.areas).parts[part] = end_part(reader);
}

static bool ends_early(const Reader *reader, const char *where)
{
    return FAIL(reader->input->error,
                "%s: byte %zu: %s runs past the end of the file, which is cut short or "
                "damaged" SAVE_AGAIN,
                reader->input->path, reader->cursor.at, where);
}

static bool check_record(const Reader *reader, const char *kind, uint32_t index, uint32_t count,
                         size_t start, bool sound)
{
    if (sound && !reader->cursor.failed)
        return true;
    return FAIL(reader->input->error, "%s: byte %zu: %s %u of %u %s" SAVE_AGAIN,
                reader->input->path, start, kind, index + 1, count,
                reader->cursor.failed
                    ? "runs past the end of the file, which is cut short or damaged"
                    : "has a place or shape that no map could hold, so the file is damaged");
}

static bool read_count(Reader *reader, const char *kind, size_t least_bytes, uint32_t *count)
{
    *count = cursor_u32(&reader->cursor);
    end_part(reader);
    if (reader->cursor.failed)
        return ends_early(reader, "a count");
    size_t left = cursor_left(&reader->cursor);
    return *count <= left / least_bytes ||
           FAIL(reader->input->error,
                "%s: byte %zu: the file claims %u %s%s, but only %zu bytes follow, so it is cut "
                "short or damaged" SAVE_AGAIN,
                reader->input->path, reader->cursor.at - 4, *count, kind, plural(*count), left);
}

// NULL for a subversion whose layout is not known.
static const Subversion *find_subversion(uint32_t number)
{
    for (size_t i = 0; i < COUNT_OF(SUBVERSIONS); i++)
        if (SUBVERSIONS[i].number == number)
            return &SUBVERSIONS[i];
    return NULL;
}

static bool read_version(Reader *reader, MeshFile *file)
{
    const char *path = reader->input->path;
    Error *error = reader->input->error;
    cursor_take(&reader->cursor, strlen(NAV_MAGIC));
    uint32_t version = reader->version = cursor_u32(&reader->cursor);
    if (version >= SINCE_SUBVERSION)
        reader->subversion = cursor_u32(&reader->cursor);
    if (reader->cursor.failed)
        return ends_early(reader, "the header");
    if (version >= SINCE_SOURCE_2)
        return FAIL(error,
                    "%s: this is a Source 2 mesh (version %u: CS2, Deadlock, Half-Life: Alyx), "
                    "which snag does not read" HINT "leave it out; spots are found without a mesh",
                    path, version);
    if (version < OLDEST_VERSION || version > NEWEST_VERSION)
        return FAIL(error,
                    "%s: this mesh has version %u, and snag reads %d to %d" HINT
                    "load it in the game and save it again with nav_save",
                    path, version, OLDEST_VERSION, NEWEST_VERSION);
    const Subversion *game = find_subversion(reader->subversion);
    if (!game)
        return FAIL(error,
                    "%s: this mesh has subversion %u%s, whose layout snag does not know" HINT
                    "leave it out; spots are found without a mesh",
                    path, reader->subversion,
                    reader->subversion == INSURGENCY ? " (Insurgency)" : "");
    file->game = version < SINCE_LADDERS ? GAME_GOLDSRC : GAME_SOURCE;
    file->format = version < SINCE_LADDERS ? "goldsrc-nav" : "source-nav";
    file->variant = version < SINCE_SUBVERSION
                        ? mem_format("version %u", version)
                        : mem_format("version %u.%u%s", version, reader->subversion, game->suffix);
    // The meshes from before subversions are Counter-Strike's.
    file->usual_agent = version < SINCE_SUBVERSION ? "css" : game->agent;
    return true;
}

static void skip_since(Reader *reader, uint32_t version, size_t bytes)
{
    if (reader->version >= version)
        cursor_take(&reader->cursor, bytes);
}

static bool skip_header(Reader *reader)
{
    Cursor *cursor = &reader->cursor;
    skip_since(reader, SINCE_MAP_SIZE, 4);
    reader->layout.analysed_flag = reader->version >= SINCE_ANALYSED_FLAG ? cursor->at : 0;
    skip_since(reader, SINCE_ANALYSED_FLAG, 1);
    for (unsigned places = reader->version >= SINCE_PLACES ? cursor_u16(cursor) : 0; places--;)
        cursor_take(cursor, cursor_u16(cursor));
    skip_since(reader, SINCE_UNNAMED_FLAG, 1);
    if (reader->subversion == LEFT_4_DEAD) {
        while (cursor_u8(cursor)) // the population's name
            continue;
        if (cursor_u16(cursor))
            return FAIL(reader->input->error,
                        "%s: byte %zu: this Left 4 Dead 2 mesh has header data whose layout snag "
                        "does not know" HINT "leave it out; spots are found without a mesh",
                        reader->input->path, cursor->at - 2);
    }
    reader->layout.header = end_part(reader);
    return !cursor->failed || ends_early(reader, "the header");
}

static void skip_tactics(Reader *reader)
{
    Cursor *cursor = &reader->cursor;
    cursor_take(cursor, (size_t)cursor_u8(cursor) * HIDING_SPOT_BYTES);
    end_area_part(reader, PART_HIDING_SPOTS);
    if (reader->version < SINCE_NO_APPROACHES)
        cursor_take(cursor, (size_t)cursor_u8(cursor) * APPROACH_BYTES);
    end_area_part(reader, PART_EARLY_APPROACHES);
    for (uint32_t paths = cursor_count(cursor, ENCOUNTER_ENDS_BYTES + 1); paths--;) {
        cursor_take(cursor, ENCOUNTER_ENDS_BYTES);
        cursor_take(cursor, (size_t)cursor_u8(cursor) * ENCOUNTER_SPOT_BYTES);
    }
    end_area_part(reader, PART_ENCOUNTERS);
    skip_since(reader, SINCE_PLACES, 2);
    end_area_part(reader, PART_PLACE);
}

static void skip_area_end(Reader *reader)
{
    Cursor *cursor = &reader->cursor;
    skip_since(reader, SINCE_OCCUPY_TIMES, 2 * sizeof(float));
    end_area_part(reader, PART_OCCUPY_TIMES);
    skip_since(reader, SINCE_LIGHT, 4 * sizeof(float));
    end_area_part(reader, PART_LIGHT);
    if (reader->subversion == LEFT_4_DEAD)
        cursor_take(cursor, sizeof(uint32_t) + sizeof(uint16_t));
    end_area_part(reader, PART_LEFT_4_DEAD);
    if (reader->version >= SINCE_VISIBILITY) {
        cursor_take(cursor, (size_t)cursor_count(cursor, VISIBLE_AREA_BYTES) * VISIBLE_AREA_BYTES);
        cursor_u32(cursor); // the area that it inherits visibility from
    }
    end_area_part(reader, PART_VISIBILITY);
    if (reader->subversion == COUNTER_STRIKE && reader->version >= SINCE_NO_APPROACHES)
        cursor_take(cursor, (size_t)cursor_u8(cursor) * APPROACH_BYTES);
    end_area_part(reader, PART_LATE_APPROACHES);
    if (reader->subversion == TEAM_FORTRESS)
        cursor_u32(cursor); // the game's own attributes
    end_area_part(reader, PART_TEAM_FORTRESS);
}

// A hand edit can drag a corner past its opposite; the surface stays the same when they swap.
static void add_area(Reader *reader, uint32_t id, NavBox stored, const float heights[4],
                     uint32_t attributes)
{
    float ordered[NAV_RECTANGLE_CORNERS];
    for (int corner = 0; corner < NAV_RECTANGLE_CORNERS; corner++) {
        int source = stored.min.x > stored.max.x ? corner ^ 1 : corner;
        ordered[corner] = heights[stored.min.y > stored.max.y ? NAV_SOUTH_WEST - source : source];
    }
    NavBox span = nav_box_union((NavBox){stored.min, stored.min}, (NavBox){stored.max, stored.max});
    uint32_t index = nav_mesh_add_rectangle(reader->builder, id, span, ordered, attributes);
    ARRAY_PUSH(reader->areas, (Keyed){id, index});
}

static bool read_area(Reader *reader, uint32_t index, uint32_t count)
{
    Cursor *cursor = &reader->cursor;
    size_t start = cursor->at;
    ARRAY_PUSH(reader->layout.areas, (AreaRecord){0});
    uint32_t id = cursor_u32(cursor);
    end_area_part(reader, PART_ID);
    uint32_t attributes = reader->version >= SINCE_32_ATTRIBUTES   ? cursor_u32(cursor)
                          : reader->version >= SINCE_16_ATTRIBUTES ? cursor_u16(cursor)
                                                                   : cursor_u8(cursor);
    end_area_part(reader, PART_ATTRIBUTES);
    NavVec north_west = cursor_vec(cursor), south_east = cursor_vec(cursor);
    float north_east = cursor_f32(cursor), south_west = cursor_f32(cursor);
    end_area_part(reader, PART_CORNERS);
    for (NavSide side = NAV_NORTH; side < NAV_NO_SIDE; side++) {
        for (uint32_t left = cursor_count(cursor, sizeof id); left--;)
            ARRAY_PUSH(reader->links, (Mention){index, cursor_u32(cursor), .side = side});
    }
    end_area_part(reader, PART_LINKS);
    skip_tactics(reader);
    for (int up = 1; up >= 0 && reader->version >= SINCE_LADDER_LISTS; up--) {
        for (uint32_t left = cursor_count(cursor, sizeof id); left--;)
            ARRAY_PUSH(reader->listed_ladders, (Mention){index, cursor_u32(cursor), .up = up});
    }
    end_area_part(reader, PART_LADDERS);
    skip_area_end(reader);

    bool sound = position_fits(north_west) && position_fits(south_east) &&
                 coordinate_fits(north_east) && coordinate_fits(south_west);
    if (!check_record(reader, "area", index, count, start, sound))
        return false;
    add_area(reader, id, (NavBox){north_west, south_east},
             (float[]){north_west.z, north_east, south_east.z, south_west}, attributes);
    return true;
}

// The first record with `id` in a sorted numbering, or NAV_NONE. Id 0 means none.
static uint32_t index_of(const Numbering *numbering, uint32_t id)
{
    size_t at = seek_key(numbering->items, 0, numbering->count, id);
    bool found = id && at < numbering->count && numbering->items[at].key == id;
    return found ? (uint32_t)numbering->items[at].value : NAV_NONE;
}

static void sort_numbering(const Reader *reader, Numbering *numbering, const char *kind)
{
    sort_by_key(numbering->items, numbering->count);
    for (size_t i = 1; i < numbering->count; i++) {
        if (numbering->items[i].key == numbering->items[i - 1].key) {
            warn(reader->input->warnings, "mesh_repeated_id",
                 "%s: more than one %s has id %u, and the first is taken as meant; run "
                 "nav_compress_id in the game and save the mesh again",
                 reader->input->path, kind, (uint32_t)numbering->items[i].key);
            return;
        }
    }
}

static bool read_areas(Reader *reader)
{
    uint32_t count;
    if (!read_count(reader, "area", LEAST_AREA_BYTES, &count))
        return false;
    if (!count)
        return FAIL(reader->input->error,
                    "%s: the mesh has no areas" HINT "make them in the game with nav_generate",
                    reader->input->path);
    for (uint32_t i = 0; i < count; i++) {
        if (!read_area(reader, i, count))
            return false;
    }
    sort_numbering(reader, &reader->areas, "area");
    return true;
}

// Before areas listed their ladders, a ladder's own slots said who may use it.
static void list_by_slots(Reader *reader, const NavLadder *ladder, uint32_t index)
{
    if (ladder->bottom_area != NAV_NONE)
        nav_mesh_list_ladder(reader->builder, (NavLadderListing){ladder->bottom_area, index, true});
    for (NavTop top = 0; top < NAV_TOP_COUNT; top++) {
        if (ladder->top_areas[top] != NAV_NONE)
            nav_mesh_list_ladder(reader->builder,
                                 (NavLadderListing){ladder->top_areas[top], index, false});
    }
}

static bool read_ladder(Reader *reader, uint32_t index, uint32_t count)
{
    Cursor *cursor = &reader->cursor;
    size_t start = cursor->at;
    NavLadder ladder = {.id = cursor_u32(cursor)};
    ladder.width = cursor_f32(cursor);
    ladder.top = cursor_vec(cursor);
    ladder.bottom = cursor_vec(cursor);
    ladder.length = cursor_f32(cursor);
    uint32_t facing = cursor_u32(cursor);
    if (reader->version == SINCE_LADDERS)
        cursor_u8(cursor);
    ARRAY_PUSH(reader->layout.ladders, end_part(reader));
    for (NavTop top = 0; top < NAV_TOP_COUNT; top++)
        ladder.top_areas[top] = index_of(&reader->areas, cursor_u32(cursor));
    ladder.bottom_area = index_of(&reader->areas, cursor_u32(cursor));
    end_part(reader);

    bool sound = position_fits(ladder.top) && position_fits(ladder.bottom) &&
                 coordinate_fits(ladder.width) && coordinate_fits(ladder.length) &&
                 facing < NAV_NO_SIDE;
    if (!check_record(reader, "ladder", index, count, start, sound))
        return false;
    ladder.normal = nav_side_direction(facing);
    ARRAY_PUSH(reader->ladders, (Keyed){ladder.id, nav_mesh_add_ladder(reader->builder, ladder)});
    if (reader->version < SINCE_LADDER_LISTS)
        list_by_slots(reader, &ladder, index);
    return true;
}

// GoldSrc stores no ladders, and leaves the tail of an earlier, longer save after its areas.
static bool read_ladders_and_end(Reader *reader)
{
    if (reader->version < SINCE_LADDERS)
        return true;
    uint32_t count;
    if (!read_count(reader, "ladder", LADDER_BYTES, &count))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        if (!read_ladder(reader, i, count))
            return false;
    }
    sort_numbering(reader, &reader->ladders, "ladder");
    if (reader->subversion == LEFT_4_DEAD && !cursor_take(&reader->cursor, sizeof(float)))
        return ends_early(reader, "the last field");
    if (cursor_left(&reader->cursor))
        warn(reader->input->warnings, "mesh_trailing_bytes",
             "%s: the mesh ends at byte %zu of %zu, and the rest is not read; if the game adds no "
             "data of its own, save the mesh again",
             reader->input->path, reader->cursor.at, reader->cursor.size);
    return true;
}

static bool resolve_mentions(Reader *reader)
{
    size_t missing = 0, mentions = reader->links.count + reader->listed_ladders.count;
    ARRAY_EACH(const Mention, link, reader->links) {
        uint32_t to = index_of(&reader->areas, link->id);
        missing += to == NAV_NONE;
        nav_mesh_join(reader->builder, link->area, to, link->side);
    }
    ARRAY_EACH(const Mention, listed, reader->listed_ladders) {
        uint32_t ladder = index_of(&reader->ladders, listed->id);
        missing += ladder == NAV_NONE;
        if (ladder != NAV_NONE)
            nav_mesh_list_ladder(reader->builder,
                                 (NavLadderListing){listed->area, ladder, listed->up});
    }
    if (missing > 1 && missing > mentions / 2)
        return FAIL(reader->input->error,
                    "%s: %zu of %zu links lead to nothing in the file, so it is damaged or has a "
                    "layout that snag does not know" SAVE_AGAIN,
                    reader->input->path, missing, mentions);
    if (missing)
        warn(reader->input->warnings, "mesh_missing_target",
             "%s: the file lacks the area or ladder that %zu link%s should lead to; load the mesh "
             "in the game and save it again",
             reader->input->path, missing, plural(missing));
    return true;
}

bool source_nav_parse(const MapInput *input, Slice bytes, NavMeshBuilder *builder, MeshFile *file,
                      NavLayout *layout)
{
    Reader reader = {.input = input, .builder = builder, .cursor = cursor_over(bytes)};
    bool ok = read_version(&reader, file) && skip_header(&reader) && read_areas(&reader) &&
              read_ladders_and_end(&reader) && resolve_mentions(&reader);
    *layout = reader.layout;
    layout->version = reader.version;
    layout->subversion = reader.subversion;
    layout->tail = (Slice){bytes.start + reader.part_start, bytes.length - reader.part_start};
    ARRAY_FREE(reader.links);
    ARRAY_FREE(reader.listed_ladders);
    ARRAY_FREE(reader.areas);
    ARRAY_FREE(reader.ladders);
    return ok;
}

NavLayout source_nav_layout(const MeshFile *file)
{
    Warnings repeated = {0};
    Error unused;
    MapInput input = {file->path, {file->bytes.bytes, file->bytes.length}, &repeated, &unused};
    NavMeshBuilder builder = {0};
    MeshFile again = {0};
    NavLayout layout;
    source_nav_parse(&input, input.bytes, &builder, &again, &layout);
    nav_mesh_abandon(&builder);
    mesh_file_free(&again);
    warnings_free(&repeated);
    return layout;
}

void nav_layout_free(NavLayout *layout)
{
    ARRAY_FREE(layout->areas);
    ARRAY_FREE(layout->ladders);
}
