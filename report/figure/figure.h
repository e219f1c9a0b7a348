// Pictures, drawn by gnuplot as a child process from a script on its standard input.
// Text from a log reaches gnuplot only as data, where nothing runs.
#pragma once

#include "core/output.h"
#include "core/text.h"

// Colours that people with any common colour blindness can tell apart.
#define COLOUR_BAD "#d55e00"
#define COLOUR_GOOD "#0072b2"
#define COLOUR_PLAIN "#555555"

typedef struct {
    int width, height; // in pixels
    Text script;       // without the terminal
} Figure;

// A panel of the picture, in pixels from its top left corner.
typedef struct {
    double left, top, width, height;
} Panel;

// Makes the next plot fill the panel.
void figure_place(Figure *figure, Panel panel);

typedef enum { TEXT_LEFT, TEXT_RIGHT } TextSide;

// Writes text at a pixel, over whatever is there. Call it after the plots, within the multiplot.
void figure_write(Figure *figure, double x, double y, TextSide side, const char *font,
                  const char *text);

// Whether the path ends in .svg or .png; if not, an error that names the option.
bool figure_check_path(const char *path, const char *option, Error *error);

// Stages the picture, as SVG or PNG by the path's ending, and adds the path to `drawn`. When
// gnuplot is missing or fails, that is only a warning, so that the tables are still written.
bool figure_stage(const Figure *figure, const char *path, Outputs *outputs, Strings *drawn,
                  Warnings *warnings, Error *error);

typedef struct {
    const Figure *figure;
    const char *path;
    bool drawn;
} FigureFile;

// The same for several, with up to `jobs` gnuplots at once.
bool figures_stage(FigureFile *files, size_t count, unsigned jobs, Outputs *outputs,
                   Warnings *warnings, Error *error);

// Stages and commits one picture, and frees it.
bool figure_save(Figure *figure, const char *path, Strings *drawn, Warnings *warnings,
                 Error *error);

void figure_free(Figure *figure);

// Letters, digits, '-' and '_' alone, so that a map's name can be part of a file's. No two are
// alike.
Strings figure_file_stems(const Strings *names);
