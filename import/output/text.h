/* Showing text from game files without letting it act: on a terminal, in Markdown or in CSV. */
#ifndef RTSQL_OUTPUT_TEXT_H
#define RTSQL_OUTPUT_TEXT_H

#include "base/arena.h"
#include "base/buffer.h"

#include <stdio.h>

/* Appends text with each control character, except those in `kept`, spelled out as in JSON. */
void add_visible(struct buffer *out, struct slice text, const char *kept);

/* Appends text so that Markdown shows it as it is, on one line. */
void add_markdown(struct buffer *out, struct slice text);

/* Appends a CSV field that a spreadsheet will not run as a formula. */
void add_csv_field(struct buffer *out, struct slice text);

/* Prints one line, with its control characters spelled out. */
void print_line(FILE *stream, const char *format, ...) PRINTF_LIKE(2);

static inline const char *plural(long long count, const char *one, const char *many) {
    return count == 1 ? one : many;
}

#endif
