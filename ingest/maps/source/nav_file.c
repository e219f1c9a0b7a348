// A .nav as a mesh format: perhaps compressed, and with the writer that suits its version.
#include "ingest/maps/mesh_formats.h"
#include "ingest/maps/source/nav_layout.h"
#include "ingest/maps/source/nav_write.h"
#include "ingest/maps/source/valve_lzma.h"

bool source_nav_recognise(Slice head)
{
    return valve_lzma_recognise(head) || slice_skip(&head, NAV_MAGIC);
}

bool source_nav_read(const MapInput *input, NavMeshBuilder *builder, MeshFile *file)
{
    Slice plain = input->bytes;
    char *unpacked = NULL;
    if (valve_lzma_recognise(plain))
        plain.start = unpacked = valve_lzma_unpack(input->bytes, &plain.length);
    NavLayout layout = {0};
    bool ok = plain.start && scan_begins(plain, NAV_MAGIC)
                  ? source_nav_parse(input, plain, builder, file, &layout)
                  : FAIL(input->error,
                         "%s: this LZMA data is cut short, is damaged or holds no mesh" SAVE_AGAIN,
                         input->path);
    if (ok) {
        text_add_slice(&file->bytes, plain);
        file->writer = source_nav_writer(layout.version);
    }
    nav_layout_free(&layout);
    free(unpacked);
    return ok;
}
