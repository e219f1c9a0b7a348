// A parsed filter. Private to this folder.
#pragma once

#include "stats/filter/filter.h"

typedef enum {
    NODE_OR,
    NODE_AND,
    NODE_NOT,
    NODE_COMPARE,
    NODE_IN,
    NODE_GOAL_IN,
    NODE_AFTER
} NodeKind;

typedef enum {
    SUBJECT_EVENT,
    SUBJECT_BOT,
    SUBJECT_CAUSE,
    SUBJECT_LIQUID,
    SUBJECT_TIME,
    SUBJECT_ROUND_TIME,
    SUBJECT_LASTING,
    SUBJECT_X,
    SUBJECT_Y,
    SUBJECT_Z,
    SUBJECT_COLUMN,
} Subject;

// Longer spellings come first, so that the first that fits is the right one.
typedef enum { IS, IS_NOT, AT_MOST, AT_LEAST, UNDER, OVER, CONTAINS, RELATION_COUNT } Relation;

typedef struct {
    char *text;
    double number; // NAN when the text is not one
} Value;

typedef struct {
    NodeKind kind;
    size_t left, right; // nodes
    Subject subject;
    Relation relation;
    ARRAY(Value) values; // any of them may fit; for NODE_AFTER, the seconds
    size_t index;        // in the scope: of the column, region or watched event
    uint32_t goal_columns[3];
} Node;

struct Filter {
    char *text;
    ARRAY(Node) nodes; // children come before their parent, so the last is the root
};
