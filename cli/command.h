// A command is a table: its words, its options and its function. Parsing, --help and the
// [options] section of snag.ini all come from it.
#pragma once

#include "core/ini.h"
#include "report/render/result.h"

#include <stdint.h>

enum {
    OPTION_REPEATS = 1, // else it may be given once
    OPTION_IN_INI = 2,  // snag.ini may set it; the command line then replaces that
    OPTION_WRITES = 4,  // its path is an output, so a wildcard must not choose a file to replace
};

typedef struct {
    const char *name;  // without the dashes; NULL ends a list
    const char *value; // what it takes, or NULL for a switch; a "FILE" or a "DIR" is a path
    const char *help;
    unsigned flags;
    char letter; // its short form, or 0
} Option;

typedef struct Invocation Invocation;
typedef struct Command Command;

struct Command {
    const char *name;
    const char *summary;          // one line
    const char *usage;            // each line follows "snag "
    const char *about, *examples; // lines ended by '\n'; each example is a command or a "# note"
    const Option *const *options; // lists, ended by NULL; the common ones are added
    bool (*run)(Invocation *invocation, Error *error);
    const Command *const *subcommands; // in place of `options` and `run`; ended by NULL
};

extern const Command *const COMMANDS[]; // ended by NULL
extern const Option COMMON_OPTIONS[];   // --config, --format, --seed, --jobs, --help

// The kinds of snag.ini section that some command reads: lists ended by NULL, and then NULL.
extern const char *const *const CONFIG_KINDS[];

typedef struct {
    const Option *option;
    char *value;  // "" for a switch
    char *origin; // "--seed", or "snag.ini:3"
    bool typed;   // on the command line
} Given;

struct Invocation {
    const Command *command;
    char *name;       // "compare" or "nav path"
    Strings paths[2]; // the plain arguments before and after --vs
    ARRAY(Given) given;
    Ini config;
    Format format;
    uint64_t seed;
    unsigned jobs;
    Warnings warnings; // printed when the command ends
    Strings plots;     // the files that --plot drew
    bool gate_failed;
};

// NULL when it was not given.
const Given *option_given(const Invocation *invocation, const char *name);
const char *option_text(const Invocation *invocation, const char *name);

const char *option_origin(const Invocation *invocation, const char *name); // or ""
bool option_typed(const Invocation *invocation, const char *name);

// Adds every value that it was given, split at commas when `split`.
void option_list(const Invocation *invocation, const char *name, bool split, Strings *values);

// These leave `*value` alone when the option was not given.
bool option_number(const Invocation *invocation, const char *name, double least, double most,
                   double *value, Error *error);
bool option_count(const Invocation *invocation, const char *name, size_t least, size_t most,
                  size_t *value, Error *error);
bool option_choice(const Invocation *invocation, const char *name, const char *const *choices,
                   size_t count, size_t *value, Error *error);
bool option_point(const Invocation *invocation, const char *name, NavVec *value,
                  Error *error); // X,Y,Z

// The index of `word` among the choices; if it is not there, an error with a suggestion.
bool choose_word(const char *word, const char *origin, const char *const *choices, size_t count,
                 size_t *value, Error *error);

// An error for a command that was given too few or too many plain arguments.
bool refuse_usage(const Invocation *invocation, const char *problem, Error *error);

// Prints the result in the chosen format, with the invocation's plots and warnings, and frees it.
bool print_result(Invocation *invocation, Result *result, Error *error);
bool print_text(const Text *text, Error *error);
void print_error(const Error *error);
