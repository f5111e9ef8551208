/* For the commands that upgrade a database on their way. */
#ifndef RTSQL_COMMANDS_UPGRADE_H
#define RTSQL_COMMANDS_UPGRADE_H

#include "commands/command.h"
#include "upgrader.h"

/* Says what was done, if anything was. */
void print_upgrade(FILE *stream, const char *path, const struct upgrade *upgrade);

#endif
