#include "report/figure/raster.h"

#include "core/array.h"
#include "navref/vec.h"

enum { CHANNELS = 4 };

Raster raster_new(int width, int height, PlotPoint corner, PlotPoint opposite)
{
    return (Raster){width,
                    height,
                    {fminf(corner.across, opposite.across), fminf(corner.up, opposite.up)},
                    {fmaxf(corner.across, opposite.across), fmaxf(corner.up, opposite.up)},
                    mem_zeroed((size_t)width * (size_t)height, CHANNELS)};
}

static PlotPoint in_pixels(const Raster *raster, PlotPoint point)
{
    PlotPoint low = raster->low, high = raster->high;
    return (PlotPoint){(float)raster->width * (point.across - low.across) /
                           (high.across - low.across),
                       (float)raster->height * (point.up - low.up) / (high.up - low.up)};
}

// Held to one beyond either edge.
static int pixel_at(float place, int size)
{
    return (int)floorf(fminf(fmaxf(place, -1), (float)size));
}

static void paint_span(Raster *raster, int row, float from, float to, uint32_t colour)
{
    const uint8_t pixel[CHANNELS] = {(uint8_t)(colour >> 16), (uint8_t)(colour >> 8),
                                     (uint8_t)colour, UINT8_MAX};
    int width = raster->width, last = pixel_at(fmaxf(from, to), width);
    for (int column = pixel_at(fminf(from, to), width); column <= last; column++) {
        if (row >= 0 && row < raster->height && column >= 0 && column < width)
            memcpy(raster->pixels + CHANNELS * (size_t)(row * width + column), pixel, CHANNELS);
    }
}

// Widens [*left, *right] to hold the part of an edge that lies in the row.
static void add_edge(PlotPoint a, PlotPoint b, int row, float *left, float *right)
{
    float bottom = (float)row, top = bottom + 1;
    if (fmaxf(a.up, b.up) < bottom || fminf(a.up, b.up) >= top)
        return;
    float slope = a.up == b.up ? 0 : (b.across - a.across) / (b.up - a.up);
    float from = a.across + slope * (nav_clamp(a.up, bottom, top) - a.up);
    float to = b.across + slope * (nav_clamp(b.up, bottom, top) - b.up);
    *left = fminf(*left, fminf(from, to));
    *right = fmaxf(*right, fmaxf(from, to));
}

void raster_fill(Raster *raster, const PlotPoint *convex, size_t count, uint32_t colour)
{
    float low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        low = fminf(low, in_pixels(raster, convex[i]).up);
        high = fmaxf(high, in_pixels(raster, convex[i]).up);
    }
    for (int row = pixel_at(low, raster->height); row <= pixel_at(high, raster->height); row++) {
        float left = INFINITY, right = -INFINITY;
        for (size_t i = 0; i < count; i++)
            add_edge(in_pixels(raster, convex[i]), in_pixels(raster, convex[(i + 1) % count]), row,
                     &left, &right);
        if (left <= right)
            paint_span(raster, row, left, right, colour);
    }
}

void raster_line(Raster *raster, const PlotPoint *points, size_t count, uint32_t colour)
{
    for (size_t i = 0; i < count; i++)
        raster_fill(raster, points + i, i + 1 < count ? 2 : 1, colour);
}

void raster_plot(Raster *raster, Text *plots, Text *bytes)
{
    double across = (double)(raster->high.across - raster->low.across) / raster->width;
    double up = (double)(raster->high.up - raster->low.up) / raster->height;
    text_format(plots,
                ", '-' binary array=(%d,%d) format='%%uchar%%uchar%%uchar%%uchar' dx=%.9g dy=%.9g "
                "origin=(%.9g,%.9g) using 1:2:3:4 with rgbalpha",
                raster->width, raster->height, across, up, raster->low.across + across / 2,
                raster->low.up + up / 2);
    text_add_slice(bytes, (Slice){(const char *)raster->pixels,
                                  CHANNELS * (size_t)raster->width * (size_t)raster->height});
    free(raster->pixels);
}
