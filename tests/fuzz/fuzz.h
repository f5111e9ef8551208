/* What the fuzz targets share. Each C file beside this one is a libFuzzer program. */
#ifndef RTSQL_FUZZ_H
#define RTSQL_FUZZ_H

#include "formats/document.h"
#include "sources/install.h"

#include <stdio.h>
#include <stdlib.h>

/* Each target defines this. */
void fuzz(struct slice input);

/* A broken promise is a finding, just as a crash is. */
#define REQUIRE(condition)                                                                         \
    ((condition) ? (void)0 : fail_requirement(#condition, __FILE__, __LINE__))
_Noreturn void fail_requirement(const char *condition, const char *file, int line);

/* Takes one file off a bundle, in which each is a form feed, a line with its path, and its bytes.
 */
bool next_bundled_file(struct slice *bundle, struct slice *path, struct slice *bytes);

/* Writes a bundle into a folder of this process's own, until scratch_clear. What comes before its
 * first file may name one of `games`; otherwise the game is left to be recognised. */
struct install_options scratch_install(const char *games, struct slice bundle);
void scratch_clear(void);

/* Reads a document and checks its shape and its text. The caller frees it. */
void read_checked(struct document *document, struct document_source source);

/* Parses the input directly, and then through the format's SQL functions. */
void fuzz_format(const struct format *format, struct slice input);

/* Lists the input as an archive, and reads each member. */
void fuzz_archive(const struct container_type *type, struct slice input);

/* Imports a bundle into a database in memory. */
void fuzz_import(const char *games, struct slice bundle);

#endif
