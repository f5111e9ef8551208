/* MIX archives know their members only by a hash of the name. */
#ifndef RTSQL_SOURCES_MIX_H
#define RTSQL_SOURCES_MIX_H

#include "sources/container.h"

extern const struct container_type mix_container;

/* A hash as eight hex digits. It is also the path of a member whose name is unknown. */
struct mix_id {
    char digits[9];
};

struct mix_id mix_id_of(struct slice name);

bool mix_is_unnamed(struct slice path);

#endif
