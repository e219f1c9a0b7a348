// Preload this into a dedicated QuakeSpasm server to play a match as fast as the processor allows,
// and the same match again for the same seed. It replaces SDL's clock with one that moves only when
// the engine would sleep, and ends the server when the match is over.
//
//     cc -shared -fPIC -o virtual_clock.so virtual_clock.c
//     MATCH_SEED=7 MATCH_SECONDS=180 LD_PRELOAD=./virtual_clock.so quakespasm -dedicated ...
#include <stdint.h>
#include <stdlib.h>

// A real server aims at 50 ms and oversleeps. Bots move differently at other frame rates.
static const double FRAME_MS = 51.5;
static const double USUAL_MATCH_SECONDS = 180;

static double now_ms, end_ms;

static double number_from(const char *variable, double otherwise)
{
    const char *text = getenv(variable);
    return text ? strtod(text, NULL) : otherwise;
}

__attribute__((constructor)) static void start_match(void)
{
    srand((unsigned)number_from("MATCH_SEED", 1));
    end_ms = 1000 * number_from("MATCH_SECONDS", USUAL_MATCH_SECONDS);
}

uint32_t SDL_GetTicks(void)
{
    return (uint32_t)now_ms;
}

// The server sleeps only to wait for its next frame.
void SDL_Delay(uint32_t wanted_ms)
{
    (void)wanted_ms;
    now_ms += FRAME_MS;
    if (now_ms > end_ms)
        exit(0);
}
