#include "study/trials/decisions.h"

#include "study/level/place.h"
#include "study/trials/trial_bots.h"

enum { LONGEST_CYCLE = 6 }; // decisions

typedef struct {
    const Frame *frame;
    const TrialBots *trial_bots;
    Decisions decisions;
} Listener;

static bool same_decisions(const Decision *a, const Decision *b, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (a[i].bot != b[i].bot || strcmp(a[i].text, b[i].text) != 0 || b[i].times != 1 ||
            a[i].times != a[0].times)
            return false;
    return true;
}

// When the list ends with the same run of decisions twice, the second goes into the first.
static void fold_cycle(Decisions *decisions)
{
    for (size_t length = 1; length <= LONGEST_CYCLE && 2 * length <= decisions->count; length++) {
        Decision *again = decisions->items + decisions->count - length, *first = again - length;
        if (!same_decisions(first, again, length))
            continue;
        for (size_t i = 0; i < length; i++) {
            first[i].times++;
            first[i].until = again[i].seconds;
            free(again[i].text);
        }
        decisions->count -= length;
        return;
    }
}

static void tell(void *context, NavMoment moment, const char *text, const NavVec *place)
{
    Listener *listener = context;
    char *where = place ? place_text(listener->frame, *place) : NULL;
    ARRAY_PUSH(listener->decisions,
               (Decision){moment.seconds, moment.seconds,
                          listener->trial_bots->starts.items[moment.bot]->name,
                          frame_out(listener->frame, moment.body->position),
                          where ? mem_format("%s %s", text, where) : mem_string(text), 1});
    free(where);
    fold_cycle(&listener->decisions);
}

Decisions decisions_of_trial(const Experiment *experiment, const Variant *variant, size_t trial)
{
    TrialBots trial_bots =
        trial_bots_make(experiment_of(experiment, variant), &variant->level, trial);
    Listener listener = {&experiment->frame, &trial_bots, {0}};
    trial_bots_run(&trial_bots, (NavObserver){.context = &listener, .narrate = tell});
    trial_bots_free(&trial_bots);
    return listener.decisions;
}

void decisions_free(Decisions *decisions)
{
    ARRAY_EACH(Decision, decision, *decisions)
        free(decision->text);
    ARRAY_FREE(*decisions);
}
