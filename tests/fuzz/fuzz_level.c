// What `nav bake` reads: OBJ models, .gset files, and scenes with [bake]. Nothing is baked.
#include "ingest/maps/bake_file.h"
#include "tests/fuzz/fuzz.h"

FUZZ_TARGET
{
    BakeJob job = bake_job_new();
    Warnings warnings = {0};
    Error error;
    fuzz_check(bake_job_read(fuzz_file(input), NULL, &job, &warnings, &error), &error);
    bake_job_free(&job);
    warnings_free(&warnings);
}
