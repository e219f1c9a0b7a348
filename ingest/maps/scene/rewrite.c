// Writes an edited scene by replacing lines of its text, so that names and comments are kept.
#include "core/files.h"
#include "core/os.h"
#include "core/text_lines.h"
#include "ingest/maps/edit/edited_mesh.h"
#include "ingest/maps/scene/sections.h"
#include "ingest/maps/source/attributes.h"

typedef struct {
    bool dropped;
    Text after; // lines that follow it, or take its place
} LineEdit;

typedef struct {
    const EditedMesh *edited;
    const NavMesh *before, *after;
    Scene scene;              // the original, with no mesh or world
    Strings names, old_names; // by area of `after` and of `before`
    ARRAY(LineEdit) lines;    // by line number
    uint32_t *links_now;      // by original link; NAV_NONE once it is cut
    uint32_t *links_read;     // by original area: how many of its links earlier lines gave
} Rewrite;

static const char *const *names_in(const Strings *names)
{
    return (const char *const *)names->items;
}

// NULL when the text is not sound. Free the scene in either case.
static NavMesh *read_mesh_alone(Slice text, Scene *scene)
{
    NavMeshBuilder builder = {0};
    Error unused;
    *scene = (Scene){0};
    bool ok = ini_from_text("scene", text, &scene->ini, &unused) &&
              scene_read_mesh(scene, &builder, &unused);
    NavMesh *mesh = ok ? nav_mesh_finish(&builder) : NULL;
    nav_mesh_abandon(&builder);
    return mesh;
}

static LineEdit *line_at(Rewrite *rewrite, size_t line)
{
    while (rewrite->lines.count <= line)
        ARRAY_PUSH(rewrite->lines, (LineEdit){0});
    return &rewrite->lines.items[line];
}

// Drops the entries with these keys. Gives the place for their successors.
static Text *replace_keys(Rewrite *rewrite, const IniSection *section, const char *const *keys)
{
    size_t place = ARRAY_LAST(section->entries).line;
    for (; *keys; keys++) {
        const IniEntry *entry = ini_find(section, *keys);
        if (entry)
            line_at(rewrite, place = entry->line)->dropped = true;
    }
    return &line_at(rewrite, place)->after;
}

static void drop_section(Rewrite *rewrite, const IniSection *section)
{
    line_at(rewrite, section->line)->dropped = true;
    ARRAY_EACH(const IniEntry, entry, section->entries)
        line_at(rewrite, entry->line)->dropped = true;
}

static void rewrite_area(Rewrite *rewrite, const IniSection *section, uint32_t old)
{
    uint32_t area = rewrite->edited->kept_areas[old];
    if (area == NAV_NONE) {
        drop_section(rewrite, section);
        return;
    }
    if (rewrite->edited->areas[area].reshaped)
        scene_add_shape(replace_keys(rewrite, section, (const char *[]){"rise", "z", "span", NULL}),
                        rewrite->after, area);
    uint32_t attributes = rewrite->after->areas[area].attributes;
    if (attributes != rewrite->before->areas[old].attributes)
        scene_add_flags(replace_keys(rewrite, section, (const char *[]){"flags", NULL}),
                        attributes);
}

// Adds the next link that leaves an original area, as it is now, and says whether it changed. With
// another shape, an area might be taken to leave by another side.
static bool add_next_link(Rewrite *rewrite, uint32_t from, Text *lines)
{
    uint32_t old = rewrite->before->areas[from].first_link + rewrite->links_read[from]++;
    if (rewrite->links_now[old] == NAV_NONE)
        return true;
    const NavLink *link = &rewrite->after->links[rewrite->links_now[old]];
    scene_add_link(lines, link, names_in(&rewrite->names));
    return rewrite->edited->areas[link->from].reshaped || rewrite->edited->areas[link->to].reshaped;
}

// A chain with a changed link becomes a line for each link that is left.
static void rewrite_chain(Rewrite *rewrite, const IniEntry *entry)
{
    Text lines = {0};
    bool changed = false;
    uint32_t from = NAV_NONE;
    const char *at = entry->value;
    for (char sign = 0; sign != ','; sign = *at ? *at++ : ',') {
        Slice name = {at, strcspn(at, ">=,")};
        uint32_t to = names_find(&rewrite->scene.area_names, slice_trim(name));
        if (sign)
            changed |= add_next_link(rewrite, from, &lines);
        if (sign == '=')
            changed |= add_next_link(rewrite, to, &lines);
        from = to;
        at += name.length;
    }
    if (changed)
        *line_at(rewrite, entry->line) = (LineEdit){true, lines};
    else
        text_free(&lines);
}

static void rewrite_ladder(Rewrite *rewrite, const IniSection *section, uint32_t old)
{
    static const char *const keys[] = {"down_from", "up_from", "behind", "right",
                                       "left",      "ahead",   "foot",   NULL};
    uint32_t ladder = 0;
    while (ladder < rewrite->after->ladder_count && rewrite->edited->ladders[ladder] != old)
        ladder++;
    if (ladder == rewrite->after->ladder_count) {
        drop_section(rewrite, section);
        return;
    }
    Text was = {0}, is = {0};
    scene_add_ladder_areas(&was, rewrite->before, old, names_in(&rewrite->old_names));
    scene_add_ladder_areas(&is, rewrite->after, ladder, names_in(&rewrite->names));
    if (strcmp(was.bytes, is.bytes) != 0)
        text_add(replace_keys(rewrite, section, keys), is.bytes);
    text_free(&was);
    text_free(&is);
}

// A bot that has no last area finds its own.
static void rewrite_start(Rewrite *rewrite, const IniSection *section)
{
    const IniEntry *entry = ini_find(section, "last_area");
    uint32_t area =
        entry ? names_find(&rewrite->scene.area_names, slice_of(entry->value)) : NO_NAME;
    if (area != NO_NAME && rewrite->edited->kept_areas[area] == NAV_NONE)
        line_at(rewrite, entry->line)->dropped = true;
}

// From the folder of `file`, so that it holds when both are moved or shared. It is absolute when
// they are on different drives, and NULL when `target` is not there. The caller frees it.
static char *way_between(const char *file, const char *target)
{
    char *folder = path_beside(file, "."), *from = os_real_path(folder), *to = os_real_path(target);
    char *start = from ? path_join(from, "") : mem_string("");
    size_t shared = 0;
    for (size_t i = 0; to && start[i] && start[i] == to[i]; i++)
        shared = os_is_separator(to[i]) ? i + 1 : shared;
    Text way = {0};
    for (const char *at = start + shared; shared && *at; at++)
        text_add(&way, os_is_separator(*at) ? "../" : "");
    if (to)
        text_add(&way, to + shared);
    free(folder);
    free(from);
    free(start);
    free(to);
    return way.bytes;
}

// The world is named from the scene's folder, which `path` may have left.
static void rewrite_header(Rewrite *rewrite, const IniSection *section, const char *path)
{
    const IniEntry *entry = ini_find(section, "world");
    if (!entry)
        return;
    char *meant = path_beside(rewrite->edited->original->path, entry->value);
    char *found = path_beside(path, entry->value);
    char *way = path_same_file(meant, found) ? NULL : way_between(path, meant);
    if (way)
        text_format(replace_keys(rewrite, section, (const char *[]){"world", NULL}),
                    "world = \"%s\"\n", way);
    free(meant);
    free(found);
    free(way);
}

static void rewrite_sections(Rewrite *rewrite, const char *path)
{
    uint32_t areas = 0, ladders = 0;
    ARRAY_EACH(const IniSection, section, rewrite->scene.ini.sections) {
        if (section_is(section, "scene"))
            rewrite_header(rewrite, section, path);
        if (section_is(section, "area"))
            rewrite_area(rewrite, section, areas++);
        if (section_is(section, "ladder"))
            rewrite_ladder(rewrite, section, ladders++);
        if (section_is(section, "start"))
            rewrite_start(rewrite, section);
        for (size_t i = 0; section_is(section, "links") && i < section->entries.count; i++)
            rewrite_chain(rewrite, &section->entries.items[i]);
    }
}

static void add_new_sections(const Rewrite *rewrite, Text *text)
{
    const NavMesh *mesh = rewrite->after;
    for (uint32_t i = 0; i < mesh->area_count; i++) {
        if (rewrite->edited->areas[i].birth == AREA_KEPT)
            continue;
        text_format(text, "\n[area %s]\n", rewrite->names.items[i]);
        scene_add_shape(text, mesh, i);
        scene_add_flags(text, mesh->areas[i].attributes);
    }
    const char *header = "\n[links]\n";
    for (uint32_t i = 0; i < mesh->link_count; i++) {
        if (rewrite->edited->links[i] != NAV_NONE)
            continue;
        text_add(text, header);
        header = "";
        scene_add_link(text, &mesh->links[i], names_in(&rewrite->names));
    }
}

// Adds new lines, ended as the file's own are.
static void add_lines(const Text *lines, const char *ending, Text *out)
{
    if (lines->length && out->length && !strchr("\r\n", out->bytes[out->length - 1]))
        text_add(out, ending);
    for (Slice rest = {lines->bytes, lines->length}; rest.length; text_add(out, ending))
        text_add_slice(out, slice_cut(&rest, '\n'));
}

static void add_text(Rewrite *rewrite, Slice original, Text *out)
{
    TextLines lines = text_lines(original);
    const char *ending = lines.end == '\r' ? "\r" : strstr(original.start, "\r\n") ? "\r\n" : "\n";
    const char *start = original.start;
    for (Slice line; text_next_line(&lines, &line);) {
        const char *end = lines.rest.length ? lines.rest.start : original.start + original.length;
        const LineEdit *edit = line_at(rewrite, lines.number);
        if (!edit->dropped)
            text_add_slice(out, (Slice){start, (size_t)(end - start)});
        add_lines(&edit->after, ending, out);
        start = end;
    }
    Text added = {0};
    add_new_sections(rewrite, &added);
    add_lines(&added, ending, out);
    text_free(&added);
}

static void write_scene(const EditedMesh *edited, const char *path, Text *bytes)
{
    Slice text = {edited->original->bytes.bytes, edited->original->bytes.length};
    Rewrite rewrite = {edited, edited->original->mesh, .after = edited->file.mesh};
    const NavMesh *before = rewrite.before, *after = rewrite.after;
    nav_mesh_free(read_mesh_alone(text, &rewrite.scene));
    for (uint32_t i = 0; i < before->area_count; i++)
        strings_add(&rewrite.old_names, names_text(&rewrite.scene.area_names, i));
    for (const AreaOrigin *area = edited->areas; area < edited->areas + after->area_count; area++)
        ARRAY_PUSH(rewrite.names, area->birth == AREA_KEPT
                                      ? mem_string(rewrite.old_names.items[area->model])
                                      : mem_format("%u", area->id));
    rewrite.links_read = mem_zeroed(before->area_count, sizeof(uint32_t));
    rewrite.links_now = mem_zeroed(before->link_count + 1, sizeof(uint32_t));
    for (uint32_t i = 0; i < before->link_count; i++)
        rewrite.links_now[i] = NAV_NONE;
    for (uint32_t i = 0; i < after->link_count; i++)
        if (edited->links[i] != NAV_NONE)
            rewrite.links_now[edited->links[i]] = i;

    rewrite_sections(&rewrite, path);
    add_text(&rewrite, text, bytes);

    ARRAY_EACH(LineEdit, line, rewrite.lines)
        text_free(&line->after);
    ARRAY_FREE(rewrite.lines);
    strings_free(&rewrite.names);
    strings_free(&rewrite.old_names);
    free(rewrite.links_read);
    free(rewrite.links_now);
    scene_free(&rewrite.scene);
}

// A scene numbers its named areas and ladders as it comes to them, and lists ladders in that order.
static bool renumber(EditedMesh *edited, Error *error)
{
    Text text = {0};
    Scene scene;
    write_scene(edited, edited->original->path, &text);
    NavMesh *mesh = edited->file.mesh;
    NavMesh *read = read_mesh_alone((Slice){text.bytes, text.length}, &scene);
    bool ok = read && read->link_count == mesh->link_count;
    for (uint32_t i = 0; ok && i < mesh->area_count; i++)
        ok = read->areas[i].ladders_up == mesh->areas[i].ladders_up &&
             read->areas[i].ladders_down == mesh->areas[i].ladders_down;
    for (uint32_t i = 0; ok && i < mesh->area_count; i++) {
        const NavArea *area = &read->areas[i];
        mesh->areas[i].id = area->id;
        memcpy(mesh->ladder_lists + area->first_ladder, read->ladder_lists + area->first_ladder,
               (area->ladders_up + area->ladders_down) * sizeof *mesh->ladder_lists);
    }
    for (uint32_t i = 0; ok && i < mesh->ladder_count; i++)
        mesh->ladders[i].id = read->ladders[i].id;
    nav_mesh_free(read);
    scene_free(&scene);
    text_free(&text);
    return ok || FAIL(error,
                      "%s: an area's name would not read back from a link or a ladder" HINT
                      "take quotes, ';' and '#' out of the names",
                      edited->original->path);
}

const MeshWriter SCENE_WRITER = {".ini", NAMED_ATTRIBUTE_BITS, .renumber = renumber,
                                 .write = write_scene};
