#include "ingest/logs/rows/held_rows.h"

#include "core/os.h"

enum { MOST_BYTES_IN_MEMORY = 4 << 20 };

static void add_cell(Text *bytes, Slice cell)
{
    uint32_t length = (uint32_t)cell.length;
    text_add_slice(bytes, (Slice){(const char *)&length, sizeof length});
    text_add_slice(bytes, cell);
}

static bool spill(HeldRows *held)
{
    held->file = held->file ? held->file : os_open_temporary();
    bool ok = held->file && fseeko(held->file, 0, SEEK_END) == 0;
    ARRAY_EACH(HeldGroup, group, held->groups) {
        HeldChunk chunk = {.bytes = group->bytes.length};
        ok = ok && (!chunk.bytes || (fgetpos(held->file, &chunk.start) == 0 &&
                                     fwrite(group->bytes.bytes, chunk.bytes, 1, held->file) == 1));
        if (ok && chunk.bytes)
            ARRAY_PUSH(group->chunks, chunk);
        text_free(&group->bytes);
    }
    held->bytes_in_memory = 0;
    return ok;
}

bool held_rows_add(HeldRows *held, size_t group, HeldRow row, const Slice *cells,
                   const Facts *facts)
{
    while (held->groups.count <= group)
        ARRAY_PUSH(held->groups, (HeldGroup){0});
    Text *bytes = &held->groups.items[group].bytes;
    size_t before = bytes->length;
    row.fact_count = facts->count;
    text_add_slice(bytes, (Slice){(const char *)&row, sizeof row});
    for (size_t i = 0; i < row.cell_count; i++)
        add_cell(bytes, cells[i]);
    ARRAY_EACH(const Fact, fact, *facts) {
        add_cell(bytes, slice_of(fact->key));
        add_cell(bytes, slice_of(fact->value));
    }
    held->bytes_in_memory += bytes->length - before;
    return held->bytes_in_memory < MOST_BYTES_IN_MEMORY || spill(held);
}

static void take_all(const char *bytes, size_t size, HeldRowTaker *take, void *context)
{
    ARRAY(Slice) cells = {0};
    for (size_t at = 0; at < size;) {
        HeldRow row;
        memcpy(&row, bytes + at, sizeof row);
        at += sizeof row;
        for (cells.count = 0; cells.count < row.cell_count + 2 * row.fact_count;) {
            uint32_t length;
            memcpy(&length, bytes + at, sizeof length);
            ARRAY_PUSH(cells, (Slice){bytes + at + sizeof length, length});
            at += sizeof length + length;
        }
        take(context, &row, cells.items);
    }
    ARRAY_FREE(cells);
}

static void free_group(HeldGroup *group)
{
    ARRAY_FREE(group->chunks);
    text_free(&group->bytes);
}

bool held_rows_take(HeldRows *held, size_t index, HeldRowTaker *take, void *context)
{
    if (index >= held->groups.count)
        return true;
    HeldGroup *group = &held->groups.items[index];
    bool ok = true;
    ARRAY_EACH(const HeldChunk, chunk, group->chunks) {
        char *bytes = mem_resize(NULL, chunk->bytes, 1);
        ok = ok && fsetpos(held->file, &chunk->start) == 0 &&
             fread(bytes, chunk->bytes, 1, held->file) == 1;
        take_all(bytes, ok ? chunk->bytes : 0, take, context);
        free(bytes);
    }
    take_all(group->bytes.bytes, ok ? group->bytes.length : 0, take, context);
    held->bytes_in_memory -= group->bytes.length;
    free_group(group);
    return ok;
}

void held_rows_free(HeldRows *held)
{
    ARRAY_EACH(HeldGroup, group, held->groups)
        free_group(group);
    ARRAY_FREE(held->groups);
    if (held->file)
        fclose(held->file);
    *held = (HeldRows){0};
}
