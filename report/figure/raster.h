// Shapes painted into pixels, for when there are too many to draw one by one. Private to this
// folder.
#pragma once

#include "core/text.h"

#include <stdint.h>

// In the units of the plot's axes.
typedef struct {
    float across, up;
} PlotPoint;

typedef struct {
    int width, height;
    PlotPoint low, high; // opposite corners
    uint8_t *pixels;     // red, green, blue and alpha, from the bottom row up
} Raster;

// It starts transparent. The corners may come in any order.
Raster raster_new(int width, int height, PlotPoint corner, PlotPoint opposite);

// Colours are 0xrrggbb.
void raster_fill(Raster *raster, const PlotPoint *convex, size_t count, uint32_t colour);
void raster_line(Raster *raster, const PlotPoint *points, size_t count, uint32_t colour);

// Adds a clause to a plot command and the bytes that must follow that command, and frees it.
void raster_plot(Raster *raster, Text *plots, Text *bytes);
