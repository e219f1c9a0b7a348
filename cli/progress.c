#include "cli/progress.h"

#include <stdbool.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

static const double QUIET_SECONDS = 0.5, REDRAW_SECONDS = 0.1;

// There is one terminal, so there is one line.
static double next_draw;
static bool drawn;

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

void progress_show(size_t done, size_t total)
{
    if (next_draw == 0)
        next_draw = now() + QUIET_SECONDS;
    if (now() < next_draw || !isatty(STDERR_FILENO))
        return;
    fprintf(stderr, "\r\033[Kreading: %zu of %zu files", done, total);
    next_draw = now() + REDRAW_SECONDS;
    drawn = true;
}

void progress_end(void)
{
    if (drawn)
        fputs("\r\033[K", stderr);
    drawn = false;
    next_draw = 0;
}
