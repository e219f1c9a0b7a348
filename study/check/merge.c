#include "study/check/merge.h"

#include "core/names.h"
#include "core/text.h"

#include <stdio.h>

typedef struct {
    NavFinding finding;
    Text agents;
    size_t agent_count, last_agent;
} Fault;

typedef struct {
    Names keys;
    ARRAY(Fault) items; // by the key's id
} Faults;

// Bodies of different sizes are stopped at different points, so a fault is told by what it is on.
// One agent may have several there, such as at both ends of a ladder.
static Fault *fault_for(Faults *faults, const NavFinding *finding, size_t agent)
{
    for (unsigned nth = 0;; nth++) {
        char *key = mem_format("%s %u %u %u %u", finding->check->kind, finding->ladder,
                               finding->area_count ? finding->areas[0] : NAV_NONE,
                               finding->link ? finding->link->to : NAV_NONE, nth);
        uint32_t id = names_intern(&faults->keys, slice_of(key));
        free(key);
        if (id == faults->items.count)
            ARRAY_PUSH(faults->items, (Fault){0});
        Fault *fault = &faults->items.items[id];
        if (!fault->agent_count || fault->last_agent != agent)
            return fault;
    }
}

static void take(Fault *fault, NavFinding *finding)
{
    if (fault->agent_count && fault->finding.severity <= finding->severity) {
        free(finding->areas);
        return;
    }
    free(fault->finding.areas);
    fault->finding = *finding;
}

static bool names_any(const char *text, const NavAgent *const *agents, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (strstr(text, agents[i]->name))
            return true;
    }
    return false;
}

NavFindings findings_merge(NavFindings *each, const NavAgent *const *agents, size_t count)
{
    Faults faults = {0};
    for (size_t agent = 0; agent < count; agent++) {
        for (uint32_t i = 0; i < each[agent].count; i++) {
            Fault *fault = fault_for(&faults, &each[agent].items[i], agent);
            take(fault, &each[agent].items[i]);
            text_add_item(&fault->agents, ", ", agents[agent]->name);
            fault->agent_count++;
            fault->last_agent = agent;
        }
        free(each[agent].items);
    }
    NavFindings merged = {mem_zeroed(faults.items.count, sizeof *merged.items), 0};
    ARRAY_EACH(Fault, fault, faults.items) {
        char *text = fault->finding.text;
        size_t length = strlen(text);
        if (fault->agent_count < count)
            snprintf(text + length, NAV_FINDING_TEXT_BYTES - length, " Only for %s.",
                     fault->agents.bytes);
        else if (count > 1 && names_any(text, agents, count))
            snprintf(text + length, NAV_FINDING_TEXT_BYTES - length, " Found for all %zu agents.",
                     count);
        merged.items[merged.count++] = fault->finding;
        text_free(&fault->agents);
    }
    ARRAY_FREE(faults.items);
    names_free(&faults.keys);
    nav_findings_sort(&merged);
    return merged;
}
