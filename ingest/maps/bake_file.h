// Reads a level to bake, told by its content.
#pragma once

#include "ingest/maps/detour/bake_job.h"

// Fills a new job. `agent` names one of a scene's [bake] sections; NULL takes the first.
bool bake_job_read(const char *path, const char *agent, BakeJob *job, Warnings *warnings,
                   Error *error);
