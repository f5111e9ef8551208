/* The rtsql command: finds the subcommand and runs it. */
#include "base/os.h"
#include "base/version.h"
#include "commands/command.h"
#include "output/text.h"
#include "store/interrupt.h"

#include <errno.h>

static const struct command *const commands[] = {
    &import_command, &list_command,    &remove_command, &upgrade_command, &query_command,
    &diff_command,   &explain_command, &check_command,  &report_command,  &cat_command};

static void print_help(FILE *stream) {
    fputs("rtsql turns an RTS game install into a database of what the engine really loads.\n\n"
          "Usage:\n",
          stream);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        fprintf(stream, "  rtsql %-8s%-16s%s\n", commands[i]->name, commands[i]->operands,
                commands[i]->summary);
    fputs("\n`rtsql COMMAND --help` gives a command's options and an example.\n", stream);
}

static enum exit_status run_command(const char *name, int count, char **words,
                                    struct error *error) {
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(name, commands[i]->name) != 0)
            continue;
        struct arguments arguments = {0};
        enum exit_status status = EXIT_DONE;
        if (!parse_arguments(commands[i], count, words, &arguments, error)) {
            error_set(error, "%s (see `rtsql %s --help`)", error->message, name);
            status = EXIT_TROUBLE;
        } else if (arguments.help) {
            print_command_help(commands[i]);
        } else {
            status = commands[i]->run(&arguments, error);
        }
        arguments_free(&arguments);
        return status;
    }
    error_set(error, "unknown command '%s' (see `rtsql --help`)", name);
    return EXIT_TROUBLE;
}

int main(int count, char **words) {
    /* Counting allocations would make the import's two threads take turns at a lock. */
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    if (!os_start_program(&count, &words) || count < 2) {
        print_help(stderr);
        return EXIT_TROUBLE;
    }

    struct error error = {0};
    enum exit_status status = EXIT_DONE;
    bool wants_help = slice_is_one_of(slice_of(words[1]), "--help -h help");
    if (wants_help && count > 2)
        status = run_command(words[2], 1, (char *[]){"--help"}, &error);
    else if (wants_help)
        print_help(stdout);
    else if (strcmp(words[1], "--version") == 0)
        puts("rtsql " RTSQL_VERSION);
    else
        status = run_command(words[1], count - 2, words + 2, &error);

    if ((fflush(stdout) != 0 || ferror(stdout)) && status != EXIT_TROUBLE) {
        error_set(&error, "cannot write the output: %s", strerror(errno));
        status = EXIT_TROUBLE;
    }
    if (status == EXIT_TROUBLE)
        print_line(stderr, "rtsql: %s",
                   interrupt_is_pending() ? "interrupted; the unfinished change was undone"
                                          : error.message);
    interrupt_obey();
    return (int)status;
}
