// What a follower reports goes to the bot's result and to the observer.
#include "navref/trial/ledger.h"

#include <stdarg.h>
#include <stdio.h>

static const double ONE_ACT_SECONDS = 1;
static const double AFTERMATH_SECONDS = 10;

enum { SENTENCE_BYTES = 256 };

const char *nav_failure_name(NavFailure failure)
{
    static const char *const NAMES[NAV_FAILURE_COUNT] = {
        [NAV_FAILURE_STUCK] = "stuck",
        [NAV_FAILURE_FAIL_STUCK] = "fail_stuck",
        [NAV_FAILURE_FELL_OFF] = "fell_off",
        [NAV_FAILURE_NO_PATH] = "no_path",
    };
    return NAMES[failure];
}

NavMoment nav_trial_moment(const NavTrial *trial, const NavBot *bot)
{
    return (NavMoment){trial->seconds, (uint32_t)(bot - trial->bots), &bot->body};
}

void nav_trial_report_event(const NavTrial *trial, const NavBot *bot, const char *name)
{
    const NavObserver *observer = &trial->setup->observer;
    if (observer->event)
        observer->event(observer->context, nav_trial_moment(trial, bot), name);
}

static void blame_recent_fixes(const NavTrial *trial, NavBot *bot)
{
    NavLedger *ledger = &bot->ledger;
    for (uint32_t fix = 0; fix < trial->setup->follower->fix_count; fix++)
        if (ledger->fixes_awaiting_aftermath >> fix & 1 &&
            trial->seconds - ledger->fix_acted[fix] <= AFTERMATH_SECONDS)
            bot->result->fixes[fix].stuck_after++;
    ledger->fixes_awaiting_aftermath = 0;
}

void nav_trial_report_failure(NavTrial *trial, NavBot *bot, NavFailure failure)
{
    bot->result->failures[failure]++;
    bot->result->link = bot->link;
    bot->ledger.failed[failure] = trial->seconds;
    if (failure == NAV_FAILURE_STUCK)
        blame_recent_fixes(trial, bot);
    nav_trial_report_event(trial, bot, nav_failure_name(failure));
}

void nav_trial_report_fix(NavTrial *trial, NavBot *bot, uint32_t fix)
{
    NavLedger *ledger = &bot->ledger;
    bool is_new = trial->seconds - ledger->fix_acted[fix] >= ONE_ACT_SECONDS;
    ledger->fix_acted[fix] = trial->seconds;
    if (!is_new)
        return;
    bot->result->fixes[fix].acts++;
    ledger->fixes_awaiting_aftermath |= 1U << fix;
    nav_trial_report_event(trial, bot, trial->setup->follower->fixes[fix].name);
}

void nav_trial_narrate(const NavTrial *trial, const NavBot *bot, const NavVec *place,
                       const char *format, ...)
{
    const NavObserver *observer = &trial->setup->observer;
    if (!observer->narrate)
        return;
    char sentence[SENTENCE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(sentence, sizeof sentence, format, arguments);
    va_end(arguments);
    observer->narrate(observer->context, nav_trial_moment(trial, bot), sentence, place);
}
