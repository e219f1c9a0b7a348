// A simulated trial as a match: the same records that a log gives, for the same sinks.
#pragma once

#include "ingest/record.h"
#include "study/trials/experiment.h"
#include "study/trials/trial_bots.h"

typedef struct {
    const char *arm;
    size_t trial; // pairs it with the same trial of another arm
    // Also told of each sample and event, unless NULL.
    void (*watch)(void *context, NavMoment moment, uint32_t event);
    void *context;
} Recording;

// Runs the bots into the sink, from begin_match to end_match. Bots of one name share a track.
bool record_trial(const Experiment *experiment, TrialBots *trial_bots, const Recording *recording,
                  const Sink *sink, Error *error);

// Runs one trial, and adds it to `text` as a native log.
void write_trial_log(const Experiment *experiment, const Variant *variant, size_t trial,
                     Text *text);
