#include "cli/detour_options.h"

const Option AREA_FILTER_OPTIONS[] = {
    {"exclude", "TYPE,...", "Detour: area types to keep off, by name or number", 0, 0},
    {"cost", "TYPE=N,...", "Detour: costs of 1 or more, in place of the mesh's", 0, 0},
    {"exclude-flags", "N", "Detour: keep off polygons with any of these flag bits", 0, 0},
    {0},
};

bool filter_is_given(const Invocation *invocation)
{
    bool given = false;
    for (const Option *option = AREA_FILTER_OPTIONS; option->name; option++)
        given |= option_given(invocation, option->name) != NULL;
    return given;
}

bool read_venue(Invocation *invocation, Venue *venue, Error *error)
{
    *venue = (Venue){0};
    if (invocation->paths[0].count != 1)
        return refuse_usage(invocation, "it takes one mesh", error);
    Atlas *atlas = atlas_open(&(AtlasOptions){0}, error);
    bool ok = atlas && venue_open(venue, invocation->paths[0].items[0], NULL, atlas,
                                  &invocation->warnings, error);
    atlas_free(atlas);
    return ok;
}

bool read_inquiry(const Invocation *invocation, const Venue *venue, const NavAgent *agent,
                  Inquiry *inquiry, Error *error)
{
    size_t flags = 0;
    *inquiry = (Inquiry){0};
    if (!option_count(invocation, "exclude-flags", 0, UINT16_MAX, &flags, error))
        return false;
    InquiryOptions options = {option_text(invocation, "exclude"), option_text(invocation, "cost"),
                              (uint16_t)flags, agent};
    return inquiry_open(inquiry, venue->mesh, &venue->scene, &options, error);
}
