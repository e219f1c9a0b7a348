#include "study/run/run.h"

#include "study/run/first_matches.h"

// The longer nothing happens, the less often the servers are asked.
static const double SHORTEST_PAUSE = 0.0002, LONGEST_PAUSE = 0.05, PAUSE_GROWTH = 1.25; // s

typedef struct {
    const RunSetup *setup;
    Ledger ledger;
    char *real_folder;
    Server *servers; // by slot
    FirstMatches first;
    Look *look;
    size_t pairs_done; // from the first, without a gap
    size_t look_due;   // at this many pairs
    size_t offered;    // matches that were started or found played
    size_t matches_left, matches_played;
    double began; // s on the steady clock
} Run;

static bool is_pair_done(const Run *run, size_t pair)
{
    const bool *played = &run->ledger.played[run_order((RunMatch){.pair = pair})];
    return pair <= run->setup->plan->pairs && played[ARM_BASE] && played[ARM_CHANGE];
}

static bool is_over(const Run *run)
{
    return run->look->reason != STOP_AT_PAIRS || run->pairs_done == run->setup->plan->pairs;
}

// A run of fixed length looks once, to find a mistaken option early, and then only to show
// progress.
static bool look_if_due(Run *run, Error *error)
{
    const RunSetup *setup = run->setup;
    const RunPlan *plan = setup->plan;
    bool is_last = run->pairs_done == plan->pairs;
    if (run->pairs_done < run->look_due && !is_last)
        return true;
    run->look_due = next_look(run->pairs_done, plan->maps.count);
    bool decides = setup->question->table.until || setup->question->gates->count;
    if (!decides && (is_last || (run->look->metric && !setup->show)))
        return true;
    if (!look_at_pairs(setup->question, run->pairs_done, run->look, error))
        return false;
    if (!decides)
        run->look->reason = STOP_AT_PAIRS;
    return true;
}

static bool count_pairs(Run *run, Error *error)
{
    while (!is_over(run) && is_pair_done(run, run->pairs_done + 1) && !os_interrupt_is_waiting()) {
        run->pairs_done++;
        if (!first_matches_check(&run->first, &run->ledger, run->setup->question, error)) {
            for (size_t arm = 0; arm < RUN_ARM_COUNT; arm++) {
                if (!run->first.has_played[arm])
                    ledger_set_aside(&run->ledger, arm);
            }
            return false;
        }
        if (!look_if_due(run, error))
            return false;
    }
    return true;
}

// The arms take turns to go first, so that neither always meets a warmer machine.
static RunMatch match_in_turn(size_t turn)
{
    size_t pair = turn / RUN_ARM_COUNT;
    return (RunMatch){(turn + pair) % RUN_ARM_COUNT, pair + 1, RUN_FINISHED};
}

static bool fill_slots(Run *run, Error *error)
{
    const RunSetup *setup = run->setup;
    size_t total = setup->plan->pairs * RUN_ARM_COUNT;
    for (size_t slot = 0; slot < setup->jobs; slot++) {
        while (run->offered < total && run->ledger.played[run_order(match_in_turn(run->offered))])
            run->offered++;
        if (run->offered < total && !run->servers[slot].match.pair &&
            !server_start(&run->servers[slot], run->real_folder, setup->plan,
                          match_in_turn(run->offered++), slot, error))
            return false;
    }
    return true;
}

static bool collect_matches(Run *run, Error *error)
{
    for (Server *server = run->servers; server < run->servers + run->setup->jobs; server++) {
        if (!server->match.pair || !server_has_ended(server, run->setup->limits))
            continue;
        run->ledger.played[run_order(server->match)] = true;
        run->ledger.endings[run_order(server->match)] = server->match.ending;
        run->matches_played++;
        run->matches_left--;
        if (!server_keep_match(server, run->setup->folder, error))
            return false;
    }
    return true;
}

static bool wait_for_a_match(Run *run, Error *error)
{
    size_t before = run->matches_played;
    double pause = SHORTEST_PAUSE;
    while (collect_matches(run, error)) {
        if (run->matches_played > before || os_interrupt_is_waiting())
            return true;
        os_sleep(pause);
        pause = fmin(pause * PAUSE_GROWTH, LONGEST_PAUSE);
    }
    return false;
}

static void show_progress(const Run *run)
{
    double each = run->matches_played
                      ? (os_steady_seconds() - run->began) / (double)run->matches_played
                      : NAN;
    if (run->setup->show)
        run->setup->show(run->setup->context, (RunProgress){run->pairs_done, run->look,
                                                            each * (double)run->matches_left});
}

static bool play(Run *run, Error *error)
{
    size_t total = run->setup->plan->pairs * RUN_ARM_COUNT;
    for (size_t i = 0; i < total; i++)
        run->matches_left += !run->ledger.played[i];
    // Counting comes first, so that a run which had stopped starts nothing when it is taken up.
    while (count_pairs(run, error)) {
        if (os_interrupt_is_waiting())
            return FAIL(error,
                        "interrupted; %s keeps the %zu matches that were over" HINT
                        "give the same command to go on",
                        run->setup->folder, total - run->matches_left);
        if (is_over(run))
            return true;
        show_progress(run);
        if (!fill_slots(run, error) || !wait_for_a_match(run, error))
            break;
    }
    return false;
}

bool run_play(const RunSetup *setup, Look *look, Error *error)
{
    Run run = {setup, .servers = mem_zeroed(setup->jobs, sizeof(Server)), .look = look,
               .look_due = next_look(0, setup->plan->maps.count), .began = os_steady_seconds()};
    bool ok = ledger_open(&run.ledger, setup->folder, setup->plan, error);
    run.real_folder = os_real_path(setup->folder);
    ok = ok && play(&run, error);
    servers_abandon(run.servers, setup->jobs);
    look->pairs = run.pairs_done;
    ok = ok && ledger_keep_pairs(&run.ledger, run.pairs_done, error);
    ledger_close(&run.ledger);
    free(run.real_folder);
    free(run.servers);
    return ok;
}
