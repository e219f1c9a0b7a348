#include "report/figure/figure.h"

#include "core/child.h"
#include "core/files.h"
#include "core/pool.h"
#include "report/render/home.h"

#include <ctype.h>
#include <strings.h>

enum { LONGEST_STEM = 80 };

bool figure_check_path(const char *path, const char *option, Error *error)
{
    return path_has_ending(path, ".svg") || path_has_ending(path, ".png") ||
           FAIL(error,
                "%s: cannot tell what kind of picture '%.200s' is" HINT
                "end the name in .svg or .png",
                option, path);
}

// A quote would end the field, and gnuplot reads a backslash as an escape.
static void add_label_field(Text *script, const char *text)
{
    char *hidden = home_hidden(text), *clean = text_printable(slice_of(hidden));
    text_add(script, " \"");
    for (const char *at = clean; *at; at++) {
        if (*at == '\\')
            text_add_char(script, '\\');
        text_add_char(script, *at == '"' ? '\'' : *at);
    }
    text_add(script, "\"");
    free(clean);
    free(hidden);
}

void figure_place(Figure *figure, Panel panel)
{
    text_format(&figure->script,
                "set lmargin at screen %g\nset rmargin at screen %g\nset tmargin at screen %g\nset "
                "bmargin at screen %g\n",
                panel.left / figure->width, (panel.left + panel.width) / figure->width,
                1 - panel.top / figure->height, 1 - (panel.top + panel.height) / figure->height);
}

void figure_write(Figure *figure, double x, double y, TextSide side, const char *font,
                  const char *text)
{
    Text *script = &figure->script;
    text_format(script, "$words << EOD\n%g %g", x, y);
    add_label_field(script, text);
    text_add(script, "\nEOD\nunset border\nunset tics\nunset grid\nunset xlabel\nunset "
                     "ylabel\nunset colorbox\nunset key\nunset logscale\nunset arrow\n");
    figure_place(figure, (Panel){0, 0, figure->width, figure->height});
    text_format(
        script,
        "plot [0:%d][%d:0] $words using 1:2:3 with labels %s font '%s' textcolor rgb '#222222'\n",
        figure->width, figure->height, side == TEXT_LEFT ? "left" : "right", font);
}

static void warn_of_failure(const ChildResult *child, Warnings *warnings)
{
    Slice rest = slice_trim(slice_of(text_string(&child->messages))), last = rest;
    while (rest.length)
        last = slice_trim(slice_cut(&rest, '\n'));
    if (!child->started)
        warn(warnings, "no_gnuplot",
             "No figures were drawn, because gnuplot was not found. Install it: gnuplot-nox on "
             "Debian and Ubuntu, or from www.gnuplot.info for Windows, where it must be on the "
             "PATH.");
    else
        warn(warnings, "gnuplot_failed",
             "A figure was not drawn; gnuplot said: %.*s. Check that it is 5.2 or later, with the "
             "svg and pngcairo terminals.",
             (int)last.length, last.start);
}

typedef struct {
    const FigureFile *files;
    ChildResult *results;
} Batch;

static void draw(void *context, size_t index)
{
    const Batch *batch = context;
    const Figure *figure = batch->files[index].figure;
    bool svg = path_has_ending(batch->files[index].path, ".svg");
    // The two terminals measure type differently; fontscale makes them agree.
    Text script = {0};
    text_format(&script,
                "set encoding utf8\n"
                "set terminal %s size %d,%d noenhanced font 'DejaVu Sans,10' fontscale %s"
                " background '#ffffff'\n"
                "set multiplot\n",
                svg ? "svg" : "pngcairo", figure->width, figure->height, svg ? "1.33" : "1");
    text_add_slice(&script, (Slice){text_string(&figure->script), figure->script.length});
    text_add(&script, "\nunset multiplot\n");
    // -d keeps it from reading start-up files.
    batch->results[index] =
        child_run((const char *[]){"gnuplot", "-d", NULL}, (Slice){script.bytes, script.length});
    text_free(&script);
}

bool figures_stage(FigureFile *files, size_t count, unsigned jobs, Outputs *outputs,
                   Warnings *warnings, Error *error)
{
    Batch batch = {files, mem_zeroed(count, sizeof(ChildResult))};
    pool_run(jobs, count, draw, &batch);
    bool ok = true;
    for (size_t i = 0; i < count; i++) {
        ChildResult *child = &batch.results[i];
        files[i].drawn = child->started && child->status == 0 && child->output.length;
        if (files[i].drawn)
            ok = ok && outputs_stage(outputs, files[i].path,
                                     (Slice){child->output.bytes, child->output.length}, error);
        else
            warn_of_failure(child, warnings);
        child_result_free(child);
    }
    free(batch.results);
    return ok;
}

bool figure_stage(const Figure *figure, const char *path, Outputs *outputs, Strings *drawn,
                  Warnings *warnings, Error *error)
{
    FigureFile file = {figure, path, false};
    bool ok = figures_stage(&file, 1, 1, outputs, warnings, error);
    if (file.drawn)
        strings_add(drawn, path);
    return ok;
}

bool figure_save(Figure *figure, const char *path, Strings *drawn, Warnings *warnings, Error *error)
{
    Outputs outputs = {0};
    bool ok = figure_stage(figure, path, &outputs, drawn, warnings, error) &&
              outputs_commit(&outputs, error);
    outputs_discard(&outputs);
    figure_free(figure);
    return ok;
}

void figure_free(Figure *figure)
{
    text_free(&figure->script);
}

static char *file_stem(const char *name)
{
    char *stem = mem_substring(name, strnlen(name, LONGEST_STEM));
    for (char *at = stem; *at; at++) {
        if (!isalnum((unsigned char)*at) && (*at != '-' || at == stem))
            *at = '_';
    }
    return stem;
}

Strings figure_file_stems(const Strings *names)
{
    Strings stems = {0};
    ARRAY_EACH(char *const, name, *names) {
        char *stem = file_stem(*name);
        bool taken = false; // whatever the case, since some disks ignore it
        ARRAY_EACH(char *const, other, stems)
            taken |= strcasecmp(*other, stem) == 0;
        char *unique = taken ? mem_format("%s.%zu", stem, stems.count + 1) : mem_string(stem);
        ARRAY_PUSH(stems, unique);
        free(stem);
    }
    return stems;
}
