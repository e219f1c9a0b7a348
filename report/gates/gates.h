// The gates' results.
#pragma once

#include "report/render/result.h"
#include "study/gates/gate.h"

// Both add nothing when there are no gates.
void gates_add_table(Document *document, const Gates *gates);
void gates_put_json(json_t *object, const Gates *gates);

// Names those that do not hold, from the list that gates_put_json made. It may be NULL.
void gates_add_alert(Document *document, json_t *gates);
