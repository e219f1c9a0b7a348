#include "study/matches/split_matches.h"

#include "core/files.h"
#include "core/listing.h"
#include "study/matches/unfinished.h"

#include <strings.h>

static bool is_own_log(const Match *match)
{
    return !match->is_table_row && !match->is_export && !log_traits(match->format)->game &&
           !match_never_began(match);
}

static bool has_positions(const Match *match)
{
    return !isnan(match->bot_seconds);
}

// One file holds both, and only the first has the bots' events.
static bool is_listed_apart(const Match *events, const Match *positions)
{
    return strcmp(events->path, positions->path) == 0 && events->has_bot_events &&
           !positions->has_bot_events;
}

static bool could_be_one(const Match *events, const Match *positions)
{
    // Without a name, it is a suspect only if it could not have logged its own events.
    bool is_suspect = strcmp(events->path, positions->path) != 0 &&
                      (facts_get(&positions->facts, "match") || positions->unlogged_events);
    if (!is_suspect && !is_listed_apart(events, positions))
        return false;
    static const char *const keys[] = {"arm", "pair", "repeat", "spawn", "wave"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const char *first = facts_get(&events->facts, keys[i]),
                   *second = facts_get(&positions->facts, keys[i]);
        if (first && second && strcmp(first, second) != 0)
            return false;
    }
    return !events->names_map || !positions->names_map ||
           strcasecmp(events->map, positions->map) == 0;
}

static Slice folder_of(const Match *match)
{
    return (Slice){match->path, (size_t)(path_name(match->path) - match->path)};
}

// Gives how many could be its positions. Those in its own file come first, and then its folder.
static size_t find_positions(const Match *events, const MatchParts *namesakes,
                             const MatchPart **found)
{
    size_t count = 0;
    int nearest = 0;
    ARRAY_EACH(const MatchPart, part, *namesakes) {
        if (!could_be_one(events, part->match))
            continue;
        int nearness = slice_equal(folder_of(events), folder_of(part->match)) +
                       is_listed_apart(events, part->match);
        if (nearness < nearest)
            continue;
        count = nearness > nearest ? 1 : count + 1;
        nearest = nearness;
        *found = part;
    }
    return count;
}

static MatchInfo place_of(const Match *match)
{
    return (MatchInfo){.path = match->path, .line = match->line};
}

static Slice name_of(const Match *match)
{
    const char *name = facts_get(&match->facts, "match");
    return slice_of(name ? name : "");
}

void split_matches_find(const MatchParts *parts, JoinedMatches *joined, uint8_t *roles,
                        Warnings *warnings)
{
    Names names = {0};
    ARRAY(MatchParts) by_name = {0};
    ARRAY_EACH(const MatchPart, part, *parts) {
        const Match *match = part->match;
        if (!is_own_log(match) || !has_positions(match))
            continue;
        uint32_t id = names_intern(&names, name_of(match));
        if (id >= by_name.count)
            ARRAY_PUSH(by_name, (MatchParts){0});
        ARRAY_PUSH(by_name.items[id], *part);
    }
    Listing unjoined = {0};
    ARRAY_EACH(const MatchPart, events, *parts) {
        const Match *match = events->match;
        uint32_t id = names_find(&names, name_of(match));
        const MatchPart *positions = NULL;
        size_t count = is_own_log(match) && !has_positions(match) && id < by_name.count
                           ? find_positions(match, &by_name.items[id], &positions)
                           : 0;
        if (count == 1 && (name_of(match).length || is_listed_apart(match, positions->match)) &&
            path_is_regular(events->file_path) && path_is_regular(positions->file_path)) {
            joined_add(joined, (MatchInfo[]){place_of(match)},
                       (MatchInfo[]){place_of(positions->match)});
            roles[events->file] |= HOLDS_EVENTS;
            roles[positions->file] |= HOLDS_POSITIONS;
        } else if (count) {
            listing_add(&unjoined, "%s", match->path);
        }
    }
    if (unjoined.count)
        warn(warnings, "split_match",
             "Counted as matches of their own, though they hold only events and others hold "
             "positions: %s. To join a match's files, give them a '# match=NAME' that no other "
             "match has, and do not pipe them in.",
             listing_text(&unjoined));
    listing_free(&unjoined);
    ARRAY_EACH(MatchParts, namesakes, by_name)
        ARRAY_FREE(*namesakes);
    ARRAY_FREE(by_name);
    names_free(&names);
}
