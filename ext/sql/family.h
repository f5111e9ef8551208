/* One format's functions on one connection, and the parsed documents that they share.
 *
 * SQLite's own per-argument cache serves only constants, so ten calls on one row would parse it
 * ten times. This one is keyed on content. */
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
};

struct family {
    const struct format *format;
    size_t references;
    struct decoder decoder;
    struct cached_document *recent[2]; /* the latest first */
};

/* With one reference, or NULL. Each registered function holds another. */
struct family *family_create(const struct format *format);
void family_release(void *context);

/* Parses an argument that is not NULL, or finds it parsed. NULL on failure. The result lasts until
 * the next call, or with a reference of the caller's until cached_document_release. */
struct cached_document *family_document(struct family *family, sqlite3_value *argument,
                                        struct error *error);
void cached_document_release(struct cached_document *cached);

#endif
