/* One format's functions on one connection, and the parsed documents that they share.
 *
 * SQLite's own per-argument cache serves only constants, so ten calls on one row would parse it
 * ten times. This one is keyed on content. It may be of any size while a statement uses it, and is
 * cut to MAX_CACHED_BYTES when the last one ends. */
#ifndef RTSQL_SQL_FAMILY_H
#define RTSQL_SQL_FAMILY_H

#include "formats/document.h"
#include "sql/sqlite_api.h"

struct cached_document {
    struct document document;
    size_t references;
    bool is_text;
    sqlite3_value *argument; /* a copy, which owns the bytes */
    struct slice bytes;
    size_t size; /* all its memory */
};

struct family {
    const struct format *format;
    size_t references;
    size_t users; /* cursors and statements that keep the cache from being cut */
    int statement_slot;
    struct decoder decoder;
    struct cached_document *recent[2]; /* the latest first */
};

/* With one reference, or NULL. Each registered function holds another. */
struct family *family_create(const struct format *format, int statement_slot);
void family_release(void *context);

/* Parses an argument that is not NULL, or finds it parsed. NULL on failure. The result lasts until
 * the next call, or with a reference of the caller's until cached_document_release. */
struct cached_document *family_document(struct family *family, sqlite3_value *argument,
                                        struct error *error);
void cached_document_release(struct cached_document *cached);

/* A table function's cursor is a user for as long as it is open. */
void family_begin_use(void *context);
void family_end_use(void *context);

/* A scalar function calls this after family_document, once it has done with the result. */
void family_end_call(sqlite3_context *context);

#endif
