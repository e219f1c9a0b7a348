#include "stats/events.h"

Event *events_add(Events *events, Event event, const Slice *fields)
{
    while (event.field_count && !fields[event.field_count - 1].length)
        event.field_count--;
    event.fields = events->field_bytes.length;
    event.removed_by = NOT_REMOVED;
    for (size_t i = 0; i < event.field_count; i++) {
        if (fields[i].length)
            text_add_slice(&events->field_bytes,
                           (Slice){fields[i].start, strnlen(fields[i].start, fields[i].length)});
        text_add_char(&events->field_bytes, '\0');
    }
    ARRAY_PUSH(events->list, event);
    return &ARRAY_LAST(events->list);
}

void events_fields(const Events *events, const Event *event, Slice *fields)
{
    size_t at = event->fields;
    for (size_t i = 0; i < names_count(&events->columns); i++) {
        fields[i] = slice_of(i < event->field_count ? events->field_bytes.bytes + at : "");
        at += fields[i].length + 1;
    }
}

const char *events_detail(const Events *events, const Event *event)
{
    return event->field_count ? events->field_bytes.bytes + event->fields : ""; // the first column
}

static int by_time(const void *a, const void *b)
{
    return COMPARE(((const Event *)a)->time, ((const Event *)b)->time);
}

// Most events are already in order, so only the stragglers are sorted, and then merged in.
void events_sort(Events *events)
{
    Event *list = events->list.items;
    ARRAY(Event) late = {0};
    size_t kept = events->list.count > 0;
    while (kept < events->list.count && list[kept].time >= list[kept - 1].time)
        kept++;
    for (size_t i = kept; i < events->list.count; i++) {
        if (list[i].time >= list[kept - 1].time)
            list[kept++] = list[i];
        else
            ARRAY_PUSH(late, list[i]);
    }
    ARRAY_SORT(late, by_time);
    for (size_t left = late.count; left;) {
        const Event *last_late = &late.items[left - 1];
        size_t to = kept + left - 1;
        if (kept && list[kept - 1].time > last_late->time) {
            list[to] = list[--kept];
        } else {
            list[to] = *last_late;
            left--;
        }
    }
    ARRAY_FREE(late);
}

void events_free(Events *events)
{
    ARRAY_FREE(events->list);
    names_free(&events->names);
    names_free(&events->columns);
    text_free(&events->field_bytes);
}
