/* Total Annihilation's data folders: their renamed forms, and which of them a lone file belongs in.
 */
#ifndef RTSQL_SOURCES_TA_FOLDERS_H
#define RTSQL_SOURCES_TA_FOLDERS_H

#include "sources/install.h"

bool ta_is_text_file(struct slice path);

/* Whether a folder of this name, standard or renamed, is where the game would keep `file`. */
bool ta_folder_holds(struct slice folder, struct slice file);

/* False for a name such as UnitPack, which only happens to start like a standard one. */
bool ta_is_likely_rename(struct slice folder, struct slice file);

/* Big mods patch the game to read, say, unitsE/ in place of units/. Finds such folders among the
 * mounted files and adds them to those that the user named. */
bool ta_adopt_renamed_folders(struct install *install, struct error *error);

/* Moves the files of each source that is just a lone file, or a flat folder of them, to where the
 * game would read them. */
void ta_place_lone_files(struct install *install);

#endif
