#include "study/matches/waits.h"

#include "stats/infer/distribution.h"
#include "stats/peaks.h"
#include "stats/visits.h"

// Short stops are a habit only when they are frequent, and at many places of which few stand out.
enum { LEAST_STOP_PLACES = 15, RATE_PASSES = 3 };
static const double LEAST_STOP_RATE = 1 / 120.0; // per second of moving
static const double LONGEST_USUAL_STOP = 12;     // s
static const double SHORT_STOPS = 2;             // times the usual one
static const double MOST_PLACES_STANDING_OUT = 0.25;
static const double MOST_REPEATS = 2.5; // times the second stops at a place that luck gives
static const double STANDS_OUT = 0.001; // the chance that any place does by luck

static const double ARMS_DIFFER = 1.5;      // times as much standing
static const double ONE_ARM_BY_LUCK = 0.02; // the chance of all of a place's stops in one arm

enum { HABIT_MAJORITY = 2 };       // times the other episodes at a place
enum { LEAST_PATROL_MATCHES = 3 }; // in fewer, a bot may have been spawned into a loop
enum { SPAWN_JAM_BOTS = 3 };       // that never move, in one place and match

typedef struct {
    Match *match;
    Episode *episode;
    NavVec position; // in the inner frame
    Arm arm;
} Member;

typedef struct {
    Member *first, *end;
    size_t short_stops;
    double traffic; // bot-seconds of moving nearby
    bool stands_out;
} Site;

// In how many of each arm's matches something happens. It is told of them in order.
typedef struct {
    double matches[ARM_COUNT];
    const Match *last;
} Presence;

// One map's trouble.
typedef struct {
    ARRAY(Member) members;
    ARRAY(Site) sites;
    VisitCounter visits;
    Names posted_bots;     // that never move in some match
    ARRAY(Presence) posts; // by their number
    double matches[ARM_COUNT], bot_seconds[ARM_COUNT];
} Trouble;

static void dismiss(const Member *first, const Member *end, WaitReason reason)
{
    for (const Member *member = first; member < end; member++) {
        if (member->episode->wait == reason)
            member->episode->wait = WAIT_NONE;
    }
}

static void dismiss_everywhere(const Trouble *trouble, WaitReason reason)
{
    dismiss(trouble->members.items, trouble->members.items + trouble->members.count, reason);
}

static size_t count_reason(const Site *site, WaitReason reason)
{
    size_t count = 0;
    for (const Member *member = site->first; member < site->end; member++)
        count += member->episode->wait == reason;
    return count;
}

// An export pools the arms, and must leave out the same as a comparison of them would.
static Arm arm_of(const Arms *arms, Arm listed, const Match *match)
{
    const char *first = facts_get(&arms->matches[ARM_BASE].items[0]->facts, "arm"),
               *own = facts_get(&match->facts, "arm");
    return arms->arm_count == 1 && first && own && strcmp(first, own) != 0 ? ARM_CHANGE : listed;
}

static void gather(Trouble *trouble, const Arms *arms, Matches *matches)
{
    for (Arm listed = 0; listed < arms->arm_count; listed++) {
        ARRAY_EACH(const Match *const, each, arms->matches[listed]) {
            Match *match = &matches->items[*each - matches->items];
            if (!match->has_tracks)
                continue;
            Arm arm = arm_of(arms, listed, match);
            trouble->matches[arm]++;
            trouble->bot_seconds[arm] += match->bot_seconds;
            ARRAY_EACH(Episode, episode, *match_trouble(match)) {
                if (episode->placed)
                    ARRAY_PUSH(
                        trouble->members,
                        (Member){match, episode, frame_in(&match->frame, episode->position), arm});
            }
        }
    }
}

static void find_sites(Trouble *trouble)
{
    size_t count = trouble->members.count;
    NavVec *points = mem_zeroed(count, sizeof *points);
    uint32_t *labels = mem_zeroed(count, sizeof *labels);
    Member *members = trouble->members.items;
    for (size_t i = 0; i < count; i++)
        points[i] = members[i].position;
    Peaks peaks = peaks_find(points, count, labels);
    sort_by_peak(members, count, sizeof *members, labels);
    for (size_t i = 0; i < count; i++) {
        if (!i || labels[i] != labels[i - 1])
            ARRAY_PUSH(trouble->sites, (Site){.first = members + i});
        ARRAY_LAST(trouble->sites).end = members + i + 1;
    }
    ARRAY_FREE(peaks);
    free(labels);
    free(points);
}

static void note_presence(Presence *presence, const Member *member)
{
    presence->matches[member->arm] += member->match != presence->last;
    presence->last = member->match;
}

static bool is_usual(const Trouble *trouble, const Presence *presence)
{
    return 2 * presence->matches[ARM_BASE] >= trouble->matches[ARM_BASE] &&
           2 * presence->matches[ARM_CHANGE] >= trouble->matches[ARM_CHANGE];
}

static uint32_t bot_number(Trouble *trouble, const Member *member)
{
    return names_intern(&trouble->posted_bots,
                        member->match->tracks.texts.items[member->episode->track]);
}

static bool keeps_post(const Member *member)
{
    return member->episode->wait == WAIT_NEVER_MOVES || member->episode->wait == WAIT_PATROLS;
}

// While the members are still in order of match.
static void count_posted_bots(Trouble *trouble)
{
    ARRAY_EACH(const Member, member, trouble->members) {
        if (!keeps_post(member))
            continue;
        uint32_t bot = bot_number(trouble, member);
        if (bot == trouble->posts.count)
            ARRAY_PUSH(trouble->posts, (Presence){0});
        note_presence(&trouble->posts.items[bot], member);
    }
}

// That bot, or one in that place, must never move in half of each arm's matches. One that is
// spawned in a wall now and then is a fault, and so is a crowd that never leaves its spawn.
static void judge_posts(Trouble *trouble, const Site *site)
{
    Presence place = {0};
    size_t crowd = 0;
    bool is_jam = false;
    const Member *last = NULL;
    for (const Member *member = site->first; member < site->end; member++) {
        if (!keeps_post(member))
            continue;
        note_presence(&place, member);
        crowd = last && last->match == member->match
                    ? crowd + (last->episode->track != member->episode->track)
                    : 1;
        is_jam |= crowd >= SPAWN_JAM_BOTS;
        last = member;
    }
    for (const Member *member = site->first; member < site->end; member++) {
        if (keeps_post(member) &&
            (is_jam || !(is_usual(trouble, &place) ||
                         is_usual(trouble, &trouble->posts.items[bot_number(trouble, member)]))))
            member->episode->wait = WAIT_NONE;
    }
}

// A bot does not show its habit in every match, but its stops at the habit's places are the same.
static void extend_habit(const Site *site)
{
    double longest = 0;
    for (const Member *member = site->first; member < site->end; member++) {
        if (member->episode->wait == WAIT_STANDS_OFTEN)
            longest = fmax(longest, episode_seconds(member->episode));
    }
    if (count_reason(site, WAIT_STANDS_OFTEN) <=
        HABIT_MAJORITY * count_reason(site, WAIT_SHORT_STOPS))
        return;
    for (const Member *member = site->first; member < site->end; member++) {
        if (member->episode->wait == WAIT_SHORT_STOPS &&
            episode_seconds(member->episode) <= SHORT_STOPS * longest)
            member->episode->wait = WAIT_STANDS_OFTEN;
    }
}

// The median over places, so that one busy fault does not set it. NAN when there are too few.
static double usual_stop(const Trouble *trouble)
{
    ARRAY(double) means = {0};
    ARRAY_EACH(const Site, site, trouble->sites) {
        double count = (double)count_reason(site, WAIT_SHORT_STOPS), seconds = 0;
        for (const Member *member = site->first; member < site->end; member++)
            seconds +=
                member->episode->wait == WAIT_SHORT_STOPS ? episode_seconds(member->episode) : 0;
        if (count > 0)
            ARRAY_PUSH(means, seconds / count);
    }
    double usual =
        means.count < LEAST_STOP_PLACES ? NAN : quantile_of(means.items, means.count, 0.5);
    ARRAY_FREE(means);
    return usual;
}

// Returns the bot-seconds of moving on the whole map.
static double measure_traffic(Trouble *trouble, const Arms *arms)
{
    static const double LEAST_PASS = 1; // s nearby for each stop
    double moving = trouble->bot_seconds[ARM_BASE] + trouble->bot_seconds[ARM_CHANGE];
    for (Arm arm = 0; arm < arms->arm_count; arm++) {
        ARRAY_EACH(const Match *const, match, arms->matches[arm]) {
            if ((*match)->has_tracks)
                visits_unpack((*match)->visits, &trouble->visits);
        }
    }
    ARRAY_EACH(Site, site, trouble->sites) {
        NavVec sum = {0};
        double standing = 0;
        for (const Member *member = site->first; member < site->end; member++) {
            sum = nav_add(sum, nav_sub(member->position, site->first->position));
            standing += episode_seconds(member->episode);
        }
        NavVec middle = nav_along(site->first->position, sum, 1 / (float)(site->end - site->first));
        double nearby = visits_seconds_near(&trouble->visits, middle, PEAK_RADIUS + VISIT_SIZE / 2,
                                            PEAK_HALF_HEIGHT + VISIT_SIZE / 2);
        site->short_stops = count_reason(site, WAIT_SHORT_STOPS);
        site->traffic = fmax(nearby - standing, LEAST_PASS * (double)site->short_stops);
        moving -= standing;
    }
    return moving;
}

// Many small faults may each pass for luck, but together they repeat too often.
static bool stops_repeat(const Trouble *trouble, double rate)
{
    double repeats = 0, by_luck = 0;
    ARRAY_EACH(const Site, site, trouble->sites) {
        if (site->short_stops && !site->stands_out) {
            repeats += (double)site->short_stops - 1;
            by_luck += rate * site->traffic;
        }
    }
    return repeats > MOST_REPEATS * by_luck;
}

// Marks the places with more stops than their traffic explains. Returns whether the rest are alike.
static bool stops_are_alike(Trouble *trouble, double moving)
{
    double rate = 0, places = 0, standing_out = 0;
    for (int pass = 0; pass < RATE_PASSES; pass++) {
        double stops = places = standing_out = 0;
        ARRAY_EACH(const Site, site, trouble->sites)
            stops += site->stands_out ? 0 : (double)site->short_stops;
        rate = stops / moving;
        ARRAY_EACH(Site, site, trouble->sites) {
            site->stands_out = poisson_at_least(site->short_stops, rate * site->traffic) <
                               STANDS_OUT / (double)trouble->sites.count;
            places += site->short_stops > 0;
            standing_out += site->stands_out;
        }
    }
    return rate >= LEAST_STOP_RATE && places - standing_out >= LEAST_STOP_PLACES &&
           standing_out <= MOST_PLACES_STANDING_OUT * places && !stops_repeat(trouble, rate);
}

static void judge_short_stops(Trouble *trouble, const Arms *arms)
{
    double usual = usual_stop(trouble);
    bool are_short = usual <= LONGEST_USUAL_STOP;
    ARRAY_EACH(const Member, member, trouble->members) {
        if (!are_short || episode_seconds(member->episode) > SHORT_STOPS * usual)
            dismiss(member, member + 1, WAIT_SHORT_STOPS);
    }
    if (!are_short)
        return;
    double moving = measure_traffic(trouble, arms);
    bool alike = moving > 0 && stops_are_alike(trouble, moving);
    ARRAY_EACH(const Site, site, trouble->sites) {
        if (!alike || site->stands_out)
            dismiss(site->first, site->end, WAIT_SHORT_STOPS);
    }
}

static bool is_in_one_arm(const Trouble *trouble, const Site *site, WaitReason reason)
{
    double count[ARM_COUNT] = {0};
    for (const Member *member = site->first; member < site->end; member++)
        count[member->arm] += member->episode->wait == reason;
    Arm arm = count[ARM_BASE] > 0 ? ARM_BASE : ARM_CHANGE;
    double share =
        trouble->matches[arm] / (trouble->matches[ARM_BASE] + trouble->matches[ARM_CHANGE]);
    return count[ARM_BASE] * count[ARM_CHANGE] == 0 && pow(share, count[arm]) < ONE_ARM_BY_LUCK;
}

static bool arms_differ(const Trouble *trouble, WaitReason reason)
{
    double share[ARM_COUNT] = {0};
    ARRAY_EACH(const Member, member, trouble->members) {
        if (member->episode->wait == reason)
            share[member->arm] +=
                episode_seconds(member->episode) / trouble->bot_seconds[member->arm];
    }
    return trouble->matches[ARM_BASE] * trouble->matches[ARM_CHANGE] > 0 &&
           fmax(share[ARM_BASE], share[ARM_CHANGE]) >
               ARMS_DIFFER * fmin(share[ARM_BASE], share[ARM_CHANGE]);
}

// Standing is a fault where other bots get stuck too, and a change when one arm does more of it.
static void dismiss_doubtful(const Trouble *trouble, WaitReason reason)
{
    if (arms_differ(trouble, reason))
        dismiss_everywhere(trouble, reason);
    ARRAY_EACH(const Site, site, trouble->sites) {
        if (HABIT_MAJORITY * count_reason(site, WAIT_NONE) >= count_reason(site, reason) ||
            is_in_one_arm(trouble, site, reason))
            dismiss(site->first, site->end, reason);
    }
}

// A row for each place, but short stops are everywhere and get one.
static void list_waits(const Trouble *trouble, WaitReason reason, Waits *waits)
{
    size_t before = waits->count;
    ARRAY_EACH(const Site, site, trouble->sites) {
        bool listed = false;
        for (const Member *member = site->first; member < site->end; member++) {
            if (member->episode->wait != reason)
                continue;
            if (waits->count == before || (!listed && reason != WAIT_SHORT_STOPS))
                ARRAY_PUSH(*waits, (Wait){member->match->map, member->match->frame, reason,
                                          .position = member->episode->position});
            Wait *wait = &ARRAY_LAST(*waits);
            wait->places += !listed;
            wait->episodes++;
            wait->seconds += episode_seconds(member->episode);
            wait->longest = fmax(wait->longest, episode_seconds(member->episode));
            listed = true;
        }
    }
}

static int by_seconds(const void *a, const void *b)
{
    const Wait *first = a, *second = b;
    if (first->seconds != second->seconds)
        return COMPARE(second->seconds, first->seconds);
    return compare_positions(first->position, second->position);
}

static void judge_map(const Arms *arms, Matches *matches, Waits *waits)
{
    Trouble trouble = {0};
    gather(&trouble, arms, matches);
    bool any = false;
    ARRAY_EACH(const Member, member, trouble.members)
        any |= member->episode->wait != WAIT_NONE;
    if (any) {
        if (trouble.matches[ARM_BASE] + trouble.matches[ARM_CHANGE] < LEAST_PATROL_MATCHES)
            dismiss_everywhere(&trouble, WAIT_PATROLS);
        count_posted_bots(&trouble);
        find_sites(&trouble);
        ARRAY_EACH(const Site, site, trouble.sites) {
            judge_posts(&trouble, site);
            extend_habit(site);
        }
        judge_short_stops(&trouble, arms);
        dismiss_doubtful(&trouble, WAIT_PATROLS);
        dismiss_doubtful(&trouble, WAIT_STANDS_OFTEN);
        dismiss_doubtful(&trouble, WAIT_SHORT_STOPS);
        size_t before = waits->count;
        for (WaitReason reason = WAIT_NEVER_MOVES; reason < WAIT_REASON_COUNT; reason++)
            list_waits(&trouble, reason, waits);
        if (waits->count > before)
            array_sort(waits->items + before, waits->count - before, sizeof(Wait), by_seconds);
    }
    ARRAY_FREE(trouble.members);
    ARRAY_FREE(trouble.sites);
    ARRAY_FREE(trouble.posts);
    names_free(&trouble.posted_bots);
    visit_counter_free(&trouble.visits);
}

Waits waits_remove(const Arms *arms, Matches *matches)
{
    Waits waits = {0};
    Strings maps = arms_fact_values(arms, "map");
    ARRAY_EACH(char *const, map, maps) {
        Arms on_map = arms_with_fact(arms, "map", *map);
        judge_map(&on_map, matches, &waits);
        arms_free(&on_map);
    }
    strings_free(&maps);
    for (Arm arm = 0; arm < arms->arm_count; arm++) {
        ARRAY_EACH(const Match *const, match, arms->matches[arm])
            match_remove_waits(&matches->items[*match - matches->items]);
    }
    return waits;
}
