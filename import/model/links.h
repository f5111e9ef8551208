/* What properties refer to, and which of those names lead nowhere. One piece of code for all games:
 * the dictionary says which keys refer to what, and what the game does when the name is missing. */
#ifndef RTSQL_MODEL_LINKS_H
#define RTSQL_MODEL_LINKS_H

#include "model/entity.h"

struct loader;

/* Starts zeroed. */
struct links {
    struct name_map names;         /* "kind/name" of all that can be referred to */
    struct name_map doubted;       /* kinds of which some definitions are not there to be read */
    VECTOR(struct open_link) open; /* those that found nothing when they were made */
    struct buffer scratch, json;
};

/* Makes a name known, for a kind or a class. Entities are known by their IDs without this. */
void links_define(struct loader *loader, struct slice kind, struct slice name);

/* Says that the install may lack some definitions of a kind, or of "file", as a mod without its
 * base does. A name that is not found is then unknown, and no fault. */
void links_doubt(struct loader *loader, const char *kind);

/* For the loader: the property's targets, as the table `property` holds them. */
struct value links_of(struct loader *loader, struct entity *entity,
                      const struct held_property *held);

/* For the loader, once all is loaded: records and reports the names that lead nowhere. */
void links_finish(struct loader *loader);
void links_free(struct links *links);

#endif
