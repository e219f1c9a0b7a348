// The gates' results.
#pragma once

#include "report/render/result.h"
#include "study/gates/gate.h"

// Both add nothing when there are no gates.
void gates_add_table(Document *document, const Gates *gates);
void gates_put_json(json_t *object, const Gates *gates);
