#include "model/firepower.h"

static struct value greater(struct value a, struct value b) {
    return a.type == VALUE_NULL || value_as_real(b) > value_as_real(a) ? b : a;
}

void firepower_add(struct firepower *firepower, struct value dps, struct value range,
                   bool together) {
    firepower->any_range = greater(firepower->any_range, range);
    if (dps.type == VALUE_NULL)
        return;
    firepower->counted_range = greater(firepower->counted_range, range);
    firepower->dps = together ? value_real(value_as_real(firepower->dps) + value_as_real(dps))
                              : greater(firepower->dps, dps);
}

void firepower_record(const struct firepower *firepower, struct entity *unit) {
    bool counts = firepower->dps.type != VALUE_NULL;
    if (counts)
        entity_derive(unit, "dps", firepower->dps, firepower->dps_inputs);
    if (firepower->any_range.type != VALUE_NULL)
        entity_derive(unit, "range", counts ? firepower->counted_range : firepower->any_range,
                      firepower->range_inputs);
}
