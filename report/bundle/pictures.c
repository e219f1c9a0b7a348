#include "report/bundle/pictures.h"

#include "core/files.h"
#include "core/os.h"
#include "report/figure/forest.h"
#include "report/figure/spots_figure.h"

#define FOREST_STEM "ratios"
#define MAP_STEM "map-%s"

// The last is the one shown, since GitHub takes it anywhere.
static const char *const ENDINGS[] = {"svg", "png"};

typedef struct {
    Figure figure;
    char *stem;
    char **name; // gets the file to show
} Drawing;

typedef ARRAY(Drawing) Drawings;

static void add_paths(Strings *paths, const char *folder, const char *stem)
{
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++) {
        char *file = mem_format("%s.%s", stem, ENDINGS[i]);
        ARRAY_PUSH(*paths, path_join(folder, file));
        free(file);
    }
}

// Only an earlier report.json says which files in the folder are snag's.
static Strings earlier_paths(const char *folder)
{
    char *path = path_join(folder, "report.json");
    FILE *file = path_is_regular(path) ? os_open(path, OS_READ) : NULL;
    json_t *report = file ? json_loadf(file, 0, NULL) : NULL, *map;
    if (file)
        fclose(file);
    Strings names = {0}, paths = {0};
    size_t i;
    json_array_foreach(json_object_get(report, "maps"), i, map) {
        const char *name = json_string_value(json_object_get(map, "map"));
        strings_add(&names, name ? name : "");
    }
    Strings stems = figure_file_stems(&names);
    if (json_object_get(report, "command"))
        add_paths(&paths, folder, FOREST_STEM);
    ARRAY_EACH(char *const, stem, stems) {
        char *whole = mem_format(MAP_STEM, *stem);
        add_paths(&paths, folder, whole);
        free(whole);
    }
    strings_free(&stems);
    strings_free(&names);
    json_decref(report);
    free(path);
    return paths;
}

static bool draw(const Drawings *drawings, const char *folder, unsigned jobs, Outputs *outputs,
                 Warnings *warnings, Error *error)
{
    Strings paths = {0};
    ARRAY_EACH(const Drawing, drawing, *drawings)
        add_paths(&paths, folder, drawing->stem);
    ARRAY(FigureFile) files = {0};
    for (size_t i = 0; i < paths.count; i++)
        ARRAY_PUSH(files, (FigureFile){&drawings->items[i / COUNT_OF(ENDINGS)].figure,
                                       paths.items[i], false});
    bool ok = figures_stage(files.items, files.count, jobs, outputs, warnings, error);
    for (size_t i = 0; i < files.count; i++) {
        char **name = drawings->items[i / COUNT_OF(ENDINGS)].name;
        if (files.items[i].drawn) {
            free(*name);
            *name = mem_string(path_name(paths.items[i]));
        }
    }
    ARRAY_FREE(files);
    strings_free(&paths);
    return ok;
}

static bool is_staged(const Outputs *outputs, const char *path)
{
    ARRAY_EACH(const StagedFile, file, *outputs) {
        if (strcmp(file->target, path) == 0 || path_same_file(file->target, path))
            return true;
    }
    return false;
}

bool pictures_stage(Pictures *pictures, const Bundle *bundle, const char *folder, Outputs *outputs,
                    Warnings *warnings, Error *error)
{
    Drawings drawings = {0};
    Figure figure;
    if (forest_figure(bundle->comparison, &figure))
        ARRAY_PUSH(drawings, (Drawing){figure, mem_string(FOREST_STEM), &pictures->forest});
    Strings stems = spots_figure_stems(bundle->hotspots);
    while (pictures->maps.count < stems.count)
        ARRAY_PUSH(pictures->maps, NULL);
    bool ok = true;
    for (size_t i = 0; ok && i < stems.count; i++) {
        const MapSpots *map = &bundle->hotspots->maps.items[i];
        if (!map->shown.count && !map->mesh && !map->visits[ARM_BASE].count)
            continue;
        ok = spots_figure(map, bundle->comparison->dataset, bundle->map_cache, &figure, error);
        if (ok)
            ARRAY_PUSH(drawings, (Drawing){figure, mem_format(MAP_STEM, stems.items[i]),
                                           &pictures->maps.items[i]});
    }
    ok = ok && draw(&drawings, folder, bundle->jobs, outputs, warnings, error);
    Strings earlier = earlier_paths(folder);
    ARRAY_EACH(char *const, path, earlier) {
        if (!is_staged(outputs, *path))
            strings_add(&pictures->outdated, *path);
    }
    ARRAY_EACH(Drawing, drawing, drawings) {
        figure_free(&drawing->figure);
        free(drawing->stem);
    }
    ARRAY_FREE(drawings);
    strings_free(&earlier);
    strings_free(&stems);
    map_cache_warnings(bundle->map_cache, warnings);
    return ok;
}

void pictures_remove_outdated(const Pictures *pictures)
{
    ARRAY_EACH(char *const, path, pictures->outdated) {
        if (path_is_regular(*path))
            os_remove(*path); // one that stays does no harm to the report
    }
}

void pictures_free(Pictures *pictures)
{
    free(pictures->forest);
    strings_free(&pictures->maps);
    strings_free(&pictures->outdated);
}
