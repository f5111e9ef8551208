#include "store/listing.h"

#include <stdio.h>
#include <stdlib.h>

void listing_add(struct buffer *listing, const struct container *container,
                 const struct member *member) {
    char numbers[32];
    snprintf(numbers, sizeof numbers, "%u %u ", (unsigned)(member - container->members.items),
             member->date);
    buffer_add_slice(listing, slice_of(numbers));
    buffer_add_slice(listing, member->path);
    buffer_add_byte(listing, '\0');
}

bool listing_next(struct slice *rest, struct stored_member *member) {
    struct slice path;
    struct slice entry;
    struct slice date;
    if (!slice_split(rest, '\0', &path) || !slice_split(&path, ' ', &entry) ||
        !slice_split(&path, ' ', &date) || !path.data)
        return false;
    *member = (struct stored_member){.path = path,
                                     .entry = strtoul(entry.data, NULL, 10),
                                     .date = (uint32_t)strtoul(date.data, NULL, 10)};
    return true;
}
