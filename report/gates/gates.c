#include "report/gates/gates.h"

#include "core/listing.h"

void gates_add_table(Document *document, const Gates *gates)
{
    Table table = TABLE({"gate", CELL_CODE}, {"result", CELL_TEXT}, {"measured", CELL_TEXT});
    ARRAY_EACH(const Gate, gate, *gates) {
        Text measured = {0};
        if (!isnan(gate->value))
            text_format(&measured, gate->value == floor(gate->value) ? "%.0f" : "%.4g",
                        gate->value);
        if (gate->low < gate->high)
            text_format(&measured, "%s[%.4g, %.4g]", measured.length ? " " : "", gate->low,
                        gate->high);
        if (gate->reason)
            text_add_item(&measured, ": ", gate->reason);
        table_cell(&table, "%s", gate->text);
        table_cell(&table, "%s%s", GATE_RESULT_NAMES[gate->result],
                   gate->lacks_data && gate->result == GATE_UNDECIDED && !gate_holds(gate)
                       ? ", so fail"
                       : "");
        table_cell_take(&table, &measured);
    }
    document_table(document, &table);
}

void gates_add_alert(Document *document, json_t *gates)
{
    Listing failed = {0};
    json_t *gate;
    size_t i;
    json_array_foreach(gates, i, gate) {
        if (json_is_false(json_object_get(gate, "holds")))
            listing_add(&failed, "%s", json_string_value(json_object_get(gate, "gate")));
    }
    if (failed.count)
        document_add(document, BLOCK_ALERT, "Failed the gate%s: %s.", plural(failed.count),
                     listing_text(&failed));
    listing_free(&failed);
}

void gates_put_json(json_t *object, const Gates *gates)
{
    if (!gates->count)
        return;
    json_t *list = json_array();
    ARRAY_EACH(const Gate, gate, *gates) {
        json_t *entry = json_object();
        json_put(entry, "gate", json_text(gate->text));
        json_put(entry, "result", json_text(GATE_RESULT_NAMES[gate->result]));
        json_put(entry, "value", json_finite(gate->value));
        json_put(entry, "low", json_finite(gate->low));
        json_put(entry, "high", json_finite(gate->high));
        json_put(entry, "reason", json_text(gate->reason));
        json_put(entry, "holds", json_boolean(gate_holds(gate)));
        json_add(list, entry);
    }
    json_put(object, "gates", list);
}
