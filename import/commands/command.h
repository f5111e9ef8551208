/* The commands, and the arguments that they take. */
#ifndef RTSQL_COMMANDS_COMMAND_H
#define RTSQL_COMMANDS_COMMAND_H

#include "importer.h"

enum exit_status { EXIT_DONE = 0, EXIT_FINDINGS = 1, EXIT_TROUBLE = 2 };

/* The sets of options that a command can accept. */
enum option_group {
    SOURCE_OPTIONS = 1 << 0, /* how sources are read */
    NAMING_OPTIONS = 1 << 1,
    REPLACE_OPTION = 1 << 2,
    BASE_OPTION = 1 << 3,
    FORMAT_OPTION = 1 << 4,
    ASSEMBLE_OPTION = 1 << 5,
    DIFF_OPTIONS = 1 << 6,
    INSTALL_OPTION = 1 << 7,
    CHECK_OPTIONS = 1 << 8,
    OUTPUT_OPTION = 1 << 9,
    UPGRADE_OPTION = 1 << 10,
    /* For a command that takes a source in place of a database. */
    READING_OPTIONS = SOURCE_OPTIONS | NAMING_OPTIONS | BASE_OPTION,
};

struct words {
    const char **items;
    size_t count, capacity;
};

/* Starts zeroed. Borrows the text of the command line. */
struct arguments {
    struct words operands, bases, modes, engines, scenarios, rules, ignored;
    VECTOR(struct renamed_folder) folders;
    const char *name, *game, *encoding, *format, *mod, *install, *since, *output;
    bool replace, all, assemble, raw, exit_code, notes, with_base, ungrouped, drop_settings, help;
    unsigned groups_used;
};

struct command {
    const char *name, *operands, *summary;
    const char *details, *example;
    size_t fewest_operands, most_operands;
    unsigned option_groups;
    const char *formats; /* space-separated, the default first */

    /* Leaves the printing of `error`, after EXIT_TROUBLE, to the caller. */
    enum exit_status (*run)(const struct arguments *arguments, struct error *error);
};

extern const struct command import_command, list_command, remove_command, upgrade_command,
    query_command, diff_command, explain_command, check_command, report_command, cat_command;

/* `words` are those after the command's name. */
bool parse_arguments(const struct command *command, int count, char **words,
                     struct arguments *arguments, struct error *error);
void arguments_free(struct arguments *arguments);

void print_command_help(const struct command *command);

#endif
