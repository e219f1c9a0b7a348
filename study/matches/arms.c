#include "study/matches/arms.h"

#include "stats/infer/sequence.h"

int compare_naturally(const char *a, const char *b)
{
    const char *left = a, *right = b;
    while (*left && *right) {
        size_t left_digits = strspn(left, "0123456789"), right_digits = strspn(right, "0123456789");
        if (left_digits && right_digits && left_digits != right_digits)
            return COMPARE(left_digits, right_digits);
        size_t length = left_digits && right_digits ? left_digits : 1;
        int order = memcmp(left, right, length);
        if (order)
            return order;
        left += length;
        right += length;
    }
    return COMPARE(*left != '\0', *right != '\0');
}

static int by_natural_order(const void *a, const void *b)
{
    return compare_naturally(*(char *const *)a, *(char *const *)b);
}

void strings_sort_naturally(Strings *strings)
{
    ARRAY_SORT(*strings, by_natural_order);
}

static int by_map_and_file(const void *a, const void *b)
{
    const Match *first = *(const Match *const *)a, *second = *(const Match *const *)b;
    int order = strcmp(first->map, second->map);
    if (!order)
        order =
            compare_naturally(facts_get(&first->facts, "file"), facts_get(&second->facts, "file"));
    if (!order)
        order = COMPARE(first->ordinal, second->ordinal);
    return order ? order : strcmp(first->path, second->path);
}

void match_list_sort(MatchList *list)
{
    ARRAY_SORT(*list, by_map_and_file);
}

double arms_alpha(const Arms *arms, double alpha)
{
    const MatchList *change = &arms->matches[ARM_CHANGE];
    ARRAY_EACH(const Match *const, match, *change) {
        if ((*match)->run_may_stop)
            return sequence_alpha(change->count, alpha);
    }
    return alpha;
}

size_t match_list_map_end(const MatchList *list, size_t first)
{
    size_t end = first + 1;
    while (end < list->count && strcmp(list->items[end]->map, list->items[first]->map) == 0)
        end++;
    return end;
}

static bool match_list_has_map(const MatchList *list, const char *map)
{
    for (size_t low = 0, high = list->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        int order = strcmp(list->items[middle]->map, map);
        if (!order)
            return true;
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return false;
}

static void keep_maps_of(MatchList *list, const MatchList *other)
{
    size_t kept = 0;
    ARRAY_EACH(const Match *const, match, *list) {
        if (match_list_has_map(other, (*match)->map))
            list->items[kept++] = *match;
    }
    list->count = kept;
}

Arms arms_where(const Arms *arms, bool (*keeps)(const Match *match, const void *context),
                const void *context)
{
    Arms kept = {.arm_count = arms->arm_count, .paired = arms->paired, .survival = arms->survival};
    for (Arm arm = 0; arm < ARM_COUNT; arm++) {
        for (size_t i = 0; i < arms->matches[arm].count; i++) {
            const Match *match = arms->matches[arm].items[i];
            if (!keeps || (keeps(match, context) &&
                           (!arms->paired || keeps(arms->matches[!arm].items[i], context))))
                ARRAY_PUSH(kept.matches[arm], match);
        }
    }
    for (Arm arm = 0; arms->arm_count == ARM_COUNT && arm < ARM_COUNT; arm++)
        keep_maps_of(&kept.matches[arm], &kept.matches[!arm]);
    return kept;
}

static const char *fact_or_blank(const Match *match, const char *key)
{
    const char *fact = facts_get(&match->facts, key);
    return fact ? fact : "";
}

static bool has_fact(const Match *match, const void *context)
{
    const char *const *key_and_value = context;
    return strcmp(fact_or_blank(match, key_and_value[0]), key_and_value[1]) == 0;
}

Arms arms_with_fact(const Arms *arms, const char *key, const char *value)
{
    return arms_where(arms, has_fact, (const char *[]){key, value});
}

Strings arms_fact_values(const Arms *arms, const char *key)
{
    Names seen = {0};
    ARMS_EACH(match, *arms)
        names_intern(&seen, slice_of(fact_or_blank(*match, key)));
    Strings values = {0};
    ARRAY_EACH(const Slice, value, seen.texts)
        strings_add(&values, value->start);
    names_free(&seen);
    strings_sort_naturally(&values);
    return values;
}

void arms_free(Arms *arms)
{
    ARRAY_FREE(arms->matches[ARM_BASE]);
    ARRAY_FREE(arms->matches[ARM_CHANGE]);
}

void match_set_map(Match *match, const char *map)
{
    facts_set(&match->facts, slice_of("map"), slice_of(map));
    match->map = facts_get(&match->facts, "map");
}

char *match_title(const Match *match)
{
    const char *file = facts_get(&match->facts, "file");
    Text title = {0};
    text_add(&title, file);
    if (strcmp(file, match->path) == 0 && (match->ordinal || match->is_table_row))
        text_format(&title, ":%zu", match->line);
    if (match->is_table_row && facts_get(&match->facts, "pair"))
        text_format(&title, " (pair %s on %s)", facts_get(&match->facts, "pair"), match->map);
    return text_take(&title);
}

void listing_add_match(Listing *listing, const Match *match)
{
    char *title = match_title(match);
    listing_add(listing, "%s", title);
    free(title);
}

bool match_used_other_mesh(const Match *match)
{
    const NavMesh *mesh = match->mesh ? match->mesh->mesh : NULL;
    return mesh && match->mesh_areas &&
           (mesh->area_count != match->mesh_areas || mesh->link_count != match->mesh_links);
}

typedef struct {
    const MeshFile *mesh;
    size_t uses;
} MeshUse;

// Ties go to the change arm's mesh, which is the one that its author can still edit.
const MeshFile *arms_usual_mesh(const Arms *arms)
{
    ARRAY(MeshUse) meshes = {0};
    for (size_t arm = ARM_COUNT; arm-- > 0;) {
        ARRAY_EACH(const Match *const, match, arms->matches[arm]) {
            size_t i = 0;
            while (i < meshes.count && meshes.items[i].mesh != (*match)->mesh)
                i++;
            if (i == meshes.count)
                ARRAY_PUSH(meshes, (MeshUse){(*match)->mesh, 0});
            meshes.items[i].uses += (*match)->mesh && !match_used_other_mesh(*match);
        }
    }
    MeshUse best = {0};
    ARRAY_EACH(const MeshUse, use, meshes) {
        if (!best.mesh || use->uses > best.uses)
            best = *use;
    }
    ARRAY_FREE(meshes);
    return best.mesh;
}
