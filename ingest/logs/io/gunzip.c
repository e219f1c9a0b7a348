#include "ingest/logs/io/gunzip.h"

#include <isa-l/igzip_lib.h>

enum { INPUT_BYTES = 64 << 10, LARGEST_STEP_BYTES = 1 << 30, USUAL_HEADER_BYTES = 1 << 10 };

struct Gunzip {
    ByteSource packed;
    struct inflate_state state;
    bool in_member, source_ended; // gzip files joined end to end are one file
    uint8_t input[INPUT_BYTES];
};

Gunzip *gunzip_new(ByteSource packed)
{
    Gunzip *gunzip = mem_zeroed(1, sizeof *gunzip);
    gunzip->packed = packed;
    isal_inflate_init(&gunzip->state);
    gunzip->state.next_in = gunzip->input;
    return gunzip;
}

// ISA-L misreads a member's header that comes in two parts, so the input is topped up early.
static bool refill(Gunzip *gunzip, Error *error)
{
    struct inflate_state *state = &gunzip->state;
    if (gunzip->source_ended || state->avail_in >= USUAL_HEADER_BYTES)
        return true;
    size_t got, room = INPUT_BYTES - state->avail_in;
    state->next_in = memmove(gunzip->input, state->next_in, state->avail_in);
    if (!byte_source_fill(gunzip->packed, (char *)gunzip->input + state->avail_in, room, &got,
                          error))
        return false;
    state->avail_in += (uint32_t)got;
    gunzip->source_ended = got < room;
    return true;
}

static bool read_unpacked(void *context, char *buffer, size_t capacity, size_t *size, Error *error)
{
    Gunzip *gunzip = context;
    struct inflate_state *state = &gunzip->state;
    uint32_t room = capacity < LARGEST_STEP_BYTES ? (uint32_t)capacity : LARGEST_STEP_BYTES;
    state->next_out = (uint8_t *)buffer;
    state->avail_out = room;
    while (state->avail_out == room) {
        if (!refill(gunzip, error))
            return false;
        if (!gunzip->in_member && !state->avail_in)
            break;
        if (!gunzip->in_member && *state->next_in == 0) { // tar pads what it packs
            state->next_in++;
            state->avail_in--;
            continue;
        }
        if (!gunzip->in_member)
            isal_inflate_reset(state);
        state->crc_flag = ISAL_GZIP;
        int status = isal_inflate(state);
        if (status != ISAL_DECOMP_OK)
            return FAIL(error, "the gzip data is damaged%s" DAMAGED_ARCHIVE_HINT,
                        status == ISAL_INCORRECT_CHECKSUM ? ": its checksum is wrong" : "");
        gunzip->in_member = state->block_state != ISAL_BLOCK_FINISH;
        if (gunzip->in_member && gunzip->source_ended && state->avail_out == room)
            return FAIL(error, "the gzip data is cut short" DAMAGED_ARCHIVE_HINT);
    }
    *size = room - state->avail_out;
    return true;
}

ByteSource gunzip_source(Gunzip *gunzip)
{
    return (ByteSource){gunzip, read_unpacked};
}

void gunzip_free(Gunzip *gunzip)
{
    free(gunzip);
}
