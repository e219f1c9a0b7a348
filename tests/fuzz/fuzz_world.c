#include "ingest/maps/world_file.h"
#include "tests/fuzz/fuzz.h"

FUZZ_TARGET
{
    WorldFile file;
    Warnings warnings = {0};
    Error error;
    if (fuzz_check(world_file_read(fuzz_file(input), &(Frame){0}, &file, &warnings, &error),
                   &error))
        world_file_free(&file);
    warnings_free(&warnings);
}
