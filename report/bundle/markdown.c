#include "report/bundle/markdown.h"

#include "report/bundle/sections.h"
#include "report/compare/comparison.h"
#include "report/render/home.h"
#include "report/spots/spots.h"
#include "report/spots/waits.h"

enum { GITHUB_COMMENT_CHARACTERS = 65536, MOST_OPEN_MAPS = 3, LONGEST_COMMAND = 4000 };
enum { SPOTS_OF_WORST_MAPS = 3 };

typedef ARRAY(const MapSpots *) MapList;

typedef struct {
    const Bundle *bundle;
    const Pictures *pictures;
    const Warnings *warnings;
    MapList maps;                 // those to show
    size_t most_spots, most_rows; // of each map; of a breakdown by something else
} Draft;

static bool shows_map(const Draft *draft, const char *name)
{
    ARRAY_EACH(const MapSpots *const, map, draft->maps) {
        if (strcmp((*map)->map, name) == 0)
            return true;
    }
    return false;
}

// The last row is that of all the groups together.
static void trim_breakdown(Table *table, const Draft *draft)
{
    size_t width = table->titles.count, rows = table->cells.count / width, kept = 0;
    bool by_map = strcmp(table->titles.items[0], "map") == 0;
    for (size_t row = 0; row < rows; row++) {
        char **cells = table->cells.items + row * width;
        bool stays =
            row + 1 == rows || (by_map ? shows_map(draft, cells[0]) : row < draft->most_rows);
        for (size_t i = 0; i < width; i++) {
            if (stays)
                table->cells.items[kept++] = cells[i];
            else
                free(cells[i]);
        }
    }
    table->cells.count = kept;
}

static void add_breakdowns(Document *document, const Draft *draft)
{
    size_t first = document->count;
    sections_add_breakdowns(document, draft->bundle->comparison);
    for (size_t i = first; draft->most_rows != SIZE_MAX && i < document->count; i++) {
        if (document->items[i].kind == BLOCK_TABLE)
            trim_breakdown(&document->items[i].table, draft);
    }
}

static void add_maps(Document *document, const Draft *draft)
{
    const Hotspots *hotspots = draft->bundle->hotspots;
    const Dataset *dataset = draft->bundle->comparison->dataset;
    bool folds = hotspots->maps.count > MOST_OPEN_MAPS;
    document_add(document, BLOCK_HEADING, "Hotspots");
    ARRAY_EACH(const MapSpots *const, each, draft->maps) {
        const MapSpots *map = *each;
        const char *picture = draft->pictures->maps.items[map - hotspots->maps.items];
        Text summary = {0};
        write_map_summary(&summary, map);
        if (folds && map->shown.count)
            text_format(&summary, "; the first is %s", map->shown.items[0]->id);
        document_take(document, folds ? BLOCK_FOLD : BLOCK_SUBHEADING, &summary);
        spots_add_table(document, map, draft->most_spots);
        waits_add_table(document, dataset, map->map);
        if (picture)
            document_image(document, "The map from above and from the side, with its spots",
                           picture);
        if (folds)
            document_add(document, BLOCK_FOLD_END, "%s", "");
    }
    spots_add_method(document, hotspots, dataset);
}

static void add_replays(Document *document, const Draft *draft)
{
    bool any = false;
    ARRAY_EACH(const Replay, replay, *draft->bundle->replays) {
        if (!shows_map(draft, replay->logged.map->map))
            continue;
        if (!any)
            document_add(document, BLOCK_HEADING, "Replays of the top spots (simulated)");
        any = true;
        replay_add_section(document, replay, draft->bundle->commands);
    }
}

static void add_what_is_cut(Document *document, const Draft *draft)
{
    size_t all = draft->bundle->hotspots->maps.count;
    Text text = {0};
    text_add(&text, "Cut short to fit a GitHub comment");
    if (draft->maps.count < all)
        text_format(&text, ": these are the worst %zu of %zu maps", draft->maps.count, all);
    text_add(&text, "; report.json has the rest, and index.html shows it.");
    document_take(document, BLOCK_PARAGRAPH, &text);
}

// Part of a command would not run.
static void drop_long_commands(Document *document)
{
    ARRAY_EACH(Block, block, *document) {
        if (block->kind != BLOCK_CODE || strlen(block->text) <= LONGEST_COMMAND)
            continue;
        free(block->text);
        *block = (Block){BLOCK_PARAGRAPH,
                         .text = mem_string("The command names too many files to show here. "
                                            "index.html and report.json have it.")};
    }
}

static bool fits(const Draft *draft, Text *out)
{
    const Bundle *bundle = draft->bundle;
    Document document = {0};
    sections_add_opening(&document, bundle, draft->warnings);
    if (draft->pictures->forest)
        document_image(&document, "The ratios with their intervals", draft->pictures->forest);
    comparison_add_evidence(&document, bundle->comparison);
    document_add_warnings(&document, draft->warnings);
    add_breakdowns(&document, draft);
    if (bundle_has_places(bundle))
        add_maps(&document, draft);
    add_replays(&document, draft);
    if (draft->most_spots != SIZE_MAX)
        add_what_is_cut(&document, draft);
    sections_add_recipe(&document, bundle);
    drop_long_commands(&document);
    document_hide_home(&document);
    text_clear(out);
    render_markdown(&document, out);
    document_free(&document);
    return out->length <= GITHUB_COMMENT_CHARACTERS;
}

// 2 when a spot got worse, 1 when one changed otherwise, and else 0.
static int news_of(const MapSpots *map)
{
    int news = 0;
    ARRAY_EACH(const Spot *const, spot, map->shown) {
        if ((*spot)->change == SPOT_WORSE || (*spot)->change == SPOT_NEW)
            return 2;
        news |= spot_has_changed(*spot);
    }
    return news;
}

static double episodes_per_match(const MapSpots *map)
{
    return (double)map->episodes.count /
           (double)(map->arms.matches[ARM_BASE].count + map->arms.matches[ARM_CHANGE].count);
}

static int worst_first(const void *left, const void *right)
{
    const MapSpots *a = *(const MapSpots *const *)left, *b = *(const MapSpots *const *)right;
    int order = COMPARE(news_of(b), news_of(a));
    order = order ? order : COMPARE(episodes_per_match(b), episodes_per_match(a));
    return order ? order : COMPARE(a, b);
}

void markdown_write(const Bundle *bundle, const Pictures *pictures, const Warnings *warnings,
                    Text *out)
{
    static const size_t spots_per_map[] = {SIZE_MAX, 10, 5, 3, 1};
    Draft draft = {bundle, pictures, warnings, .most_rows = SIZE_MAX};
    ARRAY_EACH(const MapSpots, map, bundle->hotspots->maps)
        ARRAY_PUSH(draft.maps, map);
    bool done = false;
    for (size_t i = 0; !done && i < COUNT_OF(spots_per_map); i++) {
        draft.most_spots = spots_per_map[i];
        done = fits(&draft, out);
    }
    ARRAY_SORT(draft.maps, worst_first);
    draft.most_spots = SPOTS_OF_WORST_MAPS;
    size_t most = draft.maps.count;
    ARRAY_EACH(const Breakdown, breakdown, bundle->comparison->breakdowns)
        most = breakdown->groups.count > most ? breakdown->groups.count : most;
    while (!done && most) {
        draft.most_rows = most -= most / 8 + 1;
        draft.maps.count = most < draft.maps.count ? most : draft.maps.count;
        done = fits(&draft, out);
    }
    ARRAY_FREE(draft.maps);
}
