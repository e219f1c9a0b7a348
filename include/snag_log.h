/* snag_log.h: writes snag's native log from a game. One header for C99 and C++, with no
 * dependencies; copy it into your project. MIT licence.
 *
 *     SnagLog log;
 *     snag_log_open(&log, "logs/match_07.csv");
 *     snag_log_fact(&log, "map", "ntre_ghost_ctg");
 *     snag_log_sample(&log, now, "Ada", x, y, z);                 each tick, or twice a second
 *     snag_log_event(&log, now, "Ada", x, y, z, "fell_off", NULL);
 *     snag_log_match_event(&log, now, "round_start", NULL);
 *     snag_log_close(&log);
 *
 * Times are seconds of game time, and positions are the bot's feet. On a zeroed log, a closed one
 * or one that failed to open, every call does nothing. Use a log from one thread at a time.
 */
#ifndef SNAG_LOG_H
#define SNAG_LOG_H

#include <stdio.h>
#include <string.h>

typedef struct SnagLog {
    FILE *file;
    int has_header;
} SnagLog;

/* Creates or replaces the file. Returns 0 if it cannot. */
static inline int snag_log_open(SnagLog *log, const char *path)
{
#ifdef _MSC_VER
#pragma warning(suppress : 4996) /* fopen_s would lock out a reader during the match */
#endif
    log->file = fopen(path, "wb");
    log->has_header = 0;
    return log->file != NULL;
}

/* Returns 0 if anything could not be written. */
static inline int snag_log_close(SnagLog *log)
{
    FILE *file = log->file;
    log->file = NULL;
    if (!file)
        return 0;
    int written = !ferror(file);
    return fclose(file) == 0 && written;
}

/* Names that begin with snag_log_private_ may change. */

static inline void snag_log_private_text(FILE *file, const char *text, int quoted)
{
    for (; *text; text++) {
        if (quoted && *text == '"')
            fputc('"', file);
        fputc(*text == '\n' || *text == '\r' ? ' ' : *text, file);
    }
}

static inline void snag_log_private_cell(FILE *file, const char *text)
{
    fputc(',', file);
    if (!text || !*text)
        return;
    int quoted = strpbrk(text, ",\"") || text[0] == ' ' || text[strlen(text) - 1] == ' ';
    fputs(quoted ? "\"" : "", file);
    snag_log_private_text(file, text, quoted);
    fputs(quoted ? "\"" : "", file);
}

/* Three decimals, without "%f", which writes a comma in some locales. */
static inline void snag_log_private_number(FILE *file, double value)
{
    double size = value < 0 ? -value : value;
    if (!(size < 1e15)) {
        fputs("nan", file);
        return;
    }
    double rounded = size * 1000 + 0.5;
#ifdef __cplusplus
    long long thousandths = static_cast<long long>(rounded);
#else
    long long thousandths = (long long)rounded;
#endif
    fprintf(file, "%s%lld.%03lld", value < 0 ? "-" : "", thousandths / 1000, thousandths % 1000);
}

static inline void snag_log_private_row(SnagLog *log, double seconds, const char *bot,
                                        const double *position, const char *event,
                                        const char *detail)
{
    if (!log->file)
        return;
    if (!log->has_header)
        fputs("t,bot,x,y,z,event,detail\n", log->file);
    log->has_header = 1;
    snag_log_private_number(log->file, seconds);
    snag_log_private_cell(log->file, bot);
    for (int axis = 0; axis < 3; axis++) {
        fputc(',', log->file);
        if (position)
            snag_log_private_number(log->file, position[axis]);
    }
    snag_log_private_cell(log->file, event);
    snag_log_private_cell(log->file, detail);
    fputc('\n', log->file);
    if (event) /* so that a crash loses no event */
        fflush(log->file);
}

/* A fact of the match, such as map, arm, pair, spawn, up ("y") or units ("m").
 * A new value for map or match starts a new match in the same file. */
static inline void snag_log_fact(SnagLog *log, const char *key, const char *value)
{
    if (!log->file || !key || !value)
        return;
    fputs("# ", log->file);
    snag_log_private_text(log->file, key, 0);
    fputc('=', log->file);
    snag_log_private_text(log->file, value, 0);
    fputc('\n', log->file);
}

/* Where a living bot is. */
static inline void snag_log_sample(SnagLog *log, double seconds, const char *bot, double x,
                                   double y, double z)
{
    const double position[3] = {x, y, z};
    snag_log_private_row(log, seconds, bot, position, NULL, NULL);
}

/* What happened to a bot: stuck, fail_stuck, fell_off, no_path, trapped, spawn, death, or any name
 * of your own. `detail` may be NULL; for a death it is the killer's name, or "world". */
static inline void snag_log_event(SnagLog *log, double seconds, const char *bot, double x, double y,
                                  double z, const char *event, const char *detail)
{
    const double position[3] = {x, y, z};
    snag_log_private_row(log, seconds, bot, position, event, detail);
}

/* What happened to the match: round_start, round_live, round_end or match_end. */
static inline void snag_log_match_event(SnagLog *log, double seconds, const char *event,
                                        const char *detail)
{
    snag_log_private_row(log, seconds, NULL, NULL, event, detail);
}

#endif
