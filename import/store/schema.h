/* The files of schema/ and report/, and Chart.js, which the build embeds. */
#ifndef RTSQL_STORE_SCHEMA_H
#define RTSQL_STORE_SCHEMA_H

struct embedded_file {
    const char *name; /* its path, less any "schema/" */
    const char *text;
};

/* In name order, and ended by an entry with a NULL name. */
extern const struct embedded_file schema_files[];

#endif
