/* What the fuzz targets share. Each C file beside this one is a libFuzzer program. */
#ifndef RTSQL_FUZZ_H
#define RTSQL_FUZZ_H

#include "formats/document.h"
#include "sources/container.h"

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

/* A folder of this process's own, to write inputs in. */
const char *scratch_folder(void);
void scratch_clear(void);

/* Leaves out a file whose path is not one that the folder can hold. */
void scratch_write(struct slice path, struct slice bytes);

/* Reads a document and checks its shape and its text. The caller frees it. */
void read_checked(struct document *document, struct document_source source);

/* Parses the input directly, and then through the format's SQL functions. */
void fuzz_format(const struct format *format, struct slice input);

/* Lists the input as an archive, and reads each member. */
void fuzz_archive(const struct container_type *type, struct slice input);

/* Imports a bundle into a database in memory. What comes before its first file may name one of
 * `games`; otherwise the game is left to be recognised. */
void fuzz_import(const char *games, struct slice bundle);

#endif
