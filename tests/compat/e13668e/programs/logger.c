// Written against snag_log.h of release e13668e. It makes every call.
#include <snag_log.h>

int main(void)
{
    SnagLog log = {NULL, 0};
    snag_log_sample(&log, 0, "not open yet", 0, 0, 0);
    if (!snag_log_open(&log, "logged.csv") || !log.file)
        return 1;
    snag_log_fact(&log, "map", "hall");
    snag_log_fact(&log, "source", "simulated");
    snag_log_match_event(&log, 0, "round_start", NULL);
    snag_log_match_event(&log, 0, "round_live", NULL);
    for (int second = 0; second < 10; second++)
        snag_log_sample(&log, second, "Ada, \"the first\"", 200.5 * second, -3, 0);
    snag_log_event(&log, 9.5, "Ada, \"the first\"", 1900, -3, 0, "stuck", NULL);
    snag_log_event(&log, 9.75, "Ada, \"the first\"", 1900, -3, 0, "death", "world");
    snag_log_match_event(&log, 10, "match_end", NULL);
    return !snag_log_close(&log);
}
