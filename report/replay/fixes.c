#include "ingest/trials/followers.h"
#include "report/replay/replay.h"

static void add_sets(Document *document, const NavFollower *follower)
{
    Strings sets = {0};
    Text text = {0};
    text_add(&text, "Sets: all; none");
    for (const NavFix *fix = follower->fixes; fix < follower->fixes + follower->fix_count; fix++) {
        NavFixSet members;
        Error unused; // a set that the table names is always found
        if (!fix->set || strings_find(&sets, fix->set) < sets.count ||
            !fixes_parse(follower, fix->set, &members, &unused))
            continue;
        strings_add(&sets, fix->set);
        char *names = fixes_describe(follower, members);
        text_format(&text, "; %s (%s)", fix->set, names);
        free(names);
    }
    text_add(&text, ".");
    document_take(document, BLOCK_PARAGRAPH, &text);
    strings_free(&sets);
}

void fixes_report(Result *result)
{
    json_t *list = json_array();
    for (const NavFollower *const *each = FOLLOWERS; *each; each++) {
        const NavFollower *follower = *each;
        document_add(&result->document, BLOCK_HEADING, "Fixes to the %s follower", follower->name);
        for (const NavFix *fix = follower->fixes; fix < follower->fixes + follower->fix_count;
             fix++) {
            document_add(&result->document, BLOCK_ITEM, "%s: %s", fix->name, fix->summary);
            json_t *json = json_object();
            json_put(json, "follower", json_text(follower->name));
            json_put(json, "name", json_text(fix->name));
            json_put(json, "set", json_text(fix->set));
            json_put(json, "text", json_text(fix->summary));
            json_add(list, json);
        }
        add_sets(&result->document, follower);
    }
    result->csv = table_from_json(list, (const char *[]){"follower", "name", "set", "text", NULL});
    json_put(result->json, "fixes", list);
}
