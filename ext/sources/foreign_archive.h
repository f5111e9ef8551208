/* The kinds of archive that mods are shipped in, and that rtsql does not open. */
#ifndef RTSQL_SOURCES_FOREIGN_ARCHIVE_H
#define RTSQL_SOURCES_FOREIGN_ARCHIVE_H

#include "sources/container.h"

/* Fails, saying what it is and what to do, if a file starts like one, whatever it is called. */
bool check_not_foreign_archive(struct disk *disk, struct extent file, struct error *error);

/* The same for a folder or zip that holds one, going by the names of its files. */
bool check_holds_no_foreign_archive(const struct container *container, struct error *error);

#endif
