// Edits from the command line, and the .qc files that several commands write.
#pragma once

#include "cli/command.h"
#include "ingest/maps/edit/edit.h"

extern const Option VS_EDIT_OPTIONS[]; // --vs-edit, --vs-edits

// Adds the edits of the option `line_option` and of the files of `file_option`, in the order typed.
// They borrow from the invocation.
bool read_edits(const Invocation *invocation, const char *line_option, const char *file_option,
                Edits *edits, Error *error);

// The same for VS_EDIT_OPTIONS, which must give at least one edit if they are given.
bool read_vs_edits(const Invocation *invocation, Edits *edits, Error *error);

// Replaces a graph's JSON by its QuakeC, for the file of -o. `input` may name the map.
bool graph_to_qc(Invocation *invocation, const char *input, Text *graph, Error *error);
