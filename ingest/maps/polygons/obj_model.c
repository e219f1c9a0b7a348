#include "ingest/maps/polygons/obj_model.h"

#include "core/number.h"

enum { MOST_FACE_CORNERS = 1024 };

// Statements that say nothing about where the surfaces are.
static const char *const IGNORED[] = {
    "vt",     "vn",     "vp",  "s",     "l",        "p",        "mg",         "mtllib",   "usemtl",
    "maplib", "usemap", "lod", "bevel", "c_interp", "d_interp", "shadow_obj", "trace_obj"};

typedef struct {
    const MapInput *input;
    ObjModel *model;
    size_t line;
    ARRAY(NavVec) vertices;
} Reader;

static bool is_ignored(Slice keyword)
{
    for (size_t i = 0; i < COUNT_OF(IGNORED); i++) {
        if (slice_is(keyword, IGNORED[i]))
            return true;
    }
    return !keyword.length;
}

static bool names_part(Slice keyword)
{
    return slice_is(keyword, "o") || slice_is(keyword, "g");
}

bool obj_recognise(Slice head)
{
    TextLines lines = text_lines(head);
    for (Slice line; text_next_line(&lines, &line);) {
        Slice statement = slice_cut(&line, '#'), keyword = slice_cut_word(&statement);
        if (!is_ignored(keyword) && !names_part(keyword))
            return slice_is(keyword, "v");
    }
    return false;
}

static bool bad_line(const Reader *reader, Slice found, const char *fault, const char *hint)
{
    return FAIL_AT(reader->input->error, reader->input->path, reader->line, "'%.*s' %s" HINT "%s",
                   QUOTED(found), fault, hint);
}

// "# up=y" and "# units=m", as in a log.
static bool read_comment(Reader *reader, Slice comment)
{
    Slice value = comment, key = slice_trim(slice_cut(&value, '='));
    bool up = slice_is(key, "up");
    value = slice_trim(value);
    if (!value.length || (!up && !slice_is(key, "units")))
        return true;
    Frame *frame = &reader->model->frame;
    if (reader->vertices.count ||
        !(up ? slice_is(value, "y") || slice_is(value, "z") : unit_parse(value, &frame->unit)))
        return bad_line(reader, slice_trim(comment), "cannot set the axes or units",
                        "before the first vertex, write # up=y or z, and # units=" UNIT_CHOICES);
    frame->y_up = up ? slice_is(value, "y") : frame->y_up;
    return true;
}

// A weight or a colour may follow the position.
static bool read_vertex(Reader *reader, Slice values)
{
    Slice rest = values;
    double axes[3] = {0};
    bool ok = true;
    for (int i = 0; i < 3 && ok; i++)
        ok = number_parse(slice_cut_word(&rest), &axes[i]) && coordinate_fits(axes[i]);
    NavVec vertex = {0};
    if (ok)
        vertex = (NavVec){(float)axes[0], (float)axes[1], (float)axes[2]};
    if (!ok || !position_fits(frame_in(&reader->model->frame, vertex)))
        return bad_line(reader, slice_trim(values), "is not a position",
                        "give three numbers like -207.5, within 1000000 u (25400 m) of 0");
    ARRAY_PUSH(reader->vertices, vertex);
    return true;
}

static bool read_face(Reader *reader, Slice values)
{
    double known = (double)reader->vertices.count, number;
    ObjModel *model = reader->model;
    ObjFace face = {model->corners.count, 0, model->parts.count - 1};
    for (Slice rest = values, word; (word = slice_cut_word(&rest)).length;) {
        Slice indices = word;
        if (!number_parse(slice_cut(&indices, '/'), &number) || number != floor(number) ||
            number == 0 || fabs(number) > known)
            return bad_line(reader, word, "is not the number of a vertex above this line",
                            "export the model again");
        size_t index = (size_t)(number < 0 ? known + number : number - 1);
        ARRAY_PUSH(model->corners, reader->vertices.items[index]);
        face.corner_count++;
    }
    if (face.corner_count < 3 || face.corner_count > MOST_FACE_CORNERS)
        return bad_line(reader, slice_trim(values), "is not a face of 3 to 1024 corners",
                        "export the model again, as triangles");
    ARRAY_PUSH(model->faces, face);
    return true;
}

static bool read_statement(Reader *reader, Slice line)
{
    if (slice_skip(&line, "#"))
        return read_comment(reader, line);
    Slice values = slice_cut(&line, '#'), keyword = slice_cut_word(&values);
    if (slice_is(keyword, "v"))
        return read_vertex(reader, values);
    if (slice_is(keyword, "f"))
        return read_face(reader, values);
    if (!names_part(keyword))
        return is_ignored(keyword) || bad_line(reader, keyword, "is not a statement snag reads",
                                               "export the model again, as plain polygons");
    values = slice_trim(values);
    char *name = values.length ? mem_substring(values.start, values.length) : mem_string("");
    ObjPart part = slice_is(keyword, "o")
                       ? (ObjPart){name, mem_string("")}
                       : (ObjPart){mem_string(ARRAY_LAST(reader->model->parts).object), name};
    ARRAY_PUSH(reader->model->parts, part);
    return true;
}

// A backslash at the end of a line carries the statement on to the next.
static Slice join_continued(TextLines *lines, Slice line, Text *joined)
{
    text_clear(joined);
    while (line.length && line.start[0] != '#' && line.start[line.length - 1] == '\\') {
        text_add_slice(joined, (Slice){line.start, line.length - 1});
        text_add_char(joined, ' ');
        if (!text_next_line(lines, &line))
            line.length = 0;
    }
    if (!joined->length)
        return line;
    text_add_slice(joined, line);
    return (Slice){joined->bytes, joined->length};
}

bool obj_model_read(const MapInput *input, const Frame *frame, ObjModel *model)
{
    *model = (ObjModel){.frame = {.y_up = frame->y_up, .unit = frame->unit}};
    Reader reader = {.input = input, .model = model};
    TextLines lines = text_lines(input->bytes);
    Text joined = {0};
    ARRAY_PUSH(model->parts, (ObjPart){mem_string(""), mem_string("")});
    bool ok = true;
    for (Slice line; ok && text_next_line(&lines, &line);) {
        reader.line = lines.number;
        ok = read_statement(&reader, join_continued(&lines, line, &joined));
    }
    text_free(&joined);
    ARRAY_FREE(reader.vertices);
    return ok && (model->faces.count ||
                  FAIL(input->error,
                       "%s: the model has no faces" HINT "export it again, with its polygons",
                       input->path));
}

void obj_model_free(ObjModel *model)
{
    ARRAY_EACH(ObjPart, part, model->parts) {
        free(part->object);
        free(part->group);
    }
    ARRAY_FREE(model->parts);
    ARRAY_FREE(model->faces);
    ARRAY_FREE(model->corners);
}
