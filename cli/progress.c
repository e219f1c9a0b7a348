#include "cli/progress.h"

#include "core/os.h"

#include <time.h>

#define CLEAR_LINE "\r\033[K"

// Draws once a second, so a quick job shows nothing.
static void *draw(void *argument)
{
    ProgressLine *line = argument;
    struct timespec next;
    clock_gettime(CLOCK_REALTIME, &next);
    unsigned seconds = 0;
    pthread_mutex_lock(&line->lock);
    for (next.tv_sec++; !line->ended;) {
        if (pthread_cond_timedwait(&line->wake, &line->lock, &next) == 0)
            continue;
        next.tv_sec++;
        size_t total = atomic_load(&line->progress.total);
        fprintf(stderr, CLEAR_LINE "%s, %u s", line->label, ++seconds);
        if (line->details)
            fprintf(stderr, ": %s", line->details);
        else if (total)
            fprintf(stderr, ": %zu of %zu", atomic_load(&line->progress.done), total);
        fflush(stderr);
    }
    pthread_mutex_unlock(&line->lock);
    if (seconds)
        fputs(CLEAR_LINE, stderr);
    fflush(stderr);
    return NULL;
}

void progress_begin(ProgressLine *line, const char *label)
{
    *line = (ProgressLine){
        .label = label, .lock = PTHREAD_MUTEX_INITIALIZER, .wake = PTHREAD_COND_INITIALIZER};
    line->running = os_is_terminal(stderr) && pthread_create(&line->thread, NULL, draw, line) == 0;
}

void progress_describe(ProgressLine *line, char *details)
{
    pthread_mutex_lock(&line->lock);
    free(line->details);
    line->details = details;
    pthread_mutex_unlock(&line->lock);
}

void progress_end(ProgressLine *line)
{
    if (!line->running)
        return;
    pthread_mutex_lock(&line->lock);
    line->ended = true;
    pthread_cond_signal(&line->wake);
    pthread_mutex_unlock(&line->lock);
    pthread_join(line->thread, NULL);
    free(line->details);
}
