/* Which MIX archives the game mounts, and in what order. */
#ifndef RTSQL_SOURCES_TS_ARCHIVES_H
#define RTSQL_SOURCES_TS_ARCHIVES_H

#include "sources/install.h"

bool ts_is_archive(struct slice path);

/* For the source whose loose files were listed last, from `first_file` on. */
void ts_mount_archives(struct install *install, size_t first_file, const char *game);

#endif
