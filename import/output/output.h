/* Where a command's result goes: standard output, or a file that is written whole or not at all. */
#ifndef RTSQL_OUTPUT_OUTPUT_H
#define RTSQL_OUTPUT_OUTPUT_H

#include "base/buffer.h"
#include "base/os.h"

/* A zeroed one is standard output. */
struct output {
    const char *path;
    struct os_draft draft;
    bool has_bytes;
};

/* NULL and "-" mean standard output. Borrows the path, and replaces whatever file is there, so a
 * user's path goes through open_output first. Call output_close either way. */
bool output_open(struct output *output, const char *path, struct error *error);

/* Writes the buffer and empties it. Fails too if the buffer ran out of memory. */
bool output_write(struct output *output, struct buffer *buffer, struct error *error);

/* Writes one line, with its control characters spelled out. */
bool output_line(struct output *output, struct slice text, struct error *error);

/* If `ok`, puts the file in place, and otherwise leaves the old one. True if it is in place. */
bool output_close(struct output *output, bool ok, struct error *error);

bool output_is_terminal(const struct output *output);

/* Whether the next byte is the first of a file, as opposed to a pipe or standard output. */
bool output_starts_file(const struct output *output);

#endif
