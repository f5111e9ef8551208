/* The whole flow of one import: sources, then the game's rules, then the store. */
#ifndef RTSQL_IMPORTER_H
#define RTSQL_IMPORTER_H

#include "model/loader.h"
#include "store/store.h"

struct import_request {
    struct install_options install;
    struct load_options load;
    const char *name; /* NULL for that of the last source */
    bool replace;
    const struct install_identity *kept; /* for stored sources */
};

/* Starts zeroed. */
struct importer {
    struct install install;
    struct dictionary dictionary;
    struct loader loader;
    const char *name;
    struct engine_choice engines;
    enum import_outcome outcome;
};

/* In two steps, so that a mistyped source does not leave a new database behind. */
bool importer_open(struct importer *importer, const struct import_request *request,
                   struct error *error);
bool importer_run(struct importer *importer, const struct import_request *request, sqlite3 *db,
                  struct error *error);
/* In place of importer_run: the results go to `sink`, and nothing is stored. */
bool importer_derive(struct importer *importer, const struct import_request *request,
                     struct sink *sink, struct error *error);

/* Those so far, after a failure too. */
const struct diagnostics *importer_diagnostics(const struct importer *importer);

void importer_close(struct importer *importer);

#endif
