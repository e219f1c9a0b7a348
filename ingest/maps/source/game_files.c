#include "ingest/maps/source/game_files.h"

#include "core/files.h"
#include "core/names.h"
#include "core/os.h"
#include "ingest/maps/source/key_values.h"
#include "ingest/maps/source/model.h"
#include "ingest/maps/source/vpk.h"

#define GAME_INFO "gameinfo.txt"

enum { LARGEST_GAME_INFO_BYTES = 1 << 20, MOST_SEARCH_PATHS = 256 };

typedef struct {
    char *loose_path; // or NULL for an entry of an archive
    size_t archive, entry;
} GameFile;

static struct {
    bool given;
    Names places; // by their real paths, since a gameinfo.txt names some several times
    Names keys;
    ARRAY(GameFile) files; // by the key's id
    ARRAY(Vpk) archives;
} game;

char *game_file_key(Slice name)
{
    Text key = {0};
    for (size_t i = 0; i < name.length && name.start[i]; i++) {
        char byte = (char)(name.start[i] == '\\' ? '/' : lower_case(name.start[i]));
        if (byte != '/' || (key.length && key.bytes[key.length - 1] != '/'))
            text_add_char(&key, byte);
    }
    return text_take(&key);
}

bool game_file_is_model(const char *key)
{
    return slice_ends_with(slice_of(key), ".mdl") || slice_ends_with(slice_of(key), ".phy");
}

// The first place that holds a name keeps it.
static void add_file(const char *name, const char *loose_path, size_t entry)
{
    char *key = game_file_key(slice_of(name));
    if (game_file_is_model(key) && names_intern(&game.keys, slice_of(key)) == game.files.count)
        ARRAY_PUSH(game.files, (GameFile){loose_path ? mem_string(loose_path) : NULL,
                                          game.archives.count, entry});
    free(key);
}

static bool is_new_place(const char *path)
{
    char *real = os_real_path(path);
    uint32_t known = names_count(&game.places);
    bool is_new = real && names_intern(&game.places, slice_of(real)) == known;
    free(real);
    return is_new;
}

static bool add_archive(const char *path, Error *error)
{
    if (!is_new_place(path))
        return true;
    Vpk vpk;
    bool ok = vpk_open(path, &vpk, error);
    for (size_t i = 0; ok && i < vpk.entries.count; i++)
        add_file(vpk.entries.items[i].name, NULL, i);
    ARRAY_PUSH(game.archives, vpk);
    return ok;
}

// What is in a folder, in order of name; nothing for one that is missing, as in the game.
static Strings entries_of(const char *folder)
{
    Strings names = {0}, paths = {0};
    os_list_folder(folder, &names);
    strings_sort(&names);
    ARRAY_EACH(char *const, name, names) {
        if (**name != '.')
            ARRAY_PUSH(paths, path_join(folder, *name));
    }
    strings_free(&names);
    return paths;
}

// In any case, since games are made on Windows. NULL when there is none; the caller frees it.
static char *entry_named(const char *folder, const char *name)
{
    Strings paths = entries_of(folder);
    char *found = NULL;
    ARRAY_EACH(char *const, path, paths) {
        if (!found && slice_is_any_case(slice_of(path_name(*path)), name))
            found = mem_string(*path);
    }
    strings_free(&paths);
    return found;
}

static bool add_loose_files(const char *folder, Warnings *warnings, Error *error)
{
    char *models = is_new_place(folder) ? entry_named(folder, "models") : NULL;
    Strings paths = {0};
    bool ok = !models || folder_list(models, &paths, warnings, error);
    ARRAY_EACH(char *const, path, paths)
        add_file(*path + (path_name(models) - models), *path, 0);
    strings_free(&paths);
    free(models);
    return ok;
}

// Not x_007.vpk, which holds data for x_dir.vpk.
static bool is_archive(const char *path)
{
    const char *name = path_name(path), *dot = strrchr(name, '.'), *number = strrchr(name, '_');
    return dot && slice_is_any_case(slice_of(dot), ".vpk") && path_is_regular(path) &&
           !(number && dot - number == 4 && strspn(number + 1, "0123456789") == 3);
}

static bool add_all_in(const char *folder, bool folders_too, Warnings *warnings, Error *error)
{
    Strings paths = entries_of(folder);
    bool ok = true;
    for (size_t i = 0; ok && i < paths.count; i++) {
        if (is_archive(paths.items[i]))
            ok = add_archive(paths.items[i], error);
        else if (folders_too && path_is_folder(paths.items[i]))
            ok = add_loose_files(paths.items[i], warnings, error);
    }
    strings_free(&paths);
    return ok;
}

// Follows `steps` down from `base`. NULL when they lead nowhere; the caller frees it.
static char *follow(const char *base, Slice steps)
{
    char *path = mem_string(base);
    while (path && steps.length) {
        Slice step = slice_cut(&steps, '/');
        char *name = mem_substring(step.start, step.length), *next = path_join(path, name);
        if (!path_exists(next)) {
            free(next);
            next = entry_named(path, name);
        }
        if (!next && slice_ends_with(step, ".vpk")) {
            char *directory = mem_format("%.*s_dir.vpk", (int)(step.length - strlen(".vpk")), name);
            next = entry_named(path, directory);
            free(directory);
        }
        free(name);
        free(path);
        path = next;
    }
    return path;
}

// A search path is in the game's folder if it says so, and otherwise in the folder above.
static bool add_search_path(const char *game_info, Slice written, Warnings *warnings, Error *error)
{
    char *text = mem_substring(written.start, written.length);
    for (char *at = text; (at = strchr(at, '\\'));)
        *at = '/';
    Slice steps = slice_of(text), root = {0};
    if (slice_skip(&steps, "|"))
        root = slice_cut(&steps, '|');
    bool everything = slice_ends_with(steps, "*");
    steps.length -= everything;
    char *base = path_beside(game_info, slice_is_any_case(root, "gameinfo_path") ? "." : "..");
    char *path =
        os_path_is_absolute(text) ? mem_substring(steps.start, steps.length) : follow(base, steps);
    bool ok = !path                   ? true
              : everything            ? add_all_in(path, true, warnings, error)
              : path_is_regular(path) ? add_archive(path, error)
                                      : add_loose_files(path, warnings, error);
    free(path);
    free(base);
    free(text);
    return ok;
}

// The key is a list such as "game+mod".
static bool is_game_path(Slice key)
{
    while (key.length) {
        if (slice_is_any_case(slice_cut(&key, '+'), "game"))
            return true;
    }
    return false;
}

static bool add_game_info(const char *path, Warnings *warnings, Error *error)
{
    Text text = {0};
    Entity search_paths = {0};
    bool ok = file_read_all(path, LARGEST_GAME_INFO_BYTES, &text, error);
    if (ok && !key_values_block((Slice){text.bytes, text.length}, "SearchPaths", &search_paths))
        ok = FAIL(error,
                  "%s: this is not a VPK, nor a " GAME_INFO " with a whole SearchPaths block" HINT
                  "give --game the game's folder, and save its " GAME_INFO " as UTF-8",
                  path);
    if (ok && search_paths.count > MOST_SEARCH_PATHS)
        ok = FAIL(error, "%s: this has over %d search paths" HINT "remove those without models",
                  path, MOST_SEARCH_PATHS);
    ARRAY_EACH(const EntityPair, pair, search_paths) {
        if (ok && is_game_path(pair->key))
            ok = add_search_path(path, pair->value, warnings, error);
    }
    ARRAY_FREE(search_paths);
    text_free(&text);
    return ok;
}

static bool add_folder(const char *folder, Warnings *warnings, Error *error)
{
    // Its own files come last, for a mod whose search paths name it as it is installed elsewhere.
    char *game_info = entry_named(folder, GAME_INFO);
    bool ok = (!game_info || add_game_info(game_info, warnings, error)) &&
              add_loose_files(folder, warnings, error) &&
              add_all_in(folder, false, warnings, error);
    free(game_info);
    return ok;
}

bool game_files_add(const char *path, Warnings *warnings, Error *error)
{
    if (!path_is_folder(path) && !path_is_regular(path))
        return FAIL(error,
                    "%s: there is no such folder" HINT
                    "give --game the folder that holds the game's " GAME_INFO,
                    path);
    game.given = true;
    if (path_is_folder(path))
        return add_folder(path, warnings, error);
    return slice_ends_with(slice_of(path), ".vpk") || is_archive(path)
               ? add_archive(path, error)
               : add_game_info(path, warnings, error);
}

bool game_files_are_given(void)
{
    return game.given;
}

void game_files_clear(void)
{
    ARRAY_EACH(GameFile, file, game.files)
        free(file->loose_path);
    ARRAY_EACH(Vpk, vpk, game.archives)
        vpk_close(vpk);
    ARRAY_FREE(game.files);
    ARRAY_FREE(game.archives);
    names_free(&game.keys);
    names_free(&game.places);
    memset(&game, 0, sizeof game);
}

bool game_files_read(const char *key, Text *contents, char **path, Error *error)
{
    uint32_t id = names_find(&game.keys, slice_of(key));
    *path = NULL;
    if (id == NO_NAME)
        return true;
    const GameFile *file = &game.files.items[id];
    if (file->loose_path) {
        *path = mem_string(file->loose_path);
        return file_read_all(*path, LARGEST_MODEL_BYTES, contents, error);
    }
    const Vpk *vpk = &game.archives.items[file->archive];
    *path = path_join(vpk->path, key);
    return vpk_read(vpk, &vpk->entries.items[file->entry], LARGEST_MODEL_BYTES, contents, error);
}
