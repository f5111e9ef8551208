/* sdl_choose(doc, path, fact...) */
#include "formats/path.h"
#include "formats/sdl_values.h"
#include "sql/family.h"
#include "sql/functions.h"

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
    family_end_call(context);
}
