// Readers with changing masks ask for paths while a writer carves, switches and rebuilds. Each
// answer must be that of the mesh before or after a change, never of one half made.
#include "tests/detour/floors.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>

enum { READERS = 3, CHANGES = 40, LEAST_QUERIES = 100, LEAST_TRIANGLES = 4, SKIPPED = 77 };

static const NavVec FROM = {2, 0, 7}, TO = {26, 0, 7};
static const NavCarve PILLAR = {{14.4f, 0, 7}, 2, 2, 2, 0, true};

typedef struct {
    NavSurface *surface;
    float open_length, carved_length;
    atomic_bool done; // relaxed, like the next, so that they order nothing and hide no race
    atomic_uint wrong;
} Shared;

static float length_of(NavQuery *query, uint64_t excluded_types)
{
    NavPath path;
    bool whole =
        !nav_query_path(query, &(NavFilter){.excluded_types = excluded_types}, FROM, TO, &path) &&
        path.status == NAV_PATH_COMPLETE;
    return whole ? path.length : -1;
}

static void count_triangle(void *count, const NavBakeTriangle *triangle)
{
    *(unsigned *)count += triangle->area_type == NAV_AREA_TYPE_WALKABLE;
}

// ThreadSanitizer cannot see inside Detour, so each round also reads the tiles through our own
// code.
static void *ask(void *context)
{
    Shared *shared = context;
    NavQuery *query = nav_query_new(shared->surface);
    for (uint64_t i = 0;
         i < LEAST_QUERIES || !atomic_load_explicit(&shared->done, memory_order_relaxed); i++) {
        float length = length_of(query, i / 8 % 20 << 1);
        unsigned triangles = 0;
        nav_query_triangles(query, &(NavFilter){0}, count_triangle, &triangles);
        if (triangles < LEAST_TRIANGLES || (fabsf(length - shared->open_length) > 0.01f &&
                                            fabsf(length - shared->carved_length) > 0.2f))
            atomic_fetch_add_explicit(&shared->wrong, 1, memory_order_relaxed);
    }
    nav_query_free(query);
    return NULL;
}

static bool change(NavSurface *surface, const NavBake *bake, int round)
{
    uint32_t tiles;
    return !nav_surface_carve(surface, 0, round % 2 ? &PILLAR : NULL) &&
           !nav_surface_switch_link(surface, "aside", round % 2) &&
           (round % 8 || !nav_surface_rebuild(surface, bake, (NavBox){FROM, FROM}, &tiles));
}

int main(void)
{
    if (nav_recast_missing())
        return SKIPPED;
    Floors floors;
    floors_begin(&floors, 28, 14);
    floors_add(&floors, 0, 28, 0, 14, NAV_AREA_TYPE_WALKABLE);
    NavTileSet *set =
        floors_bake(&floors, &(NavOffLink){"aside", {2, 0, 1.5f}, {2, 0, 12}, .radius = 0.6f}, 1);
    Shared shared = {0};
    if (!set || nav_surface_new(set, &shared.surface))
        return 1;
    NavQuery *query = nav_query_new(shared.surface);
    shared.open_length = length_of(query, 0);
    bool ok = change(shared.surface, &floors.bake, 1);
    shared.carved_length = length_of(query, 0);
    nav_query_free(query);

    pthread_t readers[READERS];
    for (int i = 0; i < READERS; i++)
        if (pthread_create(&readers[i], NULL, ask, &shared))
            return 1;
    for (int round = 0; round < CHANGES; round++)
        ok &= change(shared.surface, &floors.bake, round);
    atomic_store_explicit(&shared.done, true, memory_order_relaxed);
    for (int i = 0; i < READERS; i++)
        pthread_join(readers[i], NULL);
    nav_surface_free(shared.surface);
    nav_tile_set_free(set);
    printf("open %g m, carved %g m, other answers %u\n", shared.open_length, shared.carved_length,
           atomic_load(&shared.wrong));
    return !ok || atomic_load(&shared.wrong) || shared.open_length < 0 ||
           shared.carved_length < shared.open_length + 0.3f;
}
