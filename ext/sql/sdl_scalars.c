/* The functions that only SDL has. */
#include "formats/path.h"
#include "formats/sdl_values.h"
#include "sources/gem_files.h"
#include "sql/family.h"
#include "sql/functions.h"
#include "sql/source_argument.h"

enum { FIRST_FACT = 2 };

static bool choose(sqlite3_context *context, int count, sqlite3_value **arguments,
                   struct slice *facts, struct error *error) {
    const struct cached_document *cached =
        family_document(sqlite3_user_data(context), arguments[0], error);
    if (!cached)
        return false;
    size_t fact_count = 0;
    for (int i = FIRST_FACT; i < count; i++)
        if (sqlite3_value_type(arguments[i]) != SQLITE_NULL &&
            !argument_text(arguments[i], &facts[fact_count++]))
            return fail_out_of_memory(error);
    struct slice text;
    struct path *path = argument_text(arguments[1], &text) ? path_parse(text) : NULL;
    if (!path)
        return fail_out_of_memory(error);
    const struct node *block = path_value(&cached->document, path);
    if (block)
        result_text(context, sdl_choose(block, facts, fact_count));
    memory_free(path);
    return true;
}

void choose_scalar(sqlite3_context *context, int count, sqlite3_value **arguments) {
    if (count < FIRST_FACT) {
        sqlite3_result_error(context, "an argument is missing: use sdl_choose(doc, path, fact...)",
                             -1);
        return;
    }
    if (any_argument_is_null(FIRST_FACT, arguments))
        return;
    struct error error = {0};
    struct slice *facts = memory_zeroed((size_t)count, sizeof *facts);
    if (!(facts ? choose(context, count, arguments, facts, &error) : fail_out_of_memory(&error)))
        result_error(context, &error);
    memory_free(facts);
}

/* Names between spaces or commas, which a JSON array of them also is, once its marks are dropped.
 */
static bool split_modes(struct sql_install *opened, sqlite3_value *argument, const char ***modes,
                        size_t *count) {
    struct slice text;
    if (!argument_text(argument, &text) ||
        !(*modes = arena_allocate(&opened->arena, (text.size + 1) * sizeof **modes)))
        return false;
    text = arena_copy(&opened->arena, text);
    for (char *c = (char *)text.data; *c; c++)
        if (strchr(",[]\"", *c))
            *c = ' ';
    for (struct slice word; slice_next_word(&text, &word);)
        (*modes)[(*count)++] = arena_copy(&opened->arena, word).data;
    if (*count == 0)
        (*modes)[(*count)++] = "sp";
    return !opened->arena.out_of_memory;
}

void assemble_scalar(sqlite3_context *context, int count, sqlite3_value **arguments) {
    if (any_argument_is_null(count, arguments))
        return;
    struct error error = {0};
    struct sql_install opened = {0};
    struct buffer out = {0};
    const char **modes = NULL;
    size_t mode_count = 0;
    struct slice path;
    bool ok = (argument_text(arguments[1], &path) &&
               (count < 3 || split_modes(&opened, arguments[2], &modes, &mode_count))) ||
              fail_out_of_memory(&error);
    ok = ok &&
         sql_install_open(&opened, sqlite3_context_db_handle(context), arguments[0], &error) &&
         gem_print_assembled(&opened.install, path, modes, mode_count, &out, &error);
    struct slice text = buffer_slice(&out);
    if (ok)
        text_decode(&opened.install.storage.decoder, UTF_8, &opened.arena, &text);
    if (ok && (!opened.arena.out_of_memory || fail_out_of_memory(&error)))
        result_text(context, text);
    else
        result_error(context, &error);
    buffer_free(&out);
    sql_install_close(&opened);
}
