// Reads any log or per-match table, told by its content, as a stream.
#pragma once

#include "core/ini.h"
#include "core/text.h"
#include "ingest/logs/dialects.h"

// The kinds of snag.ini section that log_dialects_new reads, ended by NULL.
extern const char *const LOG_CONFIG_KINDS[];

// `columns` are the --column arguments, such as "x=pos_x". NULL on error.
LogDialects *log_dialects_new(const Ini *config, const Strings *columns, Error *error);
void log_dialects_free(LogDialects *dialects);

// Reads a file, an archive of files, or standard input for "-". Any number of threads may each
// read a file of their own.
// A file that is no log at all (a picture, a README) or has no rows is not an error here: it
// reaches end_file with a refusal. A log that is damaged or ambiguous, or has no row that can be
// read, is an error, and the sink may then be left inside a match.
bool log_read(const char *path, const LogOptions *options, const Sink *sink, Error *error);

// For a file that log_read refused: adds lines that help to describe it in snag.ini or with
// --column, or nothing when it is not text.
void log_advise(const char *path, Text *advice);
