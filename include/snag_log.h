/* snag_log.h: writes snag's native log from a game. One header for C99 and C++, with no
 * dependencies; copy it into your project. MIT licence.
 *
 *     SnagLog log;
 *     snag_log_open_new(&log, "logs/match");                      logs/match_0001.csv, or the next
 *     snag_log_fact(&log, "map", "ntre_ghost_ctg");
 *     snag_log_columns(&log, "goal,behavior,health");
 *
 *     snag_log_set_goal(&log, goal_x, goal_y, goal_z);            for the next row only
 *     snag_log_set(&log, "behavior", "Capture");
 *     snag_log_sample(&log, now, "Ada", x, y, z);                 each tick, or twice a second
 *     snag_log_event(&log, now, "Ada", x, y, z, "fell_off", NULL);
 *
 *     snag_log_match_event(&log, now, "match_end", NULL);
 *     snag_log_close(&log);
 *
 * Times are seconds of game time, and positions are the bot's feet. On a zeroed log, a closed one
 * or one that failed to open, every call does nothing. Use a log from one thread at a time.
 */
#ifndef SNAG_LOG_H
#define SNAG_LOG_H

#include <errno.h>
#include <stdio.h>
#include <string.h>
#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <share.h>
#include <sys/stat.h>
#endif

/* Sizes include the final NUL. */
enum {
    SNAG_LOG_MOST_COLUMNS = 32,
    SNAG_LOG_NAME_BYTES = 48,
    SNAG_LOG_TEXT_BYTES = 128,
    SNAG_LOG_PATH_BYTES = 1024
};

typedef struct SnagLogColumn {
    char name[SNAG_LOG_NAME_BYTES];
    char text[SNAG_LOG_TEXT_BYTES];
    int has_number;
    double number;
} SnagLogColumn;

typedef struct SnagLog {
    FILE *file;
    int has_header;
    int lost_values;
    int column_count;
    SnagLogColumn columns[SNAG_LOG_MOST_COLUMNS];
} SnagLog;

/* Names that begin with snag_log_private_ may change.
 * Source's builds forbid fopen, time and several string functions by redefining their names, so
 * this header does without them, or puts the name back. */

#ifdef _WIN32
static inline FILE *snag_log_private_create(const char *path, const char *mode)
{
    /* MinGW's fopen ignores an x. Others may read the file during the match. */
    int file, flags = _O_WRONLY | _O_CREAT | _O_BINARY | (strchr(mode, 'x') ? _O_EXCL : _O_TRUNC);
    if (_sopen_s(&file, path, flags, _SH_DENYNO, _S_IREAD | _S_IWRITE) != 0)
        return NULL;
    return _fdopen(file, "wb");
}
#elif defined(fopen)
#pragma push_macro("fopen")
#undef fopen
#ifdef __cplusplus
extern "C" FILE *fopen(const char *path, const char *mode);
#else
extern FILE *fopen(const char *path, const char *mode);
#endif
static inline FILE *snag_log_private_create(const char *path, const char *mode)
{
    return fopen(path, mode);
}
#pragma pop_macro("fopen")
#else
static inline FILE *snag_log_private_create(const char *path, const char *mode)
{
    return fopen(path, mode);
}
#endif

static inline int snag_log_private_start(SnagLog *log, FILE *file)
{
    log->file = file;
    log->has_header = log->lost_values = log->column_count = 0;
    return file != NULL;
}

/* Copies up to `stop` or the end, as much as fits. Returns the length that it wanted to copy. */
static inline size_t snag_log_private_copy(char *to, size_t size, const char *from, char stop)
{
    size_t length = 0;
    for (; from[length] && from[length] != stop; length++) {
        if (length + 1 < size)
            to[length] = from[length];
    }
    to[length < size ? length : size - 1] = '\0';
    return length;
}

/* Creates or replaces the file. Returns 0 if it cannot. */
static inline int snag_log_open(SnagLog *log, const char *path)
{
    return snag_log_private_start(log, snag_log_private_create(path, "wb"));
}

/* Creates the first of PREFIX_0001.csv, PREFIX_0002.csv and so on that does not exist. Servers that
 * start at the same moment each get their own. Returns 0 if it cannot. */
static inline int snag_log_open_new(SnagLog *log, const char *prefix)
{
    enum { LEAST_DIGITS = 4, MOST_FILES = 9999999 };
    char path[SNAG_LOG_PATH_BYTES + sizeof "_9999999.csv"];
    size_t length = snag_log_private_copy(path, SNAG_LOG_PATH_BYTES, prefix, '\0');
    for (long number = 1; length < SNAG_LOG_PATH_BYTES && number <= MOST_FILES; number++) {
        size_t digits = LEAST_DIGITS;
        for (long rest = number / 10000; rest; rest /= 10)
            digits++;
        path[length] = '_';
        long rest = number;
        for (size_t i = digits; i > 0; i--, rest /= 10)
            path[length + i] = "0123456789"[rest % 10];
        snag_log_private_copy(path + length + 1 + digits, sizeof ".csv", ".csv", '\0');
        FILE *file = snag_log_private_create(path, "wbx");
        if (file || errno != EEXIST)
            return snag_log_private_start(log, file);
    }
    return snag_log_private_start(log, NULL);
}

/* Returns 0 if anything could not be written, or a column or its value was refused. */
static inline int snag_log_close(SnagLog *log)
{
    FILE *file = log->file;
    log->file = NULL;
    if (!file)
        return 0;
    int written = !ferror(file) && !log->lost_values;
    return fclose(file) == 0 && written;
}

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
    int quoted = strpbrk(text, ",\"") || text[0] == ' ' || strchr(text, '\0')[-1] == ' ';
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

static inline void snag_log_private_header(SnagLog *log)
{
    fputs("t,bot,x,y,z,event,detail", log->file);
    for (int i = 0; i < log->column_count; i++)
        snag_log_private_cell(log->file, log->columns[i].name);
    fputc('\n', log->file);
    log->has_header = 1;
}

static inline void snag_log_private_take_value(FILE *file, SnagLogColumn *column)
{
    snag_log_private_cell(file, column->text);
    if (column->has_number)
        snag_log_private_number(file, column->number);
    column->text[0] = '\0';
    column->has_number = 0;
}

static inline void snag_log_private_row(SnagLog *log, double seconds, const char *bot,
                                        const double *position, const char *event,
                                        const char *detail)
{
    if (!log->file)
        return;
    if (!log->has_header)
        snag_log_private_header(log);
    snag_log_private_number(log->file, seconds);
    snag_log_private_cell(log->file, bot);
    for (int axis = 0; axis < 3; axis++) {
        fputc(',', log->file);
        if (position)
            snag_log_private_number(log->file, position[axis]);
    }
    snag_log_private_cell(log->file, event);
    snag_log_private_cell(log->file, detail);
    for (int i = 0; i < log->column_count; i++)
        snag_log_private_take_value(log->file, &log->columns[i]);
    fputc('\n', log->file);
    if (event) /* so that a crash loses no event */
        fflush(log->file);
}

static inline int snag_log_private_same(const char *a, const char *b)
{
    for (; *a && *a == *b; a++)
        b++;
    return *a == *b;
}

static inline int snag_log_private_refuse(SnagLog *log)
{
    log->lost_values = 1;
    return 0;
}

static inline SnagLogColumn *snag_log_private_find(SnagLog *log, const char *name)
{
    for (int i = 0; log->file && name && i < log->column_count; i++) {
        if (snag_log_private_same(log->columns[i].name, name))
            return &log->columns[i];
    }
    return NULL;
}

static inline int snag_log_private_add_column(SnagLog *log, const char *name)
{
    if (snag_log_private_find(log, name))
        return 1;
    if (log->has_header || log->column_count == SNAG_LOG_MOST_COLUMNS)
        return snag_log_private_refuse(log);
    SnagLogColumn *column = &log->columns[log->column_count++];
    memset(column, 0, sizeof *column);
    snag_log_private_copy(column->name, sizeof column->name, name, '\0');
    return 1;
}

/* Adds columns, named between commas, before the first row. snag knows goal (which is goal_x,
 * goal_y and goal_z), behavior, class, team, move, health and is_freeze_period; any other name is
 * your own. Returns 0 after the first row, or past the limits above. */
static inline int snag_log_columns(SnagLog *log, const char *names)
{
    int added = log->file && names;
    while (added && *(names += strspn(names, ", "))) {
        char name[SNAG_LOG_NAME_BYTES];
        size_t length = snag_log_private_copy(name, sizeof name, names, ',');
        if (length >= sizeof name)
            return snag_log_private_refuse(log);
        names += length;
        while (name[length - 1] == ' ')
            name[--length] = '\0';
        added = snag_log_private_same(name, "goal")
                    ? snag_log_private_add_column(log, "goal_x") &&
                          snag_log_private_add_column(log, "goal_y") &&
                          snag_log_private_add_column(log, "goal_z")
                    : snag_log_private_add_column(log, name);
    }
    return added;
}

/* Each of these three gives a value to the next row alone, and returns 0 if snag_log_columns did
 * not name the column. Text is copied; if it is too long it is cut, and the result is 0. */
static inline int snag_log_set(SnagLog *log, const char *name, const char *text)
{
    SnagLogColumn *column = snag_log_private_find(log, name);
    if (!column)
        return snag_log_private_refuse(log);
    column->has_number = 0;
    size_t size = sizeof column->text;
    return snag_log_private_copy(column->text, size, text ? text : "", '\0') < size ||
           snag_log_private_refuse(log);
}

static inline int snag_log_set_number(SnagLog *log, const char *name, double number)
{
    SnagLogColumn *column = snag_log_private_find(log, name);
    if (!column)
        return snag_log_private_refuse(log);
    column->text[0] = '\0';
    column->has_number = 1;
    column->number = number;
    return 1;
}

/* Where the bot's path ends. A sample without one says that it has no goal. */
static inline int snag_log_set_goal(SnagLog *log, double x, double y, double z)
{
    return snag_log_set_number(log, "goal_x", x) && snag_log_set_number(log, "goal_y", y) &&
           snag_log_set_number(log, "goal_z", z);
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

/* What happened to a bot: stuck, fail_stuck, fell_off, no_path, trapped, arrived, set_off, spawn,
 * death, or any name of your own. `detail` may be NULL; for a death it is the killer's name, or
 * "world". */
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
