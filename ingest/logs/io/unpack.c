#include "ingest/logs/io/unpack.h"

#include "core/files.h"
#include "core/os.h"
#include "core/scan.h"
#include "ingest/logs/io/gunzip.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>

// Logs pack to a tenth or so. Whatever grows far more than that is made to exhaust its reader.
enum {
    FREELY_UNPACKED_BYTES = 8 << 20,
    MOST_GROWTH = 200,
    MEMBER_COST_BYTES = 1024,
    MOST_LAYERS = 6,
    BUFFER_BYTES = 16 << 10,
};

typedef enum { PLAIN, GZIP, COMPRESSED, ARCHIVE } Packing;

typedef struct {
    PlainFileVisitor *visit;
    void *context;
    ByteSource outermost;
    uint64_t packed_bytes, unpacked_bytes;
} Unpacker;

// The bytes that come out of one layer of packing.
typedef struct {
    Unpacker *unpacker;
    ByteSource bytes;
} Layer;

typedef struct {
    struct archive *archive;
    ByteSource packed;
    bool source_failed;
    Error source_error;
    char buffer[BUFFER_BYTES];
} ArchiveReader;

static Packing packing_of(const Peek *peek)
{
    static const struct {
        size_t offset, length;
        const char *magic;
        Packing packing;
    } signs[] = {
        {0, 3, "\x1f\x8b\x08", GZIP},
        {0, 4, "\x28\xb5\x2f\xfd", COMPRESSED}, // zstd
        {0, 4, "\x50\x2a\x4d\x18", COMPRESSED}, // zstd, written in parallel
        {0, 6, "\3757zXZ\0", COMPRESSED},
        {4, 6, "1AY&SY", COMPRESSED}, // bzip2
        {0, 4, "PK\3\4", ARCHIVE},
        {0, 4, "PK\5\6", ARCHIVE},
        {257, 6, "ustar\0", ARCHIVE},
        {257, 8, "ustar  \0", ARCHIVE},
    };
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        if (peek->size >= signs[i].offset + signs[i].length &&
            memcmp(peek->head + signs[i].offset, signs[i].magic, signs[i].length) == 0)
            return signs[i].packing;
    }
    return PLAIN;
}

static bool read_outermost(void *context, char *buffer, size_t capacity, size_t *size, Error *error)
{
    Unpacker *unpacker = context;
    if (!unpacker->outermost.read(unpacker->outermost.context, buffer, capacity, size, error))
        return false;
    unpacker->packed_bytes += *size;
    return true;
}

static bool charge(Unpacker *unpacker, size_t bytes, Error *error)
{
    unpacker->unpacked_bytes += bytes;
    return unpacker->unpacked_bytes <=
               FREELY_UNPACKED_BYTES + MOST_GROWTH * unpacker->packed_bytes ||
           FAIL(error,
                "it unpacks to more than %d times its size" HINT
                "if it is a true log, unpack it into a pipe and read that as '-'",
                MOST_GROWTH);
}

static bool read_layer(void *context, char *buffer, size_t capacity, size_t *size, Error *error)
{
    Layer *layer = context;
    return layer->bytes.read(layer->bytes.context, buffer, capacity, size, error) &&
           charge(layer->unpacker, *size, error);
}

static bool drain(ByteSource source, Error *error)
{
    char buffer[PEEK_BYTES];
    for (size_t size = 1; size;) {
        if (!source.read(source.context, buffer, sizeof buffer, &size, error))
            return false;
    }
    return true;
}

static bool unpack(Unpacker *unpacker, PlainFile file, unsigned depth, Error *error);

// Reads the layer to its end whatever is in it, since that is where its checksum is.
static bool unpack_layer(Unpacker *unpacker, PlainFile file, unsigned depth, Error *error)
{
    Layer layer = {unpacker, file.bytes};
    file.bytes = (ByteSource){&layer, read_layer};
    return unpack(unpacker, file, depth + 1, error) &&
           (drain(file.bytes, error) || FAIL_AT(error, file.path, 0, "%s", error->text));
}

static la_ssize_t give_packed(struct archive *archive, void *context, const void **bytes)
{
    (void)archive;
    ArchiveReader *reader = context;
    size_t size;
    *bytes = reader->buffer;
    reader->source_failed |= !reader->packed.read(reader->packed.context, reader->buffer,
                                                  BUFFER_BYTES, &size, &reader->source_error);
    return reader->source_failed ? ARCHIVE_FATAL : (la_ssize_t)size;
}

static bool fail_archive(ArchiveReader *reader, Error *error)
{
    if (reader->source_failed)
        return FAIL(error, "%s", reader->source_error.text);
    const char *reason = archive_error_string(reader->archive);
    return FAIL(error, "cannot be unpacked: %s" DAMAGED_ARCHIVE_HINT,
                reason ? reason : "it is cut short or damaged");
}

static bool read_member(void *context, char *buffer, size_t capacity, size_t *size, Error *error)
{
    ArchiveReader *reader = context;
    la_ssize_t got = archive_read_data(reader->archive, buffer, capacity);
    if (got < 0)
        return fail_archive(reader, error);
    *size = (size_t)got;
    return true;
}

typedef struct {
    struct archive *archive;
    char *name; // the caller frees it; NULL at the end and on failure
    bool is_file, failed;
} Entry;

static void read_entry(void *context)
{
    Entry *next = context;
    struct archive_entry *entry;
    int status = archive_read_next_header(next->archive, &entry);
    next->failed = status != ARCHIVE_OK && status != ARCHIVE_WARN && status != ARCHIVE_EOF;
    if (next->failed || status == ARCHIVE_EOF)
        return;
    char *name = os_utf8_name(archive_entry_pathname(entry), archive_entry_pathname_w(entry));
    next->name = name ? name : mem_string("unnamed");
    next->is_file = archive_entry_filetype(entry) == AE_IFREG && !archive_entry_hardlink(entry);
}

static char *next_entry(ArchiveReader *reader, bool *is_file, bool *failed)
{
    Entry next = {.archive = reader->archive};
    os_with_utf8_locale(read_entry, &next); // in the C locale, a name that is not ASCII is dropped
    *is_file = next.is_file;
    *failed = next.failed;
    return next.name;
}

static bool is_spreadsheet_part(Slice name)
{
    return slice_is(name, "[Content_Types].xml") || slice_is(name, "mimetype") ||
           scan_begins(name, "_rels/") || scan_begins(name, "docProps/") ||
           scan_begins(name, "xl/");
}

// Hidden members are passed over, as in a folder.
static bool unpack_member(Unpacker *unpacker, PlainFile member, Slice name, unsigned depth,
                          size_t *visited, Error *error)
{
    while (slice_skip(&name, "./") || slice_skip(&name, "/")) {
    }
    char *path = mem_format("%s/%s", member.path, name.start);
    member.path = path;
    member.in_archive = true;
    bool hidden = path_name(path)[0] == '.', read;
    Layer layer = {unpacker, member.bytes};
    if (hidden)
        read = drain((ByteSource){&layer, read_layer}, error) ||
               FAIL_AT(error, path, 0, "%s", error->text);
    else
        read = unpack_layer(unpacker, member, depth, error);
    *visited += !hidden;
    free(path);
    return read;
}

static bool unpack_entries(Unpacker *unpacker, ArchiveReader *reader, PlainFile file,
                           Packing packing, unsigned depth, Error *error)
{
    size_t visited = 0;
    bool read = true, is_file, failed = false;
    file.bytes = (ByteSource){reader, read_member};
    for (char *name; read && !file.refusal && (name = next_entry(reader, &is_file, &failed));
         free(name)) {
        if (packing == COMPRESSED) {
            read = unpack_layer(unpacker, file, depth, error);
            visited++;
        } else if (!charge(unpacker, MEMBER_COST_BYTES + strlen(name), error)) {
            read = FAIL_AT(error, file.path, 0, "%s", error->text);
        } else if (!visited && is_spreadsheet_part(slice_of(name))) {
            file.refusal =
                "this is a spreadsheet or another office document" HINT "save the sheet as CSV";
        } else if (is_file) {
            read = unpack_member(unpacker, file, slice_of(name), depth, &visited, error);
        }
    }
    if (failed)
        return fail_archive(reader, error) || FAIL_AT(error, file.path, 0, "%s", error->text);
    if (!read || visited)
        return read;
    if (!file.refusal)
        file.refusal = "this archive holds no files" HINT "pack the logs again";
    return unpacker->visit(unpacker->context, &file, error);
}

static bool unpack_archive(Unpacker *unpacker, PlainFile file, Packing packing, unsigned depth,
                           Error *error)
{
    ArchiveReader *reader = mem_zeroed(1, sizeof *reader);
    struct archive *archive = reader->archive = archive_read_new();
    if (!archive)
        mem_exhausted();
    reader->packed = file.bytes;
    if (packing == COMPRESSED) {
        archive_read_support_filter_zstd(archive);
        archive_read_support_filter_xz(archive);
        archive_read_support_filter_bzip2(archive);
        archive_read_support_format_raw(archive);
        archive_read_support_format_empty(archive);
    } else {
        archive_read_support_format_zip_streamable(archive);
        archive_read_support_format_tar(archive);
    }
    bool read =
        archive_read_open(archive, reader, NULL, give_packed, NULL) == ARCHIVE_OK
            ? unpack_entries(unpacker, reader, file, packing, depth, error)
            : fail_archive(reader, error) || FAIL_AT(error, file.path, 0, "%s", error->text);
    archive_read_free(archive);
    free(reader);
    return read;
}

static bool unpack(Unpacker *unpacker, PlainFile file, unsigned depth, Error *error)
{
    Peek peek;
    if (!peek_start(&peek, file.bytes, error))
        return FAIL_AT(error, file.path, 0, "%s", error->text);
    file.bytes = peek_source(&peek);
    Packing packing = packing_of(&peek);
    if (packing == PLAIN)
        return unpacker->visit(unpacker->context, &file, error);
    if (depth == MOST_LAYERS)
        return FAIL_AT(error, file.path, 0,
                       "it is packed more than %d layers deep" HINT "unpack the outer layers",
                       MOST_LAYERS);
    if (packing != GZIP)
        return unpack_archive(unpacker, file, packing, depth, error);
    Gunzip *gunzip = gunzip_new(file.bytes);
    file.bytes = gunzip_source(gunzip);
    bool read = unpack_layer(unpacker, file, depth, error);
    gunzip_free(gunzip);
    return read;
}

bool unpack_source(const char *path, ByteSource source, PlainFileVisitor *visit, void *context,
                   Error *error)
{
    Unpacker unpacker = {.visit = visit, .context = context, .outermost = source};
    return unpack(&unpacker, (PlainFile){.path = path, .bytes = {&unpacker, read_outermost}}, 0,
                  error);
}

bool unpack_file(const char *path, PlainFileVisitor *visit, void *context, Error *error)
{
    bool is_input = strcmp(path, "-") == 0;
    FILE *file = is_input ? stdin : os_open(path, OS_READ);
    if (!file)
        return FAIL_AT(error, path, 0,
                       "cannot be opened: %s" HINT "check the path and its permissions",
                       strerror(errno));
    bool read = unpack_source(path, byte_source_of_stream(file), visit, context, error);
    if (!is_input)
        fclose(file);
    return read;
}
