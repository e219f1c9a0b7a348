#include "study/check/check_gates.h"

const char *const CHECK_GATE_FUNCTIONS[] = {"errors", "warnings", "count()", NULL};

static bool was_looked_for(const Gate *gate, const CheckList *list, const NavCheck *check,
                           Error *error)
{
    if (check_list_covers(list, check))
        return true;
    const char *hint = "drop the gate: this kind of mesh cannot have that fault";
    if (!check_filter_takes_check(list->filter, check))
        hint = "add it to --kind";
    else if (check->of_ladders && list->checked->subject.omits_ladders)
        hint = "drop the gate: this format stores no ladders";
    else if (check->needs_world && !list->checked->subject.world)
        hint = "give the map with --world FILE or --maps DIR";
    return FAIL(error, "%s: %s was not looked for, so this gate could never fail" HINT "%s",
                gate->origin, check->kind, hint);
}

bool check_gate_saw_all(const Gate *gate, const CheckList *list, Error *error)
{
    const NavSubject *subject = &list->checked->subject;
    if (gate->result != GATE_PASS)
        return true;
    if (list->checked->map_not_found)
        return FAIL(error,
                    "%s: the map was not found under --maps, so '%s' would pass unchecked" HINT
                    "name the map with --world, or leave out --maps to gate the mesh alone",
                    gate->origin, gate->text);
    if (check_list_is_off_mesh(list))
        return FAIL(
            error,
            "%s: no part of the mesh is near the place given, so '%s' would pass for nothing" HINT
            "check the coordinates of --near, or raise --radius",
            gate->origin, gate->text);
    if (list->filter->ladders && subject->omits_ladders)
        return FAIL(error,
                    "%s: this format stores no ladders, so '%s' would pass for nothing" HINT
                    "take ladder out of --kind",
                    gate->origin, gate->text);
    bool ok = true;
    ARRAY_EACH(const NavCheck *const, check, list->filter->checks)
        ok = ok && was_looked_for(gate, list, *check, error);
    return ok;
}

bool check_gates_judge(Gates *gates, const CheckList *list, Error *error)
{
    ARRAY_EACH(Gate, gate, *gates) {
        size_t count = list->by_severity[gate_is(gate, "errors") ? NAV_ERROR : NAV_WARNING];
        if (gate->argument) {
            const NavCheck *check = check_named(gate->argument, gate->origin, error);
            if (!check || !was_looked_for(gate, list, check, error))
                return false;
            count = check_list_count(list, check);
        }
        gate_judge(gate, (double)count, (double)count, (double)count);
        if (!check_gate_saw_all(gate, list, error))
            return false;
    }
    return true;
}
