/* The "SQSH" chunk: the unit of compression in an HPI archive. */
#ifndef RTSQL_SOURCES_HPI_CHUNK_H
#define RTSQL_SOURCES_HPI_CHUNK_H

#include "base/error.h"

#include <stdint.h>

enum { HPI_CHUNK_HEADER_BYTES = 19 };

/* Whether `bytes` start with a chunk header, and if so the unpacked size that it states. */
bool hpi_chunk_size(struct slice bytes, uint32_t *unpacked_size);

/* Unpacks to exactly `out_size` bytes. Unscrambles `chunk` in place on the way. */
bool hpi_chunk_unpack(char *chunk, size_t chunk_size, char *out, size_t out_size,
                      struct error *error);

#endif
