#include "study/matches/inspect_models.h"

#include "core/files.h"
#include "ingest/maps/source/game_files.h"
#include "ingest/maps/source/model.h"
#include "ingest/maps/source/vpk.h"

static bool recognise_any(Slice head)
{
    return phy_recognise(head) || mdl_recognise(head) || vpk_recognise(head);
}

bool model_file_sniff(const char *path)
{
    return map_sniff(path, NULL, recognise_any);
}

static bool inspect_phy(const MapInput *input, InspectedFile *file)
{
    Phy phy;
    if (!phy_read(input, &phy))
        return false;
    *file = (InspectedFile){.kind = FILE_MODEL,
                            .format = "source-phy",
                            .variant = mem_string(phy.solids > 1 ? "jointed" : ""),
                            .solids = phy.solids,
                            .pieces = phy.pieces.count,
                            .triangles = phy.triangles.count,
                            .bounds = phy.bounds};
    phy_free(&phy);
    return true;
}

static bool inspect_mdl(const MapInput *input, InspectedFile *file)
{
    Mdl mdl;
    if (!mdl_read(input, &mdl))
        return false;
    *file = (InspectedFile){.kind = FILE_MODEL,
                            .format = "source-mdl",
                            .variant = mem_format("version %u", mdl.version),
                            .bounds = mdl.hull};
    return true;
}

// Only the models are read, since a game's archives hold gigabytes of other things.
static bool inspect_vpk(const char *path, InspectedFile *file, Error *error)
{
    Vpk vpk;
    bool ok = vpk_open(path, &vpk, error);
    *file = (InspectedFile){.kind = FILE_ARCHIVE, .format = "vpk", .members = vpk.entries.count};
    for (size_t i = 0; ok && i < vpk.entries.count; i++) {
        char *key = game_file_key(slice_of(vpk.entries.items[i].name));
        Text contents = {0};
        if (game_file_is_model(key)) {
            ok = vpk_read(&vpk, &vpk.entries.items[i], LARGEST_MODEL_BYTES, &contents, error);
            file->models++;
        }
        text_free(&contents);
        free(key);
    }
    vpk_close(&vpk);
    return ok;
}

static bool inspect_model(const char *path, InspectedFile *file, Error *error)
{
    Text contents = {0};
    bool ok = file_read_all(path, LARGEST_MODEL_BYTES, &contents, error);
    MapInput input = {path, {contents.bytes, contents.length}, .error = error};
    ok = ok && (phy_recognise(input.bytes) ? inspect_phy : inspect_mdl)(&input, file);
    text_free(&contents);
    return ok;
}

bool inspect_model_file(const char *path, Inspection *inspection, Error *error)
{
    InspectedFile file;
    if (!(map_sniff(path, NULL, vpk_recognise) ? inspect_vpk : inspect_model)(path, &file, error))
        return false;
    file.path = mem_string(path);
    ARRAY_PUSH(inspection->files, file);
    return true;
}
