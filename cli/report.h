// The steps of `snag report`, which `snag run` takes too, playing the matches between the first
// two.
#pragma once

#include "cli/follower_options.h"
#include "cli/log_run.h"
#include "study/run/stopping.h"

extern const Option REPORT_OPTIONS[]; // --output, and those of the replays

typedef struct {
    LogRun logs;
    CompareOptions table;
    HotspotOptions spots;
    Gates gates;
    FollowerOptions followers;
    unsigned show;
    const Look *stop; // may be NULL
} ReportJob;

// Reads the options. Free the job whether this succeeds or not.
bool report_job_plan(ReportJob *job, const Invocation *invocation, Error *error);

// Reads the logs, writes the folder and prints the result.
bool report_job_run(ReportJob *job, Invocation *invocation, Error *error);
void report_job_free(ReportJob *job, Invocation *invocation);
