/* A unit's `dps` and `range`, from its weapons. */
#ifndef RTSQL_MODEL_FIREPOWER_H
#define RTSQL_MODEL_FIREPOWER_H

#include "model/entity.h"

/* Starts zeroed. */
struct firepower {
    struct value dps;
    struct value counted_range, any_range;
    const struct inputs *dps_inputs, *range_inputs; /* the caller adds to these */
};

/* `dps` is NULL for a weapon that does not count. Weapons that fire `together` add up; of the
 * others the best stands. */
void firepower_add(struct firepower *firepower, struct value dps, struct value range,
                   bool together);

/* Sets the unit's two properties, where there is anything to say. */
void firepower_record(const struct firepower *firepower, struct entity *unit);

#endif
