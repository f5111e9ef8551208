#include "store/dictionary.h"

#include "store/statements.h"

enum { GAMES, KINDS, KEY, TYPE, DEFAULT_VALUE, UNIT, DESCRIPTION };

static struct slice text_at(sqlite3_stmt *row, int column) {
    struct value value = database_column(row, column);
    return value.type == VALUE_TEXT ? value.text : NO_SLICE;
}

static bool read_statement(struct dictionary *dictionary, sqlite3_stmt *row, const char *game,
                           struct error *error) {
    bool ok = true;
    while (database_next_row(row, &ok, error) &&
           slice_is_one_of(slice_of(game), text_at(row, GAMES).data)) {
        struct field field = {.key = text_at(row, KEY),
                              .type_name = text_at(row, TYPE),
                              .default_value = database_column(row, DEFAULT_VALUE),
                              .unit = text_at(row, UNIT),
                              .description = text_at(row, DESCRIPTION)};
        for (struct slice kinds = text_at(row, KINDS), kind; ok && slice_next_word(&kinds, &kind);)
            ok = dictionary_add(dictionary, kind, field, error);
    }
    return ok;
}

bool dictionary_read(struct dictionary *dictionary, const char *script, const char *game,
                     struct error *error) {
    sqlite3 *db;
    bool ok = sqlite3_open(":memory:", &db) == SQLITE_OK || database_fail(db, error);
    const char *sql = database_script(script);
    sqlite3_stmt *statement = NULL;
    while (database_next_statement(db, &sql, &statement, &ok, error))
        ok = read_statement(dictionary, statement, game, error);
    sqlite3_close(db);
    return ok;
}
