#include "cli/command.h"
#include "core/files.h"
#include "core/os.h"

#include <errno.h>
#include <stdio.h>

bool print_text(const Text *text, Error *error)
{
    if ((!text->length || fwrite(text->bytes, text->length, 1, stdout) == 1) && fflush(stdout) == 0)
        return true;
    if (errno == EPIPE || errno == EINVAL) // the second is how Windows tells of a closed pipe
        return FAIL(error, "standard output was closed before its end" HINT
                           "send it to a file, to have all of it");
    return FAIL(error,
                "cannot write to standard output: %s" HINT "free some space, or send it elsewhere",
                strerror(errno));
}

bool print_result(Invocation *invocation, Result *result, Error *error)
{
    // Markdown gets pasted elsewhere, where a full path would only show the user's folders.
    ARRAY_EACH(char *const, plot, invocation->plots)
        document_image(&result->document, path_name(*plot),
                       os_path_is_absolute(*plot) ? path_name(*plot) : *plot);
    Text text = {0};
    result_render(result, invocation->format, &invocation->warnings, &text);
    bool ok = print_text(&text, error);
    text_free(&text);
    result_free(result);
    return ok;
}

// A message may quote a file, so each of its lines is made printable.
void print_error(const Error *error)
{
    fputs("snag: ", stderr);
    for (Slice rest = slice_of(error->text); rest.length;) {
        char *line = text_printable(slice_cut(&rest, '\n'));
        fprintf(stderr, "%s\n", line);
        free(line);
    }
}
