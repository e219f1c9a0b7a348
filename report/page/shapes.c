#include "report/page/shapes.h"

enum { DIGIT_BITS = 5, MORE_FOLLOW = 1 << DIGIT_BITS };

static const float FARTHEST = 1e9f; // u: keeps every step exact in JavaScript

static void add_number(Text *digits, uint64_t number)
{
    static const char base64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (; number >= MORE_FOLLOW; number >>= DIGIT_BITS)
        text_add_char(digits, base64[MORE_FOLLOW | number % MORE_FOLLOW]);
    text_add_char(digits, base64[number]);
}

static void add_step(Text *digits, int64_t *last, int64_t next)
{
    add_number(digits, (uint64_t)llabs(next - *last) << 1 | (next < *last));
    *last = next;
}

static int64_t whole(float coordinate)
{
    return llroundf(fminf(fmaxf(coordinate, -FARTHEST), FARTHEST));
}

void shapes_add(Shapes *shapes, uint32_t tag, const NavVec *points, uint32_t count)
{
    add_step(&shapes->digits, &shapes->tag, tag);
    add_number(&shapes->digits, count);
    for (const NavVec *point = points; point < points + count; point++) {
        add_step(&shapes->digits, &shapes->x, whole(point->x));
        add_step(&shapes->digits, &shapes->y, whole(point->y));
        add_step(&shapes->digits, &shapes->z, whole(point->z));
    }
}

json_t *shapes_take(Shapes *shapes)
{
    json_t *string = json_taken(&shapes->digits);
    *shapes = (Shapes){0};
    return string;
}
