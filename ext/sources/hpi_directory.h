/* The folder tree of an HPI archive, in either version. The game trusts every offset and count in
 * it; this code checks them all. */
#ifndef RTSQL_SOURCES_HPI_DIRECTORY_H
#define RTSQL_SOURCES_HPI_DIRECTORY_H

#include "sources/container.h"

struct hpi_directory {
    int version;
    struct slice records, names; /* deciphered and unpacked; one block in version 1 */
    uint32_t root;               /* offset into the records */
};

/* Adds each file to the container, in stored order. */
bool hpi_directory_list(struct hpi_directory directory, struct container *container,
                        struct error *error);

#endif
