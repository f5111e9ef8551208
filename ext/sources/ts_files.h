/* The names of files in Tiberian Sun and Red Alert 2. These games have one flat name space: a file
 * in any search folder, and a member of any archive, is found by the hash of its bare name. */
#ifndef RTSQL_SOURCES_TS_FILES_H
#define RTSQL_SOURCES_TS_FILES_H

#include "sources/install.h"

#define TS_SETTINGS "opents.ini"

bool ts_is_map(struct slice path);
bool ts_is_map_list(struct slice path);
bool ts_is_text_file(struct slice path);

/* Whether the game, or its launcher, knows an INI file by this name. */
bool ts_is_standard_name(struct slice name);

/* Whether the game, or a launcher, keeps a player's settings under this name. */
bool ts_is_settings_name(struct slice name);

/* Whether a file lies in the game's folder or in a search folder. */
bool ts_is_searched(const struct install *install, struct slice path);

/* The hash of the bare name where the game searches for files, and elsewhere the path itself. */
struct slice ts_file_key(struct install *install, struct slice path);

/* install_find, which also gives a nameless member of an archive the name that found it. */
const struct game_file *ts_find_file(struct install *install, struct slice name);

/* Names the members of archives that bear standard names, or names that other files list. */
void ts_name_members(struct install *install);

#endif
