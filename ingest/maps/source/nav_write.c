// Writes an edited .nav. Besides the mesh it holds hiding spots, encounter paths and visibility,
// which all name areas, and the game trusts every id in them.
#include "ingest/maps/source/nav_write.h"
#include "ingest/maps/source/nav_writer.h"
#include "navref/mesh/rectangle.h"

static const float SPOT_HEIGHT_SLACK = 18;    // u between a hiding spot and its area
static const float NEVER_OCCUPIED_TIME = 120; // s; Counter-Strike's value before analysis

static void put_float(Text *out, float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    put_u32(out, bits);
}

static Slice take(Cursor *cursor, size_t bytes)
{
    return (Slice){(const char *)cursor_take(cursor, bytes), bytes};
}

static uint32_t id_at(Slice record, size_t offset)
{
    Cursor cursor = cursor_over(record);
    cursor_take(&cursor, offset);
    return cursor_u32(&cursor);
}

static bool names_gone_area(const Writer *writer, Slice record, size_t offset)
{
    return ids_hold(&writer->gone_areas, id_at(record, offset));
}

static bool lies_on(const NavMesh *mesh, uint32_t area, NavVec point)
{
    return nav_rectangle_covers(mesh, area, point) &&
           fabsf(nav_rectangle_height(mesh, area, point) - point.z) <= SPOT_HEIGHT_SLACK;
}

// The area that now has a hiding spot of the original area `model`, or NAV_NONE.
static uint32_t spot_owner(const Writer *writer, uint32_t model, Slice spot)
{
    const EditedMesh *edited = writer->edited;
    Cursor cursor = cursor_over(spot);
    cursor_u32(&cursor);
    NavVec at = cursor_vec(&cursor);
    uint32_t kept = edited->kept_areas[model];
    if (kept != NAV_NONE && (!edited->areas[kept].reshaped || lies_on(writer->after, kept, at)))
        return kept;
    for (uint32_t i = writer->first_new; i < writer->after->area_count; i++)
        if (edited->areas[i].model == model && lies_on(writer->after, i, at))
            return i;
    return NAV_NONE;
}

static void open_writer(Writer *writer, const EditedMesh *edited, Text *out)
{
    *writer = (Writer){edited, edited->original->mesh, edited->file.mesh,
                       source_nav_layout(edited->original), .out = out};
    for (uint32_t i = 0; i < writer->before->area_count; i++) {
        if (edited->kept_areas[i] == NAV_NONE)
            ARRAY_PUSH(writer->gone_areas, writer->before->areas[i].id);
    }
    writer->first_new = writer->before->area_count - (uint32_t)writer->gone_areas.count;
    for (uint32_t i = 0; i < writer->before->area_count; i++) {
        Cursor spots = cursor_over(writer->layout.areas.items[i].parts[PART_HIDING_SPOTS]);
        for (unsigned left = cursor_u8(&spots); left--;) {
            Slice spot = take(&spots, HIDING_SPOT_BYTES);
            if (spot_owner(writer, i, spot) == NAV_NONE)
                ARRAY_PUSH(writer->gone_spots, id_at(spot, 0));
        }
    }
    ids_sort(&writer->gone_areas);
    ids_sort(&writer->gone_spots);
}

static void close_writer(Writer *writer)
{
    nav_layout_free(&writer->layout);
    ARRAY_FREE(writer->gone_areas);
    ARRAY_FREE(writer->gone_spots);
}

static size_t count_lost_spots(const EditedMesh *edited)
{
    Writer writer;
    open_writer(&writer, edited, NULL);
    size_t lost = writer.gone_spots.count;
    close_writer(&writer);
    return lost;
}

static void put_corners(const Writer *writer, const NavArea *area)
{
    const NavVec *corners = writer->after->corners + area->first_corner;
    NavVec low = corners[NAV_NORTH_WEST], high = corners[NAV_SOUTH_EAST];
    const float values[] = {low.x,
                            low.y,
                            low.z,
                            high.x,
                            high.y,
                            high.z,
                            corners[NAV_NORTH_EAST].z,
                            corners[NAV_SOUTH_WEST].z};
    for (size_t i = 0; i < COUNT_OF(values); i++)
        put_float(writer->out, values[i]);
}

static void put_links(const Writer *writer, const NavArea *area)
{
    const NavMesh *mesh = writer->after;
    for (NavSide side = NAV_NORTH; side < NAV_NO_SIDE; side++) {
        Text ids = {0};
        for (uint32_t i = area->first_link; i < area->first_link + area->link_count; i++)
            if (mesh->links[i].side == side)
                put_u32(&ids, mesh->areas[mesh->links[i].to].id);
        put_counted(writer->out, ids.length / sizeof(uint32_t), sizeof(uint32_t), &ids);
    }
}

static void put_ladder_list(const Writer *writer, uint32_t first, uint32_t count)
{
    put_u32(writer->out, count);
    for (uint32_t i = first; i < first + count; i++)
        put_u32(writer->out, writer->after->ladders[writer->after->ladder_lists[i]].id);
}

static void put_hiding_spots(const Writer *writer, uint32_t area, Cursor old)
{
    Text spots = {0};
    for (unsigned left = cursor_u8(&old); left--;) {
        Slice spot = take(&old, HIDING_SPOT_BYTES);
        if (spot_owner(writer, writer->edited->areas[area].model, spot) == area)
            text_add_slice(&spots, spot);
    }
    put_counted(writer->out, spots.length / HIDING_SPOT_BYTES, 1, &spots);
}

static void put_approaches(const Writer *writer, Cursor old)
{
    enum { HERE = 0, PREVIOUS = 4, NEXT = 9 }; // the offsets of a record's areas
    Text records = {0};
    for (unsigned left = cursor_u8(&old); left--;) {
        Slice record = take(&old, APPROACH_BYTES);
        if (!names_gone_area(writer, record, HERE) && !names_gone_area(writer, record, PREVIOUS) &&
            !names_gone_area(writer, record, NEXT))
            text_add_slice(&records, record);
    }
    put_counted(writer->out, records.length / APPROACH_BYTES, 1, &records);
}

static void put_encounters(const Writer *writer, Cursor old)
{
    enum { FROM = 0, TO = 5 }; // the offsets of a path's areas
    Text paths = {0};
    size_t count = 0;
    for (uint32_t left = cursor_u32(&old); left--;) {
        Slice ends = take(&old, ENCOUNTER_ENDS_BYTES);
        Cursor spots = cursor_over(take(&old, (size_t)cursor_u8(&old) * ENCOUNTER_SPOT_BYTES));
        if (names_gone_area(writer, ends, FROM) || names_gone_area(writer, ends, TO))
            continue;
        Text kept = {0};
        while (cursor_left(&spots)) {
            Slice spot = take(&spots, ENCOUNTER_SPOT_BYTES);
            if (!ids_hold(&writer->gone_spots, id_at(spot, 0)))
                text_add_slice(&kept, spot);
        }
        text_add_slice(&paths, ends);
        put_counted(&paths, kept.length / ENCOUNTER_SPOT_BYTES, 1, &kept);
        count++;
    }
    put_counted(writer->out, count, sizeof(uint32_t), &paths);
}

// What the game gives an area that is drawn by hand.
static void put_fresh(const Writer *writer, AreaPart part, size_t bytes)
{
    const NavLayout *layout = &writer->layout;
    bool is_counter_strike =
        layout->subversion == COUNTER_STRIKE || layout->version < SINCE_SUBVERSION;
    if (part == PART_LIGHT || (part == PART_OCCUPY_TIMES && is_counter_strike))
        for (; bytes; bytes -= sizeof(float))
            put_float(writer->out, part == PART_LIGHT ? 1 : NEVER_OCCUPIED_TIME);
    while (bytes--)
        text_add_char(writer->out, 0);
}

// `old` is that part of the area's model.
static void put_part(const Writer *writer, uint32_t index, AreaPart part, Slice old)
{
    const NavArea *area = &writer->after->areas[index];
    const AreaOrigin *origin = &writer->edited->areas[index];
    Cursor routes = cursor_over(origin->birth == AREA_KEPT ? old : (Slice){0}); // else it reads 0
    switch (part) {
    case PART_ID:
        put_u32(writer->out, area->id);
        break;
    case PART_ATTRIBUTES:
        put_unsigned(writer->out, area->attributes, old.length);
        break;
    case PART_CORNERS:
        if (origin->reshaped)
            put_corners(writer, area);
        else
            text_add_slice(writer->out, old);
        break;
    case PART_LINKS:
        put_links(writer, area);
        break;
    case PART_HIDING_SPOTS:
        put_hiding_spots(writer, index, cursor_over(old));
        break;
    case PART_EARLY_APPROACHES:
    case PART_LATE_APPROACHES:
        put_approaches(writer, routes);
        break;
    case PART_ENCOUNTERS:
        put_encounters(writer, routes);
        break;
    case PART_LADDERS:
        put_ladder_list(writer, area->first_ladder, area->ladders_up);
        put_ladder_list(writer, area->first_ladder + area->ladders_up, area->ladders_down);
        break;
    case PART_VISIBILITY:
        put_visibility(writer, origin->model);
        break;
    default:
        if (origin->birth == AREA_ADDED && part != PART_PLACE)
            put_fresh(writer, part, old.length);
        else
            text_add_slice(writer->out, old);
    }
}

static void put_ladders(const Writer *writer)
{
    const NavMesh *mesh = writer->after;
    put_u32(writer->out, mesh->ladder_count);
    for (uint32_t i = 0; i < mesh->ladder_count; i++) {
        const NavLadder *ladder = &mesh->ladders[i];
        text_add_slice(writer->out, writer->layout.ladders.items[writer->edited->ladders[i]]);
        for (unsigned slot = 0; slot <= LADDER_FOOT; slot++) {
            uint32_t area = slot == LADDER_FOOT ? ladder->bottom_area : ladder->top_areas[slot];
            put_u32(writer->out, area == NAV_NONE ? 0 : mesh->areas[area].id);
        }
    }
}

static void write_nav(const EditedMesh *edited, const char *path, Text *bytes)
{
    (void)path;
    Writer writer;
    open_writer(&writer, edited, bytes);
    const NavLayout *layout = &writer.layout;
    size_t start = bytes->length;
    text_add_slice(bytes, layout->header);
    if (layout->analysed_flag && edited->analysis == ANALYSIS_DUE)
        bytes->bytes[start + layout->analysed_flag] = 0;
    put_u32(bytes, writer.after->area_count);
    for (uint32_t i = 0; i < writer.after->area_count; i++) {
        const AreaRecord *record = &layout->areas.items[edited->areas[i].model];
        for (AreaPart part = 0; part < PART_COUNT; part++)
            if (record->parts[part].length)
                put_part(&writer, i, part, record->parts[part]);
    }
    if (layout->version >= SINCE_LADDERS)
        put_ladders(&writer);
    text_add_slice(bytes, layout->tail);
    close_writer(&writer);
}

static unsigned rank_by_side(const NavLink *link)
{
    return link->side;
}

const MeshWriter *source_nav_writer(uint32_t version)
{
#define WRITER(bits, console, analyse)                                                 \
    {                                                                                  \
        ".nav", bits, .has_console = (console), .analyse_command = (analyse),          \
                      .link_rank = rank_by_side, .count_lost_spots = count_lost_spots, \
                      .write = write_nav                                               \
    }
    static const MeshWriter goldsrc = WRITER(0xf, false, "bot_nav_analyze"),
                            early = WRITER(0xff, true, "nav_analyze"),
                            source = WRITER(0xffff, true, "nav_analyze");
    return version < SINCE_LADDERS ? &goldsrc : version < SINCE_16_ATTRIBUTES ? &early : &source;
}
