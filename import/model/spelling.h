/* Keys that the dictionary lacks, but that are a slip of the finger away from one that it has, or
 * that belong to another engine. */
#ifndef RTSQL_MODEL_SPELLING_H
#define RTSQL_MODEL_SPELLING_H

#include "model/entity.h"

struct loader;

/* Starts zeroed. */
struct spelling {
    VECTOR(struct speller) by_kind;
    struct name_map named; /* the keys of other engines that have been reported */
};

/* For a written property that has no field. */
void spelling_check(struct loader *loader, const struct entity *entity,
                    const struct property *property);

void spelling_free(struct spelling *spelling);

#endif
