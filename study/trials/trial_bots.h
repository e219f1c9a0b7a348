// Turns an experiment's starts into the bots of one trial, on any arm's level.
#pragma once

#include "study/trials/experiment.h"

typedef struct {
    ARRAY(const Start *) starts;
    ARRAY(NavBotSetup) bots;
    ARRAY(NavCue) cues;
    NavChange *changes;
    NavResult *results; // by bot, once it has run
    NavTrialSetup setup;
} TrialBots;

// Both are safe on any thread.
TrialBots trial_bots_make(const Experiment *experiment, const NavLevel *level, size_t trial);
void trial_bots_run(TrialBots *trial_bots, NavObserver observer);
void trial_bots_free(TrialBots *trial_bots);
