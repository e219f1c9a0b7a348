// A* over areas, with the game's costs.
#pragma once

#include "navref/nextbot/senses.h"

typedef enum { ENTRY_START, ENTRY_LINK, ENTRY_LADDER_UP, ENTRY_LADDER_DOWN } Entry;

// An area, as the latest search reached it.
typedef struct {
    uint32_t parent;
    Entry entry;
    uint32_t way;  // the index of the link or ladder
    uint32_t slot; // in the heap, or NAV_NONE once taken up
    float cost, estimate;
} SearchNode;

typedef struct {
    uint64_t rank; // the least is taken up first
    uint32_t area;
} OpenArea;

typedef struct {
    bool complete;
    uint32_t last_area; // else the one nearest the goal; parents lead back from it to the start
    uint32_t goal_area; // NAV_NONE when the goal sees none
} SearchResult;

// Scratch memory for one level, and one search at a time.
typedef struct {
    SearchNode *nodes; // by area, and set only for those that have their bit in `seen`
    uint8_t *seen;     // so that a short search of a large mesh clears little
    OpenArea *heap;
    uint32_t heap_count;
    uint64_t noise_seed; // for an agent with `route_noise`; set it before a search
    // The latest search, which a looping bot asks for again on every update.
    const NavNextbotAgent *agent;
    uint32_t start;
    NavVec goal;
    SearchResult result;
} Search;

bool nav_nextbot_search_init(Search *search, const NavMesh *mesh);
void nav_nextbot_search_free(Search *search);

SearchResult nav_nextbot_search(Search *search, Senses *senses, uint32_t start, NavVec goal);
