// RecastDemo's .gset: the name of an OBJ model, bake settings, links and volumes.
#include "ingest/maps/detour/gset.h"
#include "core/files.h"
#include "core/number.h"

#include <stdio.h>

// clang-format off
enum {
    CELL_SIZE, CELL_HEIGHT, HEIGHT, RADIUS, CLIMB, SLOPE, LEAST_REGION_SIDE, MERGED_REGION_SIDE,
    EDGE_LENGTH, EDGE_ERROR, CORNERS, DETAIL_DISTANCE, DETAIL_ERROR, PARTITION,
    BOUNDS, TILE_SIZE = BOUNDS + 6, SETTING_COUNT
};
enum { LINK_START, LINK_END = 3, LINK_RADIUS = 6, LINK_TWO_WAY, LINK_TYPE, LINK_FLAGS, LINK_COUNT };
enum { VOLUME_CORNERS, VOLUME_TYPE, VOLUME_LOW, VOLUME_HIGH, VOLUME_COUNT };
// clang-format on

typedef struct {
    const MapInput *input;
    BakeJob *job;
    TextLines lines;
    double numbers[SETTING_COUNT];
} Reader;

// The first word of the next line that is not blank or a comment; empty at the end.
static Slice next_keyword(TextLines *lines, Slice *values)
{
    while (text_next_line(lines, values))
        if (values->length && values->start[0] != '#')
            return slice_cut_word(values);
    return (Slice){0};
}

bool gset_recognise(Slice head)
{
    TextLines lines = text_lines(head);
    return slice_is(next_keyword(&lines, &head), "f");
}

static bool refuse(const Reader *reader, const char *fault)
{
    return FAIL_AT(reader->input->error, reader->input->path, reader->lines.number,
                   "%s" HINT "save the file again from RecastDemo", fault);
}

static bool read_numbers(Reader *reader, Slice text, size_t count)
{
    bool ok = number_parse_list(slice_trim(text), reader->numbers, count);
    for (size_t i = 0; ok && i < count; i++)
        ok = fabs(reader->numbers[i]) <= NAV_FARTHEST_METRES || i == LINK_FLAGS;
    return ok || refuse(reader, "this line has too few or too many numbers, or one out of range");
}

static float number(const Reader *reader, int index)
{
    return (float)reader->numbers[index];
}

static NavVec point(const Reader *reader, int index)
{
    return (NavVec){number(reader, index), number(reader, index + 1), number(reader, index + 2)};
}

static bool read_type(const Reader *reader, int index, uint8_t *type)
{
    float value = number(reader, index);
    if (value != NAV_AREA_TYPE_WALKABLE && (value < 0 || value > NAV_LARGEST_BAKED_TYPE))
        return refuse(reader, "this area type is not from 0 to 61, or 63");
    *type = (uint8_t)value;
    return true;
}

static bool read_settings(Reader *reader, Slice values)
{
    if (!read_numbers(reader, values, SETTING_COUNT))
        return false;
    NavBake *bake = &reader->job->settings;
    int32_t tile_cells = (int32_t)number(reader, TILE_SIZE); // 0 when saved from a solo mesh
    bake->voxels = (NavVoxels){number(reader, CELL_SIZE),
                               number(reader, CELL_HEIGHT),
                               tile_cells ? tile_cells : bake->voxels.tile_cells,
                               number(reader, HEIGHT),
                               number(reader, RADIUS),
                               number(reader, CLIMB),
                               number(reader, EDGE_ERROR)};
    float side = number(reader, LEAST_REGION_SIDE) * bake->voxels.cell_size;
    bake->least_region = side * side;
    bake->slope_degrees = number(reader, SLOPE);
    bake->bounds = (NavBox){point(reader, BOUNDS), point(reader, BOUNDS + 3)};
    reader->job->has_bounds = true;
    return true;
}

static bool read_link(Reader *reader, Slice values)
{
    NavOffLink link = {0};
    if (!read_numbers(reader, values, LINK_COUNT) || !read_type(reader, LINK_TYPE, &link.area_type))
        return false;
    link.start = point(reader, LINK_START);
    link.end = point(reader, LINK_END);
    link.radius = fabsf(number(reader, LINK_RADIUS));
    link.two_way = reader->numbers[LINK_TWO_WAY] != 0;
    snprintf(link.name, sizeof link.name, "%zu", reader->job->links.count + 1);
    ARRAY_PUSH(reader->job->links, link);
    return true;
}

static bool read_volume(Reader *reader, Slice values)
{
    NavBakeVolume volume = {0};
    if (!read_numbers(reader, values, VOLUME_COUNT) ||
        !read_type(reader, VOLUME_TYPE, &volume.area_type))
        return false;
    if (number(reader, VOLUME_CORNERS) < 3 ||
        number(reader, VOLUME_CORNERS) > NAV_MOST_VOLUME_CORNERS)
        return refuse(reader, "this volume does not have 3 to 12 corners");
    volume.corner_count = (uint32_t)number(reader, VOLUME_CORNERS);
    volume.low = number(reader, VOLUME_LOW);
    volume.high = number(reader, VOLUME_HIGH);
    for (uint32_t i = 0; i < volume.corner_count; i++) {
        if (!text_next_line(&reader->lines, &values))
            return refuse(reader, "the file ends inside a volume");
        if (!read_numbers(reader, values, 3))
            return false;
        volume.corners[i] = point(reader, 0);
    }
    ARRAY_PUSH(reader->job->volumes, volume);
    return true;
}

// The name is from RecastDemo's working folder, but the model usually lies beside this file.
static bool read_model(Reader *reader, Slice name)
{
    const MapInput *input = reader->input;
    char *named = mem_substring(name.start, name.length);
    for (char *slash; (slash = strchr(named, '\\'));)
        *slash = '/';
    char *paths[] = {path_beside(input->path, named), path_beside(input->path, path_name(named))};
    const char *path = paths[!path_is_regular(paths[0])];
    ObjModel model = {0};
    bool ok = path_is_regular(path)
                  ? bake_job_load_model(reader->job, path, &TILE_FRAME, &model, input->error)
                  : FAIL_AT(input->error, input->path, reader->lines.number,
                            "there is no model '%.200s'" HINT "put it beside this file", named);
    if (ok)
        bake_job_add_model(reader->job, &model, NULL);
    obj_model_free(&model);
    free(paths[0]);
    free(paths[1]);
    free(named);
    return ok;
}

bool gset_read(const MapInput *input, BakeJob *job)
{
    Reader reader = {input, job, text_lines(input->bytes), {0}};
    bool ok = true;
    for (Slice keyword, line; ok && (keyword = next_keyword(&reader.lines, &line)).length;) {
        if (slice_is(keyword, "f"))
            ok = read_model(&reader, slice_trim(line));
        else if (slice_is(keyword, "s"))
            ok = read_settings(&reader, line);
        else if (slice_is(keyword, "c"))
            ok = read_link(&reader, line);
        else if (slice_is(keyword, "v"))
            ok = read_volume(&reader, line);
        else
            ok = refuse(&reader, "this line does not begin with f, s, c or v");
    }
    return ok;
}
