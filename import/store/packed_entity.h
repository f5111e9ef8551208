/* An entity as messages: its runs of properties, its state, and the rulings on its other lines. */
#ifndef RTSQL_STORE_PACKED_ENTITY_H
#define RTSQL_STORE_PACKED_ENTITY_H

#include "base/hash.h"
#include "model/sink.h"

/* What lasts from one entity to the next. Starts zeroed. */
struct entity_packer {
    struct name_map sent_runs, sent_inputs; /* by hash */
    VECTOR(struct defaults_run) defaults;   /* of each kind so far */
    VECTOR(struct entity_part) parts;
    VECTOR(uint32_t) next_in_part;
    VECTOR(struct run_row) rows;
    struct buffer run, inputs, packed_parts, folded;
    int64_t ruling_count;
    struct arena arena;
};

/* Gives a hash of all that the install's views will show of it. */
struct digest pack_entity(struct entity_packer *packer, struct buffer *out,
                          const struct entity *entity, const struct property_notes *notes);

void pack_rulings(struct entity_packer *packer, struct buffer *out, const struct entity *entity);

bool entity_packer_has_failed(const struct entity_packer *packer);
void entity_packer_free(struct entity_packer *packer);

#endif
