#include "tests/support/program.h"

#include "core/child.h"
#include "core/files.h"

static ARRAY(json_t *) documents;

static Run run_script(const char *command)
{
    const char *program = snag_program();
    const char *script = "cd \"$1\" && PATH=\"$2:$PATH\" CORPUS=$3 SOURCE=$4 && eval \"$5\"";
    const char *folder = formatted("%.*s", (int)(path_name(program) - program), program);
    ChildResult child =
        child_run((const char *[]){"bash", "-c", script, "bash", scratch_path(""), folder,
                                   corpus_path(""), source_path(""), command, NULL},
                  (Slice){0});
    require(child.started);
    Run run = {child.status, formatted("%s", text_string(&child.output)),
               formatted("%s", text_string(&child.messages))};
    child_result_free(&child);
    return run;
}

static const char *command_from(const char *format, va_list arguments)
{
    Text text = {0};
    text_vformat(&text, format, arguments);
    const char *command = formatted("%s", text_string(&text));
    text_free(&text);
    return command;
}

static const char *output_of(const char *command)
{
    Run run = run_script(command);
    if (run.status != 0)
        fail_test("%s\nended with %d:\n%s%s", command, run.status, run.output, run.messages);
    return run.output;
}

Run shell(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *command = command_from(format, arguments);
    va_end(arguments);
    return run_script(command);
}

const char *shell_output(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *command = command_from(format, arguments);
    va_end(arguments);
    return output_of(command);
}

json_t *shell_json(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *command = command_from(format, arguments);
    va_end(arguments);
    json_error_t problem;
    json_t *document = json_loads(output_of(formatted("%s --format json", command)), 0, &problem);
    if (!document)
        fail_test("%s\ngave no JSON: %s", command, problem.text);
    ARRAY_PUSH(documents, document);
    return document;
}

void check_refused(Run run, const char *part, const char *file, int line)
{
    if (run.status != 2 || *run.output)
        fail_test_at(file, line, "expected status 2 and no output, got %d:\n%s%s", run.status,
                     run.output, run.messages);
    check_contains(run.messages, part, true, file, line);
    check_contains(run.messages, "hint: ", true, file, line);
}

static json_t *element_with(json_t *array, const char *key, const char *value)
{
    for (size_t i = 0; i < json_array_size(array); i++) {
        const char *found = json_string_value(json_object_get(json_array_get(array, i), key));
        if (found && strcmp(found, value) == 0)
            return json_array_get(array, i);
    }
    return NULL;
}

static json_t *json_step(json_t *node, const char *step)
{
    const char *equals = strchr(step, '=');
    if (equals)
        return element_with(node, formatted("%.*s", (int)(equals - step), step), equals + 1);
    return json_is_array(node) ? json_array_get(node, strtoul(step, NULL, 10))
                               : json_object_get(node, step);
}

json_t *json_at(json_t *root, const char *path)
{
    json_t *node = root;
    for (Slice rest = slice_of(path); node && rest.length;) {
        Slice step = slice_cut(&rest, '.');
        node = json_step(node, formatted("%.*s", (int)step.length, step.start));
    }
    if (!node)
        fail_test("no %s in %.4000s", path, json_dumps(root, JSON_COMPACT));
    return node;
}

double number_at(json_t *root, const char *path)
{
    json_t *node = json_at(root, path);
    if (!json_is_number(node))
        fail_test("%s is not a number", path);
    return json_number_value(node);
}

size_t count_at(json_t *root, const char *path)
{
    json_t *node = json_at(root, path);
    if (!json_is_array(node))
        fail_test("%s is not an array", path);
    return json_array_size(node);
}

const char *string_at(json_t *root, const char *path)
{
    const char *text = json_string_value(json_at(root, path));
    if (!text)
        fail_test("%s is not a string", path);
    return text;
}

const char *warning_in(json_t *document, const char *code)
{
    json_t *warning = element_with(json_at(document, "warnings"), "code", code);
    return warning ? string_at(warning, "text") : NULL;
}
