#include "stats/reduce/intent.h"

#include "core/scan.h"
#include "ingest/logs/rows/values.h"

static const char *const FIELD_SPELLINGS[INTENT_FIELD_COUNT] = {
    [FIELD_GOAL_X] = "goal_x",
    [FIELD_GOAL_Y] = "goal_y",
    [FIELD_GOAL_Z] = "goal_z",
    [FIELD_HEALTH] = "health hp hit_points hitpoints current_health player_health bot_health",
    [FIELD_DEAD] = "dead is_dead isdead life_state lifestate", // Source's is 0 while alive
    [FIELD_STATE] = "state status bot_state ai_state",
    [FIELD_FREEZE] = ("is_freeze_period isfreezeperiod freeze_period is_freeze_time is_freezetime "
                      "freezetime freeze is_frozen isfrozen frozen"),
};

static const char *const CUE_SPELLINGS[] = {
    [CUE_ARRIVES] = ("arrived arrive arrival goal_reached reached_goal target_reached "
                     "destination_reached navigation_finished move_success onmovetosuccess"),
    [CUE_SETS_OFF] = ("set_off depart departed retarget new_goal set_goal goal_set new_target "
                      "set_destination move_to"),
    [CUE_FAILS] = "stuck fail_stuck fell_off no_path trapped",
    [CUE_BUSY] = "engage hurt damage pursue retreat pickup weapon grab lap checkpoint",
    [CUE_FIGHTS] = "attack shot shoot fire fired weapon_fire",
};

// Games stop a bot up to about 1.5 m short. One that logs arrivals would have said so.
static const float AT_GOAL = 64, AT_GOAL_UNANNOUNCED = 16, GOAL_HALF_HEIGHT = 64; // u
static const float SAME_GOAL = 64;  // u: a goal that is another bot moves
static const float NEAR_GOAL = 128; // u: a goal that is replaced from this near was reached
static const float SET_OFF = 64;    // u from where it arrived, if only its moving can tell
static const float JOSTLED = 256;   // u: how far a crowd may push one that waits

IntentField intent_field_named(Slice column)
{
    IntentField field = 0;
    while (field < INTENT_FIELD_COUNT && !scan_is_one_of(column, FIELD_SPELLINGS[field]))
        field++;
    return field;
}

void intent_layout_update(IntentLayout *layout, const MatchInfo *info)
{
    while (layout->columns_seen < names_count(&info->columns)) {
        IntentField field = intent_field_named(info->columns.texts.items[layout->columns_seen++]);
        if (field < INTENT_FIELD_COUNT && !layout->fields[field]) {
            layout->fields[field] = layout->columns_seen;
            layout->has_fields = true;
        }
    }
    for (size_t event = layout->cues.count; event < names_count(&info->events); event++) {
        Cue cue = CUE_FIGHTS;
        while (cue > CUE_NONE &&
               !scan_is_one_of(info->events.texts.items[event], CUE_SPELLINGS[cue]))
            cue--;
        ARRAY_PUSH(layout->cues, cue);
    }
}

void intent_layout_free(IntentLayout *layout)
{
    ARRAY_FREE(layout->cues);
}

static inline Slice cell_of(const IntentLayout *layout, const Record *record, IntentField field)
{
    uint32_t number = layout->fields[field];
    return number && number <= record->field_count ? record->fields[number - 1] : (Slice){0};
}

// An empty cell leaves the flag as it was.
static void read_flag(const IntentLayout *layout, IntentField field, const Record *record,
                      bool *flag)
{
    Slice cell = value_trim(cell_of(layout, record, field));
    double number;
    if (cell.length)
        *flag = value_is_true(cell) || (value_lone_number(cell, &number) && number > 0);
}

// Such as 80, 80% or 80/100.
static bool read_health(const IntentLayout *layout, const Record *record, double *health)
{
    Slice cell = cell_of(layout, record, FIELD_HEALTH);
    if (!cell.length)
        return false;
    *health = cell.start[0] != '0';
    bool is_plain =
        is_digit(cell.start[0]) && (*health > 0 || cell.length == 1 || strchr("%/", cell.start[1]));
    return is_plain || value_lone_number(cell, health);
}

// Health that was never above 0 is a placeholder, or a bot that cannot be hurt.
static void read_life(Intent *intent, const IntentLayout *layout, const Record *record)
{
    double health;
    Slice state = cell_of(layout, record, layout->fields[FIELD_DEAD] ? FIELD_DEAD : FIELD_STATE);
    if (state.length && scan_is_one_of(value_trim(state), "dead dying")) {
        intent->dead = true;
    } else if (layout->fields[FIELD_DEAD]) {
        read_flag(layout, FIELD_DEAD, record, &intent->dead);
    } else if (read_health(layout, record, &health)) {
        intent->had_health |= health > 0;
        intent->dead = intent->had_health && health <= 0;
    } else if (state.length) {
        intent->dead = false;
    }
}

static inline bool is_near(NavVec a, NavVec b, float radius)
{
    NavVec apart = nav_sub(a, b);
    return apart.x * apart.x + apart.y * apart.y <= radius * radius &&
           fabsf(apart.z) <= GOAL_HALF_HEIGHT;
}

// A flat world's goal has two axes, and takes the third from the bot.
static bool read_goal(const IntentLayout *layout, const Record *record, const Frame *frame,
                      NavVec at, NavVec *goal)
{
    if (!cell_of(layout, record, FIELD_GOAL_X).length)
        return false;
    NavVec own = frame_out(frame, at);
    double axes[3] = {own.x, own.y, own.z};
    int given = 0;
    for (IntentField axis = FIELD_GOAL_X; axis <= FIELD_GOAL_Z; axis++) {
        double value;
        if (value_lone_number(cell_of(layout, record, axis), &value)) {
            axes[axis] = value;
            given++;
        }
    }
    if (given < 2 || !position_from_axes(axes, goal))
        return false;
    // Many games write 0, 0, 0 for no goal, so only a bot that is there is taken to have meant it.
    bool is_origin = goal->x == 0 && goal->y == 0 && goal->z == 0;
    *goal = frame_in(frame, *goal);
    return !is_origin || is_near(at, *goal, NEAR_GOAL);
}

static GoalChange follow_goal(Intent *intent, const IntentLayout *layout, const Record *record,
                              const Frame *frame, NavVec at)
{
    bool is_there = intent->has_goal && is_near(at, intent->goal, NEAR_GOAL);
    intent->came_to_goal |=
        is_there && nav_distance(at, intent->goal) <= intent->first_distance - SET_OFF;
    NavVec goal;
    bool plain = record->event == EVENT_NONE, given = read_goal(layout, record, frame, at, &goal);
    intent->samples_goal |= given && plain;
    if (given && intent->has_goal && nav_distance(goal, intent->first_goal) <= SAME_GOAL) {
        intent->goal = goal;
        return GOAL_SAME;
    }
    // Where only events carry the goal, a sample without one says nothing.
    if (!given && !(intent->has_goal && plain && intent->samples_goal))
        return GOAL_SAME;
    bool reached = intent->came_to_goal;
    intent->came_to_goal = false;
    intent->stated = true;
    intent->has_goal = given;
    if (given) {
        intent->goal = intent->first_goal = goal;
        intent->first_distance = nav_distance(at, goal);
        intent->arrived = false;
    } else if (is_there && !intent->failed) {
        intent->arrived = true;
        intent->arrived_at = at;
    }
    return reached ? GOAL_REACHED : GOAL_CHANGED;
}

GoalChange intent_read(Intent *intent, const IntentLayout *layout, const Record *record,
                       const Frame *frame, NavVec at)
{
    read_life(intent, layout, record);
    if (layout->fields[FIELD_FREEZE])
        read_flag(layout, FIELD_FREEZE, record, &intent->frozen);
    return intent->has_goal || cell_of(layout, record, FIELD_GOAL_X).length
               ? follow_goal(intent, layout, record, frame, at)
               : GOAL_SAME;
}

void intent_take_cue(Intent *intent, IntentLayout *layout, Cue cue, NavVec at)
{
    layout->logs_arrivals |= cue == CUE_ARRIVES;
    layout->logs_departures |= cue == CUE_SETS_OFF;
    if (cue >= CUE_BUSY)
        return;
    intent->stated |= cue == CUE_ARRIVES;
    intent->arrived = cue == CUE_ARRIVES;
    intent->failed = cue == CUE_FAILS;
    intent->arrived_at = intent->failed_at = at;
}

void intent_forget(Intent *intent)
{
    intent->has_goal = intent->came_to_goal = intent->arrived = intent->failed = false;
}

bool intent_is_waiting(Intent *intent, const IntentLayout *layout, NavVec at)
{
    if (intent->arrived) {
        bool will_be_told = layout->logs_departures ||
                            (intent->has_goal ? is_near(intent->arrived_at, intent->goal, JOSTLED)
                                              : intent->samples_goal);
        intent->arrived = is_near(at, intent->arrived_at, will_be_told ? JOSTLED : SET_OFF);
    }
    intent->failed = intent->failed && is_near(at, intent->failed_at, SET_OFF);
    return intent->arrived ||
           (intent->has_goal && !intent->failed &&
            is_near(at, intent->goal, layout->logs_arrivals ? AT_GOAL_UNANNOUNCED : AT_GOAL));
}
