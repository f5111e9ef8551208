/* Registers the SQL functions. */
#include "assemble/sdl.h"
#include "base/version.h"
#include "sql/family.h"
#include "sql/functions.h"
#include "sql/rtsql.h"
#include "sql/statement_state.h"

#include <stdio.h>

SQLITE_EXTENSION_INIT1

#if defined(_WIN32) && !defined(SQLITE_CORE)
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED __attribute__((visibility("default")))
#endif

enum { OLDEST_SQLITE = 3031000 };

static const struct format *const formats[] = {&tdf_format, &ini_format, &sdl_format};

/* Each format gets these, under its own prefix. */
static const struct family_member {
    const char *suffix;
    scalar_function *scalar;
    int arguments, flags;
    const struct table_function *table;
    bool needs_blocks;
} family_members[] = {
    {"value", value_scalar, 2, 0, NULL, false},
    {"value", value_scalar, 3, 0, NULL, false},
    {"int", int_scalar, 2, 0, NULL, false},
    {"int", int_scalar, 3, 0, NULL, false},
    {"real", real_scalar, 2, 0, NULL, false},
    {"real", real_scalar, 3, 0, NULL, false},
    {"bool", bool_scalar, 2, 0, NULL, false},
    {"bool", bool_scalar, 3, 0, NULL, false},
    {"json", json_scalar, 1, SQLITE_RESULT_SUBTYPE, NULL, false},
    {"choose", choose_scalar, -1, 0, NULL, true},
    {.suffix = "value", .table = &value_table},
    {.suffix = "tree", .table = &tree_table},
    {.suffix = "errors", .table = &errors_table},
};

struct registrar {
    sqlite3 *db;
    char name[32]; /* of the function in hand, for the message if it fails */
    int status;
};

static bool begin(struct registrar *registrar, const char *prefix, const char *suffix) {
    if (registrar->status == SQLITE_OK)
        snprintf(registrar->name, sizeof registrar->name, "%s_%s", prefix, suffix);
    return registrar->status == SQLITE_OK;
}

static void register_family(struct registrar *registrar, const struct format *format, int slot) {
    struct family *family = family_create(format, slot);
    if (!family) {
        registrar->status = SQLITE_NOMEM;
        return;
    }
    for (size_t i = 0; i < COUNT_OF(family_members); i++) {
        const struct family_member *member = &family_members[i];
        if (member->needs_blocks && !format->has_blocks)
            continue;
        if (!begin(registrar, format->name, member->suffix))
            break;
        family->references++;
        if (member->table)
            registrar->status = table_function_register(registrar->db, registrar->name,
                                                        member->table, family, family_release);
        else
            registrar->status = sqlite3_create_function_v2(
                registrar->db, registrar->name, member->arguments, PURE_FUNCTION | member->flags,
                family, member->scalar, NULL, NULL, family_release);
    }
    family_release(family);
}

static void version_scalar(sqlite3_context *context, int count, sqlite3_value **arguments) {
    (void)count, (void)arguments;
    sqlite3_result_text(context, RTSQL_VERSION, -1, SQLITE_STATIC);
}

static int register_all(sqlite3 *db, char **message, bool with_file_access) {
    if (sqlite3_libversion_number() < OLDEST_SQLITE) {
        if (message)
            *message =
                sqlite3_mprintf("rtsql needs SQLite 3.31 or later, not %s", sqlite3_libversion());
        return SQLITE_ERROR;
    }
    struct registrar registrar = {.db = db};
    if (begin(&registrar, "rtsql", "version"))
        registrar.status = sqlite3_create_function_v2(db, registrar.name, 0, PURE_FUNCTION, NULL,
                                                      version_scalar, NULL, NULL, NULL);
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        register_family(&registrar, formats[i], FIRST_FAMILY_SLOT + (int)i);
    if (with_file_access && begin(&registrar, "game", "files"))
        registrar.status =
            table_function_register(db, registrar.name, &game_files_table, NULL, NULL);

    for (int count = 2; count <= 3 && with_file_access && begin(&registrar, "sdl", "assemble");
         count++)
        registrar.status =
            sqlite3_create_function_v2(db, registrar.name, count, SQLITE_UTF8 | SQLITE_DIRECTONLY,
                                       NULL, assemble_scalar, NULL, NULL, NULL);

    if (registrar.status != SQLITE_OK && message)
        *message = sqlite3_mprintf("cannot register %s: %s", registrar.name,
                                   sqlite3_errstr(registrar.status));
    return registrar.status;
}

EXPORTED int sqlite3_rtsql_init(sqlite3 *db, char **message, const sqlite3_api_routines *api) {
    SQLITE_EXTENSION_INIT2(api)
    return register_all(db, message, true);
}

EXPORTED int sqlite3_rtsqlnofs_init(sqlite3 *db, char **message, const sqlite3_api_routines *api) {
    SQLITE_EXTENSION_INIT2(api)
    return register_all(db, message, false);
}
