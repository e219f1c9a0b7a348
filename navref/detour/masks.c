// Serves filters over 64 area types with Detour's 16 flag bits.
#include "navref/detour/live.h"

uint32_t nav_tile_set_find_link(const NavTileSet *set, const NavTileLink *stored)
{
    if (set->layer_count)
        return stored->user_id < set->link_count ? stored->user_id : NAV_NONE;
    for (uint32_t i = 0; i < set->link_count; i++)
        if (nav_distance(set->links[i].start, stored->start) == 0 &&
            nav_distance(set->links[i].end, stored->end) == 0)
            return i;
    return NAV_NONE;
}

void nav_patch_set_flags(const NavSurface *surface, NavPatch *patch)
{
    const NavTile *built = &patch->built;
    for (int32_t i = 0; patch->live.header && i < built->header->polygon_count; i++) {
        int32_t stored = i - built->header->ground_count;
        uint32_t link = stored < 0 || !surface->any_link_off
                            ? NAV_NONE
                            : nav_tile_set_find_link(surface->set, &built->links[stored]);
        bool open = link == NAV_NONE || !surface->links_off[link];
        uint16_t flags = 0;
        for (uint32_t bit = 0; open && bit < NAV_FILTER_BITS; bit++) {
            const NavMask *mask = &surface->masks[bit];
            if (mask->used &&
                nav_mask_allows(mask->excluded_types, mask->excluded_flags, &built->polygons[i]))
                flags |= (uint16_t)(1U << bit);
        }
        patch->live.polygons[i].flags = flags;
    }
}

static uint32_t find_mask(const NavSurface *surface, const NavFilter *filter)
{
    for (uint32_t bit = 0; bit < NAV_FILTER_BITS; bit++) {
        const NavMask *mask = &surface->masks[bit];
        if (mask->used && mask->excluded_types == filter->excluded_types &&
            mask->excluded_flags == filter->excluded_flags)
            return bit;
    }
    return NAV_NONE;
}

static uint32_t claim_mask(NavSurface *surface, const NavFilter *filter)
{
    for (uint32_t tried = 0; tried < NAV_FILTER_BITS; tried++) {
        uint32_t bit = surface->next_mask++ % NAV_FILTER_BITS;
        if (surface->masks[bit].crowds)
            continue;
        surface->masks[bit] = (NavMask){true, 0, filter->excluded_types, filter->excluded_flags};
        for (uint32_t i = 0; i < surface->patch_count; i++)
            nav_patch_set_flags(surface, &surface->patches[i]);
        return bit;
    }
    return NAV_NONE;
}

const NavProblem *nav_surface_lock_with(NavSurface *surface, const NavFilter *filter, bool keep,
                                        NavPass *pass)
{
    static const NavProblem CROWDED = {"crowds already use 16 different sets of excluded areas",
                                       "let some agents share a set"};
    nav_lock_to_read(&surface->lock);
    uint32_t bit = find_mask(surface, filter);
    if (bit == NAV_NONE || keep) {
        nav_unlock(&surface->lock);
        nav_lock_to_write(&surface->lock);
        bit = find_mask(surface, filter);
        if (bit == NAV_NONE)
            bit = claim_mask(surface, filter);
    }
    if (bit == NAV_NONE) {
        nav_unlock(&surface->lock);
        return &CROWDED;
    }
    if (keep)
        surface->masks[bit].crowds++;
    pass->flag = (uint16_t)(1U << bit);
    for (uint32_t i = 0; i < NAV_AREA_TYPE_COUNT; i++)
        pass->costs[i] = nav_filter_cost(filter, surface->set, i);
    return NULL;
}

void nav_surface_release(NavSurface *surface, const NavPass *pass)
{
    nav_lock_to_write(&surface->lock);
    for (uint32_t bit = 0; bit < NAV_FILTER_BITS; bit++)
        surface->masks[bit].crowds -= pass->flag >> bit & 1U;
    nav_unlock(&surface->lock);
}
