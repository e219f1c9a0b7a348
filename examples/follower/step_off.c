// The stock NextBot with one change. When it lands on a rim part-way down a drop, it plans the same
// drop again for ever. This one looks for the edge, and steps off it.
#include <navref/follower.h>
#include <string.h>

static const float STRIDE = 16;   // u to the side
static const double PATIENCE = 1; // s for a step

typedef struct {
    float yaw;
    double until;
} Step;

static int is_a_drop(const NavrefHost *host, const NavrefBot *bot, NavrefPoint beside)
{
    NavrefPoint below = {beside.x, beside.y, beside.z - bot->step_height};
    return host->trace_body(bot, bot->position, beside).fraction == 1 &&
           host->trace_body(bot, beside, below).fraction == 1;
}

static void look_for_the_edge(const NavrefHost *host, const NavrefBot *bot, Step *step)
{
    static const struct {
        float x, y, yaw;
    } WAYS[] = {{1, 0, 0}, {0, 1, 90}, {-1, 0, 180}, {0, -1, 270}};
    for (size_t i = 0; i < sizeof WAYS / sizeof *WAYS; i++) {
        NavrefPoint beside = bot->position;
        beside.x += STRIDE * WAYS[i].x;
        beside.y += STRIDE * WAYS[i].y;
        if (is_a_drop(host, bot, beside)) {
            step->yaw = WAYS[i].yaw;
            step->until = bot->seconds + PATIENCE;
            host->event(bot, "step-off");
            host->narrate(bot, "steps off toward", &beside);
            return;
        }
    }
}

static void think(const NavrefHost *host, const NavrefBot *bot, NavrefCommand *command)
{
    Step *step = (Step *)bot->memory;
    if (bot->on_ground && bot->seconds < step->until) {
        command->yaw = step->yaw;
        command->keys = NAVREF_KEY_FORWARD;
        return;
    }
    step->until = 0;
    const char *failure = host->run_stock(bot, command);
    if (failure && strcmp(failure, "fell_off") == 0 && bot->on_ground)
        look_for_the_edge(host, bot, step);
}

const NavrefFollower *navref_follower(void)
{
    static const NavrefFollower FOLLOWER = {NAVREF_FOLLOWER_VERSION, "nextbot", sizeof(Step),
                                            think};
    return &FOLLOWER;
}
