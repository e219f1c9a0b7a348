// Valve's wrapper around a raw LZMA stream, used for map lumps and for whole meshes.
#pragma once

#include "core/slice.h"

bool valve_lzma_recognise(Slice bytes);

// The unpacked bytes, which the caller frees. NULL when the data is cut or damaged, or would
// unpack to over 256 MB.
char *valve_lzma_unpack(Slice wrapped, size_t *length);
