/* Importing on a command's behalf: into a file, or into memory for a command that reads. */
#ifndef RTSQL_COMMANDS_IMPORTING_H
#define RTSQL_COMMANDS_IMPORTING_H

#include "commands/command.h"

struct import_request request_for(const struct arguments *arguments, const char *const *sources,
                                  size_t source_count);

/* Catches arguments given the wrong way round. */
bool check_sources(const struct install_options *options, struct error *error);

/* All print on standard error. The first leaves out only notes. */
void print_diagnostics(const struct diagnostics *diagnostics);
void print_errors(const struct diagnostics *diagnostics);
void print_fault_counts(const struct diagnostics *diagnostics);

/* Imports one source over any --base. `name` may be NULL for the source's own. */
bool import_source(const struct arguments *arguments, const char *path, const char *name,
                   bool quietly, sqlite3 *db, struct error *error);

/* The same, for a caller that goes on to use the importer, which starts zeroed, and closes it. */
bool import_source_with(struct importer *importer, const struct arguments *arguments,
                        const char *path, const char *name, bool quietly, sqlite3 *db,
                        struct error *error);

/* An empty database for import_source. Like the next, it gives SQL the command's own digits. */
bool open_in_memory(sqlite3 **db, struct error *error);

/* Opens a database read-only or, given a source, imports it in memory over any --base. */
bool open_for_reading(const struct arguments *arguments, const char *path, sqlite3 **db,
                      struct error *error);

/* As find_install, and says on standard error which it took if it had to choose. `how_to_name`
 * completes "name another ...". */
bool choose_install(sqlite3 *db, const char *name, const char *how_to_name, int64_t *id,
                    struct error *error);

#endif
