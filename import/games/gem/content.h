/* What a roster entry delivers: "truck ( mp/blue/driver:1 ) mp/blue/rifle:4". */
#ifndef RTSQL_GAMES_GEM_CONTENT_H
#define RTSQL_GAMES_GEM_CONTENT_H

#include "base/value.h"

struct content_member {
    struct slice name;
    struct value count; /* NULL if it is not a number */
    size_t position;
    struct value crew_of; /* the position of the vehicle that it is in, or NULL */
};

/* Starts as {.rest = ..., .id = ...}. A "*", or no content, stands for the ID. */
struct content {
    struct slice rest, id;
    size_t next_position;
    struct value vehicle;
    bool in_crew;
};

bool content_next(struct content *content, struct content_member *member);

#endif
