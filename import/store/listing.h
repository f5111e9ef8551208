/* The names of a container's files that are not text. A game has far too many for a row each, and
 * only the rules look at them, so they are stored as one piece of content. Each entry is its place
 * in the container, its date and its path, with a space after the first two and a NUL at the end.
 */
#ifndef RTSQL_STORE_LISTING_H
#define RTSQL_STORE_LISTING_H

#include "sources/stored.h"

void listing_add(struct buffer *listing, const struct container *container,
                 const struct member *member);

/* Takes the next entry off `*rest`, whose bytes it borrows. False at the end. */
bool listing_next(struct slice *rest, struct stored_member *member);

#endif
