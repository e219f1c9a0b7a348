// Runs a fuzz target on each file of a folder, whole and cut short at every byte.
#include "core/files.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/testing.h"

#include <stdio.h>

int main(int count, char **arguments)
{
    Strings files = {0};
    Warnings warnings = {0};
    Error error;
    if (count != 2 || !folder_list(arguments[1], &files, &warnings, &error) || !files.count) {
        fprintf(stderr, "give a folder of inputs\n");
        return EXIT_FAILURE;
    }
    for (size_t i = 0; i < files.count; i++) {
        fprintf(stderr, "%s\n", files.items[i]);
        Slice input = file_contents(files.items[i]);
        for (size_t length = 0; length <= input.length; length++) {
            uint8_t *exact = mem_copy(input.start, length, 1); // so that a sanitizer sees its end
            LLVMFuzzerTestOneInput(exact, length);
            free(exact);
        }
    }
    strings_free(&files);
    warnings_free(&warnings);
    return EXIT_SUCCESS;
}
