#include "study/replay/spots.h"

#include "core/suggest.h"
#include "ingest/trials/followers.h"
#include "stats/peaks.h"
#include "study/replay/crowd_starts.h"

enum {
    TOP_SPOTS = 3,
    SPOT_TRIALS = 192,
    TOP_SPOT_TRIALS = 24,
    CROWD_TRIAL_COST = 4,
    LOGGED_TRAILS = 12,
    COMMON_ONE_IN = 4
};

// The arm of the logs that has more of a spot's episodes per match. A replay uses its logs alone.
typedef struct {
    Arm arm;
    const MeshFile *mesh;       // may be NULL
    const MeshFile *other_mesh; // the other arm's, if that differs; else NULL
} SpotArm;

// That most of the arm's episodes there were on, or else its first match; NULL for none.
static const MeshFile *mesh_in_arm(const MapSpots *map, const Spot *spot, Arm arm)
{
    const MeshFile *commonest = NULL, *last = NULL;
    size_t most = 0;
    ARRAY_EACH(const Match *const, match, map->arms.matches[arm]) {
        if (!(*match)->mesh || (*match)->mesh == last || (*match)->mesh == commonest)
            continue;
        last = (*match)->mesh;
        size_t count = 0;
        for (size_t i = 0; i < spot->episodes; i++)
            count += spot->members[i].arm == arm && spot->members[i].match->mesh == last;
        if (!commonest || count > most) {
            most = count;
            commonest = last;
        }
    }
    return commonest;
}

static SpotArm spot_arm(const MapSpots *map, const Spot *spot)
{
    const MatchList *matches = map->arms.matches;
    Arm arm = spot->episodes_in[ARM_CHANGE] * matches[ARM_BASE].count >
                          spot->episodes_in[ARM_BASE] * matches[ARM_CHANGE].count ||
                      !spot->episodes_in[ARM_BASE]
                  ? ARM_CHANGE
                  : ARM_BASE;
    const MeshFile *mesh = mesh_in_arm(map, spot, arm);
    const MeshFile *other = mesh_in_arm(map, spot, arm == ARM_BASE ? ARM_CHANGE : ARM_BASE);
    return (SpotArm){
        arm, mesh,
        mesh && other && other != mesh && other->mesh->kind == mesh->mesh->kind ? other : NULL};
}

// NULL when there is none.
static const NavFollower *follower_on(const MeshFile *mesh, const ReplayOptions *options)
{
    return options->followers.chosen ? options->followers.chosen : follower_for_mesh(mesh->mesh);
}

// The matches that had trouble there come first, since their bots go that way.
static Site site_of(const MapSpots *map, const Spot *spot, SpotArm owner,
                    const ReplayOptions *options)
{
    const NavFollower *follower = follower_on(owner.mesh, options);
    Site site = {spot, {true, spot->inner}, .is_crowd = follower && follower->keeps_to_mesh};
    for (size_t i = 0; i < spot->episodes; i++) {
        const Match *match = spot->members[i].match;
        if (spot->members[i].arm == owner.arm && match->mesh == owner.mesh &&
            (i == 0 || match != spot->members[i - 1].match))
            ARRAY_PUSH(site.matches, match);
    }
    size_t troubled = site.matches.count;
    ARRAY_EACH(const Match *const, match, map->arms.matches[owner.arm]) {
        size_t known = 0;
        while (known < troubled && site.matches.items[known] != *match)
            known++;
        if (known == troubled && (*match)->mesh == owner.mesh)
            ARRAY_PUSH(site.matches, *match);
    }
    return site;
}

typedef struct {
    const MapSpots *map;
    const Spot *spot;
    const WorldFile *world; // may be NULL
    size_t trials;
} Subject;

static bool open_spot(Replay *replay, const Subject *subject, const Ini *config,
                      const ReplayOptions *options, Error *error)
{
    ExperimentSetup setup = {spot_arm(subject->map, subject->spot).mesh,
                             subject->world ? subject->world->world : NULL,
                             subject->map->map,
                             NULL,
                             config,
                             &options->agents,
                             options->followers.chosen};
    bool ok = experiment_open(&replay->experiment, setup, error);
    replay->title = mem_string(subject->spot->id);
    replay->logged = (LoggedSpot){subject->map, .spot = subject->spot};
    replay->focus = (Focus){true, subject->spot->inner};
    replay->experiment.frame = subject->map->frame;
    // A crowd's trial costs as much as several of a lone bot's.
    bool is_crowd = ok && replay->experiment.follower->keeps_to_mesh;
    replay->experiment.trials_wanted =
        is_crowd ? subject->trials / CROWD_TRIAL_COST : subject->trials;
    return ok;
}

// A kind of trouble counts when a fair part of the failed passes had it.
static void summarise_logs(LoggedSpot *logged, const Site *site)
{
    logged->sampled = site->failed.count;
    Arm arm = spot_arm(logged->map, logged->spot).arm;
    logged->passes = logged->spot->passes_in[arm];
    logged->failed_passes = logged->spot->failed_in[arm];
    for (unsigned kind = 1; kind <= TROUBLE_NO_PATH; kind *= 2) {
        size_t count = 0;
        ARRAY_EACH(const Pass, pass, site->failed)
            count += (pass->trouble & kind) != 0;
        logged->kinds |= count * COMMON_ONE_IN >= site->failed.count ? kind : 0;
    }
    ARRAY_EACH(const Pass, pass, site->failed) {
        logged->hurt += pass->hurt;
        logged->crowded += pass->crowded;
        if (logged->trails.count == LOGGED_TRAILS)
            continue;
        ARRAY_PUSH(logged->trails, (Trail){.failed = true});
        ARRAY_EACH(const TrackSample, step, pass->steps)
            ARRAY_PUSH(ARRAY_LAST(logged->trails).points, step->position);
    }
}

// Trials that pass on one graph say nothing of a spot that was logged on another, and those that
// fail may do so for a reason of their own.
static void doubt_other_graph(Replay *replay, const Site *site)
{
    const NavMesh *mesh = replay->experiment.origin.mesh;
    const Match *other = NULL;
    ARRAY_EACH(const Pass, pass, site->failed) {
        other = pass->match;
        if (!other->mesh_areas ||
            (other->mesh_areas == mesh->area_count && other->mesh_links == mesh->link_count))
            return;
    }
    if (!other || !replay->reason || replay->verdict == CANNOT_TELL)
        return;
    bool failed = replay->verdict == REPRODUCED;
    char *reason = mem_format(
        "%s. But the logs were played on another graph, of %u nodes and %u links, than the one "
        "simulated: add theirs to --maps",
        failed ? replay->reason : "the trials passed", other->mesh_areas, other->mesh_links);
    free(replay->reason);
    replay->reason = reason;
    replay->verdict = failed ? REPRODUCED : CANNOT_TELL;
}

static bool run_site(Replay *replay, const Site *site, const SpotChoice *choice,
                     const ReplayOptions *options, Error *error)
{
    NavVec goal = choice->goal ? frame_in(&replay->experiment.frame, *choice->goal) : (NavVec){0};
    const NavVec *given = choice->goal ? &goal : NULL;
    const Agents *classes = options->agents.count ? NULL : &replay->experiment.known_agents;
    replay->origin = (site->is_crowd ? add_crowd_starts : add_logged_starts)(site, given, classes,
                                                                             &replay->experiment);
    summarise_logs(&replay->logged, site);
    if (!replay->origin.obstacle) {
        const MeshFile *other = choice->other_mesh
                                    ? choice->other_mesh
                                    : spot_arm(replay->logged.map, replay->logged.spot).other_mesh;
        bool ran = replay_run(replay, options, other, error);
        doubt_other_graph(replay, site);
        return ran;
    }
    replay->verdict = CANNOT_TELL;
    replay->reason = mem_string(replay->origin.obstacle);
    return true;
}

static const MapSpots *find_map(const Hotspots *hotspots, const char *name, Error *error)
{
    ARRAY_EACH(const MapSpots, map, hotspots->maps)
        if (strcasecmp(map->map, name) == 0)
            return map;
    Suggestion suggestion = {.typed = name};
    ARRAY_EACH(const MapSpots, map, hotspots->maps)
        suggest_offer(&suggestion, map->map);
    error_set(error, "--spot: the logs have no map '%.80s'" HINT "%s", name,
              suggest_advice(&suggestion));
    suggest_free(&suggestion);
    return NULL;
}

static bool find_spot(const Hotspots *hotspots, const char *id, Subject *subject,
                      Warnings *warnings, Error *error)
{
    Slice named;
    NavVec game;
    if (!spot_id_parse(id, &named, &game) || (!named.length && hotspots->maps.count != 1))
        return FAIL(error,
                    "--spot holds '%.80s', which is not a spot's id" HINT
                    "write MAP@X,Y,Z, as 'snag hotspots' prints it",
                    id);
    char *name = named.length ? mem_substring(named.start, named.length)
                              : mem_string(hotspots->maps.items[0].map);
    const MapSpots *map = subject->map = find_map(hotspots, name, error);
    free(name);
    if (!map)
        return false;

    NavVec wanted = frame_in(&map->frame, game);
    ARRAY_EACH(const Spot *const, spot, map->shown)
        if (!subject->spot ||
            nav_distance((*spot)->inner, wanted) < nav_distance(subject->spot->inner, wanted))
            subject->spot = *spot;
    if (!subject->spot)
        return FAIL(error,
                    "--spot: no bot was stuck on %s in these logs" HINT
                    "to try a place without a log, use --from X,Y,Z --to X,Y,Z",
                    map->map);
    float distance = nav_distance(subject->spot->inner, wanted);
    if (distance > PEAK_RADIUS)
        warn(warnings, "far_spot",
             "The nearest spot, %s, is %.0f %s from the one asked for. `snag hotspots --top 0` "
             "lists them all.",
             subject->spot->id, frame_length_out(&map->frame, distance), frame_unit(&map->frame));
    return true;
}

bool replay_spot(Replay *replay, const Hotspots *hotspots, const SpotChoice *choice,
                 const ReplaySources *sources, const ReplayOptions *options, Warnings *warnings,
                 Error *error)
{
    *replay = (Replay){0};
    Subject subject = {.trials = SPOT_TRIALS};
    if (!find_spot(hotspots, choice->id, &subject, warnings, error))
        return false;
    SpotArm owner = spot_arm(subject.map, subject.spot);
    if (!owner.mesh)
        return FAIL(error,
                    "there is no mesh for %s, and a replay needs one" HINT
                    "give it with --nav FILE, or its folder with --maps DIR",
                    subject.map->map);
    Site site = site_of(subject.map, subject.spot, owner, options);
    bool ok = map_cache_world(sources->map_cache, subject.map->map, &subject.map->frame,
                              &subject.world, error) &&
              open_spot(replay, &subject, sources->config, options, error) &&
              sites_read(&site, 1, sources->logs, error) &&
              run_site(replay, &site, choice, options, error);
    site_free(&site);
    return ok;
}

typedef ARRAY(Site) Sites;

static bool open_top_spots(Replays *replays, Sites *sites, const MapSpots *map, TopSpots top,
                           const ReplaySources *sources, const ReplayOptions *options, Error *error)
{
    for (size_t i = 0; i < map->shown.count && i < top.spots; i++) {
        Subject subject = {map, map->shown.items[i], NULL, top.trials};
        SpotArm owner = spot_arm(map, subject.spot);
        const MeshFile *mesh = owner.mesh;
        if (!mesh || !follower_on(mesh, options))
            continue;
        if (!map_cache_world(sources->map_cache, map->map, &map->frame, &subject.world, error))
            return false;
        if (!subject.world && !follower_on(mesh, options)->keeps_to_mesh)
            continue;
        ARRAY_PUSH(*sites, site_of(map, subject.spot, owner, options));
        ARRAY_PUSH(*replays, (Replay){0});
        if (!open_spot(&ARRAY_LAST(*replays), &subject, sources->config, options, error))
            return false;
    }
    return true;
}

bool replay_first_spots(Replays *replays, const Hotspots *hotspots, TopSpots top,
                        const ReplaySources *sources, const ReplayOptions *options, Error *error)
{
    Sites sites = {0};
    bool ok = true;
    *replays = (Replays){0};
    ARRAY_EACH(const MapSpots, map, hotspots->maps)
        ok = ok && open_top_spots(replays, &sites, map, top, sources, options, error);
    ok = ok && sites_read(sites.items, sites.count, sources->logs, error);
    for (size_t i = 0; i < sites.count; i++) {
        ok = ok && run_site(&replays->items[i], &sites.items[i], &(SpotChoice){0}, options, error);
        site_free(&sites.items[i]);
    }
    ARRAY_FREE(sites);
    return ok;
}

bool replay_top_spots(Replays *replays, const Hotspots *hotspots, const ReplaySources *sources,
                      const ReplayOptions *options, Error *error)
{
    return replay_first_spots(replays, hotspots, (TopSpots){TOP_SPOTS, TOP_SPOT_TRIALS}, sources,
                              options, error);
}

void replays_free(Replays *replays)
{
    ARRAY_EACH(Replay, replay, *replays)
        replay_free(replay);
    ARRAY_FREE(*replays);
}
