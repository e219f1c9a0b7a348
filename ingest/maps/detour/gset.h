// RecastDemo's .gset: a model, with the links and volumes drawn on it.
#pragma once

#include "ingest/maps/detour/bake_job.h"

bool gset_recognise(Slice head);
bool gset_read(const MapInput *input, BakeJob *job);
