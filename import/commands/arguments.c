/* The options of all commands, and their help. */
#include "commands/command.h"

#include "base/os.h"

#include <stddef.h>
#include <stdio.h>

enum option_type { SWITCH, TEXT, LIST, FOLDER, CODE_AND_GLOB };

#define MEMBER(name) offsetof(struct arguments, name)

static const struct option {
    const char *name, *value, *help;
    enum option_group group;
    enum option_type type;
    size_t member;
} options[] = {
    {"format", "FORMAT", "how to print the result", FORMAT_OPTION, TEXT, MEMBER(format)},
    {"raw", NULL, "list every file and key that differs, whether or not the game reads it",
     DIFF_OPTIONS, SWITCH, MEMBER(raw)},
    {"mod", "NAME", "list this install's overrides that the update touches", DIFF_OPTIONS, TEXT,
     MEMBER(mod)},
    {"exit-code", NULL, "exit with 1 if anything is listed", DIFF_OPTIONS, SWITCH,
     MEMBER(exit_code)},
    {"install", "NAME", "which install; by default the last imported or replaced", INSTALL_OPTION,
     TEXT, MEMBER(install)},
    {"since", "OLD", "report only what OLD does not have", CHECK_OPTIONS, TEXT, MEMBER(since)},
    {"rules", "FILE.sql", "run these queries too, each row a finding; repeatable", CHECK_OPTIONS,
     LIST, MEMBER(rules)},
    {"ignore", "CODE[:GLOB]", "leave out that code, everywhere or in those files; repeatable",
     CHECK_OPTIONS, CODE_AND_GLOB, 0},
    {"with-base", NULL, "list the faults that --base has by itself too", CHECK_OPTIONS, SWITCH,
     MEMBER(with_base)},
    {"ungrouped", NULL, "give each place a line of text, and not each cause", CHECK_OPTIONS, SWITCH,
     MEMBER(ungrouped)},
    {"notes", NULL, "list the notes, and do not just count them", CHECK_OPTIONS, SWITCH,
     MEMBER(notes)},
    {"output", "FILE", "the file to write, or - for standard output; -o for short", OUTPUT_OPTION,
     TEXT, MEMBER(output)},
    {"base", "SOURCE", "what lies beneath a source, such as the game; repeatable", BASE_OPTION,
     LIST, MEMBER(bases)},
    {"as", "NAME", "the install's name; by default that of the last source", NAMING_OPTIONS, TEXT,
     MEMBER(name)},
    {"replace", NULL, "replace an install of that name whose content differs", REPLACE_OPTION,
     SWITCH, MEMBER(replace)},
    {"drop-settings", NULL, "delete the player settings that rtsql 0.1.0 stored", UPGRADE_OPTION,
     SWITCH, MEMBER(drop_settings)},
    {"game", "GAME", "ta, tak, ts, ra2, yr or gem, where it is not recognised", SOURCE_OPTIONS,
     TEXT, MEMBER(game)},
    {"engine", "NAME", "the engine or extension to read it for, such as ares; repeatable",
     SOURCE_OPTIONS, LIST, MEMBER(engines)},
    {"mode", "MODE", "campaign, no-firestorm, or a Gem RTS mode such as sp; repeatable",
     SOURCE_OPTIONS, LIST, MEMBER(modes)},
    {"scenario", "FILE", "a map or game-option file to apply last; repeatable", SOURCE_OPTIONS,
     LIST, MEMBER(scenarios)},
    {"all", NULL, "assemble Gem RTS missions and interaction scripts too", SOURCE_OPTIONS, SWITCH,
     MEMBER(all)},
    {"assemble", NULL, "apply packages, includes and macros to an SDL file", ASSEMBLE_OPTION,
     SWITCH, MEMBER(assemble)},
    {"encoding", "NAME", "read text as this, and not as the game does", SOURCE_OPTIONS, TEXT,
     MEMBER(encoding)},
    {"folder", "units=unitsE", "read a renamed folder in place of a standard one; repeatable",
     SOURCE_OPTIONS, FOLDER, 0},
};

static bool add_folder(struct arguments *arguments, const char *value, struct error *error) {
    struct renamed_folder folder = {.actual = slice_of(value)};
    slice_split(&folder.actual, '=', &folder.standard);
    if (slice_ends_with(folder.actual, "/"))
        folder.actual.size--;
    if (folder.actual.size == 0)
        return FAIL(error, "--folder takes two names, as in --folder units=unitsE");
    return VECTOR_PUSH(arguments->folders, folder) || fail_out_of_memory(error);
}

/* An empty part is more likely a script's unset variable than a wish to ignore more. */
static bool add_ignored(struct arguments *arguments, const char *value, struct error *error) {
    struct slice glob = slice_of(value);
    struct slice code;
    slice_split(&glob, ':', &code);
    if (code.size == 0 || (glob.data && glob.size == 0))
        return FAIL(error, "--ignore takes a code, or a code and files, as in --ignore "
                           "'key-misspelt:units/*'");
    return VECTOR_PUSH(arguments->ignored, value) || fail_out_of_memory(error);
}

static bool set_option(struct arguments *arguments, const struct option *option, const char *value,
                       struct error *error) {
    void *member = (char *)arguments + option->member;
    arguments->groups_used |= option->group;
    switch (option->type) {
    case SWITCH:
        *(bool *)member = true;
        return !value || FAIL(error, "--%s takes no value", option->name);
    case TEXT:
        *(const char **)member = value;
        return true;
    case LIST:
        return VECTOR_PUSH(*(struct words *)member, value) || fail_out_of_memory(error);
    case CODE_AND_GLOB:
        return add_ignored(arguments, value, error);
    default:
        return add_folder(arguments, value, error);
    }
}

/* Takes "--name", "--name=value" or "--name value" from `words` at `*next`. */
static bool parse_option(const struct command *command, int count, char **words, int *next,
                         struct arguments *arguments, struct error *error) {
    const char *word = words[(*next)++];
    if (strcmp(word, "-o") == 0)
        word = "--output";
    struct slice value = slice_after(slice_of(word), 2);
    struct slice name;
    slice_split(&value, '=', &name);
    for (const struct option *option = options; option < options + COUNT_OF(options); option++) {
        if (word[1] != '-' || !slice_is(name, option->name) ||
            !(option->group & command->option_groups))
            continue;
        if (option->type != SWITCH && !value.data && *next == count)
            return FAIL(error, "--%s needs a value", option->name);
        if (option->type != SWITCH && !value.data)
            value.data = words[(*next)++];
        return set_option(arguments, option, value.data, error);
    }
    return FAIL(error, "%s has no option %s", command->name, word);
}

/* SQL may start with a "-- comment". */
static bool is_option(const char *word) {
    return word[0] == '-' && is_letter(word[word[1] == '-' ? 2 : 1]) && !strchr(word, '\n');
}

/* This comes first, as the words that such a path swallows cause other mistakes. */
static bool check_quotes(int count, char **words, struct error *error) {
    for (int i = 0; i < count; i++)
        if (os_swallowed_quote(words[i]))
            return FAIL(error,
                        "a backslash before a closing quote makes Windows take the quote, and what "
                        "follows, as part of the path %s; leave out that backslash, as in \"%.*s\"",
                        words[i], (int)strcspn(words[i], "\""), words[i]);
    return true;
}

/* The format that a file's name promises, or NULL. */
static const char *format_named_by(const char *path) {
    static const char *const endings[][2] = {{".csv", "csv"},           {".md", "markdown"},
                                             {".markdown", "markdown"}, {".sarif", "sarif"},
                                             {".sarif.json", "sarif"},  {".json", "json"}};
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (slice_ends_with(slice_of(path), endings[i][0]))
            return endings[i][1];
    return NULL;
}

static bool choose_format(const struct command *command, struct arguments *arguments,
                          struct error *error) {
    if (arguments->format)
        return slice_is_one_of(slice_of(arguments->format), command->formats) ||
               FAIL(error, "unknown format '%s'; --format takes one of: %s", arguments->format,
                    command->formats);
    arguments->format = command->formats ? format_named_by(arguments->output) : NULL;
    return !arguments->format || slice_is_one_of(slice_of(arguments->format), command->formats) ||
           FAIL(error, "%s has no %s format for %s; --format takes one of: %s", command->name,
                arguments->format, arguments->output, command->formats);
}

bool parse_arguments(const struct command *command, int count, char **words,
                     struct arguments *arguments, struct error *error) {
    if (!check_quotes(count, words, error))
        return false;
    bool options_ended = false;
    for (int next = 0; next < count;) {
        const char *word = words[next];
        if (!options_ended && strcmp(word, "--") == 0) {
            options_ended = true;
            next++;
        } else if (options_ended || !is_option(word)) {
            if (!VECTOR_PUSH(arguments->operands, words[next++]))
                return fail_out_of_memory(error);
        } else if (slice_is_one_of(slice_of(word), "--help -h")) {
            arguments->help = true;
            return true;
        } else if (!parse_option(command, count, words, &next, arguments, error)) {
            return false;
        }
    }
    if (!choose_format(command, arguments, error))
        return false;
    size_t operands = arguments->operands.count;
    if (operands < command->fewest_operands || operands > command->most_operands)
        return FAIL(error, "too %s arguments; usage: rtsql %s %s",
                    operands < command->fewest_operands ? "few" : "many", command->name,
                    command->operands);
    return true;
}

void arguments_free(struct arguments *arguments) {
    memory_free(arguments->operands.items);
    memory_free(arguments->bases.items);
    memory_free(arguments->modes.items);
    memory_free(arguments->engines.items);
    memory_free(arguments->scenarios.items);
    memory_free(arguments->rules.items);
    memory_free(arguments->ignored.items);
    memory_free(arguments->folders.items);
}

void print_command_help(const struct command *command) {
    printf("Usage: rtsql %s %s%s\n\n%s.\n%s\n", command->name, command->operands,
           command->option_groups ? " [OPTION]..." : "", command->summary, command->details);
    if (command->option_groups)
        printf("\nOptions:\n");
    for (const struct option *option = options; option < options + COUNT_OF(options); option++) {
        if (!(option->group & command->option_groups))
            continue;
        bool is_format = option->group == FORMAT_OPTION;
        char usage[32];
        snprintf(usage, sizeof usage, "--%s %s", option->name, option->value ? option->value : "");
        printf("  %-23s%s%s%s\n", usage, option->help, is_format ? ": " : "",
               is_format ? command->formats : "");
    }
    printf("\nExample:\n  %s\n", command->example);
}
