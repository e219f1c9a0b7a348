// Inspects the files that hold a Source game's models: .phy, .mdl and VPK.
#pragma once

#include "study/matches/inspect.h"

bool model_file_sniff(const char *path);
bool inspect_model_file(const char *path, Inspection *inspection, Error *error);
