// Numbers as the tables write them. Each function adds to `out`.
#pragma once

#include "report/render/document.h"
#include "study/compare/row.h"

// "5.9", or "0.29" under 1; "-" when undefined.
void write_mean(Text *out, double value);

// The same, but a whole number has no decimals.
void write_total(Text *out, double value);

// "x0.86", "+0.7", or for k of n "+35 points".
void write_estimate(Text *out, double estimate, Scale scale);

// "x0.86 [0.48, 1.45]", or as much of it as is known.
void write_interval(Text *out, const Interval *interval, Scale scale);

// "380 of 713 (53 % [49, 57])"; the bounds are left out when they are NAN.
void write_share(Text *out, double part, double whole, Bounds bounds);

void write_p(Text *out, double p);

// "95 %"
void write_confidence(Text *out, double confidence);

// A length in u as the game would give it: "128 u" or "3.25 m".
void write_length(Text *out, float length, const Frame *frame);

// These add a whole cell.
void table_mean(Table *table, double value);
void table_interval(Table *table, const Interval *interval, Scale scale);
void table_place(Table *table, const Frame *frame, NavVec inner); // in the game's coordinates

// How many of `count` to list, where a `top` of 0 means all.
static inline size_t count_shown(size_t count, size_t top)
{
    return top && top < count ? top : count;
}
