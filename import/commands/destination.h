/* Opens the file that -o names, unless writing it would harm what rtsql reads. */
#ifndef RTSQL_COMMANDS_DESTINATION_H
#define RTSQL_COMMANDS_DESTINATION_H

#include "commands/command.h"
#include "output/output.h"

/* Refuses a database, a file that the command reads, and a file of a game, whether or not its
 * source is on the command line. Call it once the sources are read, so that they do not hold the
 * unfinished file. Call output_close either way. */
bool open_output(const struct arguments *arguments, struct output *output, struct error *error);

#endif
