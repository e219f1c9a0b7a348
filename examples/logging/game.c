// A whole game that logs for snag. One bot walks between two goals and rests at each. In the arm
// named "base", a door on the way sometimes holds it.
//
//     cc -I../../include game.c -lm -o game
//     ./game yard base 1 && ./game yard change 1 && snag hotspots yard_*.csv
#include <snag_log.h>

#include <math.h>
#include <stdlib.h>

enum { TICKS_PER_SECOND = 20, MATCH_SECONDS = 120, REST_SECONDS = 6, DOOR_SECONDS = 5 };
enum { TRIPS_PER_JAM = 3 };

static const double SPEED = 200;                 // u/s
static const double FAR_X = 2000, DOOR_X = 1000; // u

typedef struct {
    double x, goal_x;
    double held_until; // s
    int is_resting;
    long trips;
} Bot;

// A row with no event is a sample.
static void log_bot(SnagLog *log, double now, const Bot *bot, const char *event)
{
    snag_log_set_goal(log, bot->goal_x, 0, 0);
    snag_log_set(log, "behavior", bot->is_resting ? "rest" : "travel");
    snag_log_event(log, now, "Ada", bot->x, 0, 0, event, NULL);
}

static void update_bot(SnagLog *log, double now, Bot *bot, int door_jams)
{
    const double step = SPEED / TICKS_PER_SECOND;
    if (now < bot->held_until)
        return;
    if (bot->is_resting) {
        bot->is_resting = 0;
        bot->goal_x = FAR_X - bot->goal_x;
        bot->trips++;
        log_bot(log, now, bot, "set_off");
    }
    bot->x += copysign(step, bot->goal_x - bot->x);
    if (fabs(bot->x - bot->goal_x) < step / 2) {
        bot->is_resting = 1;
        bot->held_until = now + REST_SECONDS;
        log_bot(log, now, bot, "arrived");
    } else if (door_jams && fabs(bot->x - DOOR_X) < step / 2 && bot->trips % TRIPS_PER_JAM == 0) {
        bot->held_until = now + DOOR_SECONDS;
    }
}

int main(int count, char **arguments)
{
    if (count != 4) {
        fputs("usage: game LOG_PREFIX ARM SEED\n", stderr);
        return EXIT_FAILURE;
    }
    const char *arm = arguments[2], *seed = arguments[3];
    SnagLog log;
    if (!snag_log_open_new(&log, arguments[1])) {
        perror(arguments[1]);
        return EXIT_FAILURE;
    }
    snag_log_fact(&log, "map", "yard");
    snag_log_fact(&log, "source", "simulated");
    snag_log_fact(&log, "arm", arm);
    snag_log_fact(&log, "pair", seed); // the two arms' matches of one seed are compared
    snag_log_columns(&log, "goal,behavior");

    Bot bot = {0, FAR_X, 0, 0, strtol(seed, NULL, 10) % TRIPS_PER_JAM};
    log_bot(&log, 0, &bot, "spawn");
    for (int tick = 1; tick <= MATCH_SECONDS * TICKS_PER_SECOND; tick++) {
        double now = (double)tick / TICKS_PER_SECOND;
        update_bot(&log, now, &bot, strcmp(arm, "base") == 0);
        log_bot(&log, now, &bot, NULL);
    }
    snag_log_match_event(&log, MATCH_SECONDS, "match_end", NULL);
    return snag_log_close(&log) ? EXIT_SUCCESS : EXIT_FAILURE;
}
