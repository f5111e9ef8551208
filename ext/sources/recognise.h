/* Which game a stack of sources holds, and where in each source it starts. */
#ifndef RTSQL_SOURCES_RECOGNISE_H
#define RTSQL_SOURCES_RECOGNISE_H

#include "sources/install.h"

/* Sets the install's layout and each source's root. */
bool recognise_game(struct install *install, const struct install_options *options,
                    struct error *error);

#endif
