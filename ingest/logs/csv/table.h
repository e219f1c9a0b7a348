// A per-match table in memory: table.c reads it, and table_matches.c gives its rows as matches.
// Only a whole column shows whether it holds numbers, so a table is read before any of it is given.
#pragma once

#include "ingest/logs/csv/delimited.h"
#include "ingest/logs/rows/values.h"

// Columns that number the matches, or the rows, and so are facts.
#define MATCH_NUMBER_COLUMNS "seed run run_id trial trial_id rep iteration"
#define ROW_NUMBER_COLUMNS "id index unnamed:_0"

typedef struct {
    Slice text;
    uint32_t column; // in the table's names
    bool is_stated;  // by a comment above the row, and so a fact
} TableCell;

typedef struct {
    size_t line, first_cell, cell_count;
    size_t header_line; // tables that were joined each have their own
} TableRow;

typedef struct {
    bool is_fact;
    size_t numbers, words;
} TableColumn;

typedef struct {
    Feed *feed;
    Facts stated; // in comments, for the rows that follow
    Delimited delimited;
    Names names;
    ARRAY(TableColumn) columns; // by name
    ARRAY(uint32_t) header;     // the name of each cell under the latest header, or NO_NAME
    size_t header_line;
    ARRAY(TableRow) rows;
    ARRAY(TableCell) cells;
    Arena text;
    size_t bytes;
    Notation notation;
} Table;

void table_give_matches(Table *table);
