#include "store/stored_install.h"

#include "store/listing.h"

#define DAMAGED "what the database holds of its sources is damaged"

typedef bool row_reader(struct stored_install *stored, sqlite3_stmt *row, struct error *error);

static struct slice text_at(struct stored_install *stored, sqlite3_stmt *row, int column) {
    struct value value = database_column(row, column);
    return value.type == VALUE_TEXT ? arena_copy(&stored->arena, value.text) : NO_SLICE;
}

static struct stored_container *container_at(const struct stored_install *stored, sqlite3_stmt *row,
                                             int column) {
    uint64_t position = (uint64_t)sqlite3_column_int64(row, column);
    return position < stored->containers.count ? stored->containers.items[position] : NULL;
}

static bool read_identity(struct stored_install *stored, sqlite3_stmt *row, struct error *error) {
    enum { ID, RANK, NAME, GAME, IMPORTED_AT, IS_PARTIAL };
    stored->identity =
        (struct install_identity){.id = sqlite3_column_int64(row, ID),
                                  .rank = sqlite3_column_int64(row, RANK),
                                  .name = text_at(stored, row, NAME).data,
                                  .imported_at = text_at(stored, row, IMPORTED_AT).data,
                                  .is_partial = sqlite3_column_int(row, IS_PARTIAL)};
    stored->sources.is_partial = stored->identity.is_partial;
    stored->install.game = text_at(stored, row, GAME).data;
    return stored->identity.name || FAIL(error, DAMAGED);
}

static bool read_container(struct stored_install *stored, sqlite3_stmt *row, struct error *error) {
    enum { POSITION, TYPE, LISTING };
    bool ok = true;
    while (ok && (int64_t)stored->containers.count < sqlite3_column_int64(row, POSITION))
        ok = VECTOR_PUSH(stored->containers, NULL);
    struct stored_container *container = arena_allocate(&stored->arena, sizeof *container);
    if (!ok || !container || !VECTOR_PUSH(stored->containers, container))
        return fail_out_of_memory(error);
    container->kind = text_at(stored, row, TYPE).data;
    container->disk = &stored->disk;
    struct value listing = database_column(row, LISTING);
    struct slice rest =
        listing.type == VALUE_BLOB ? arena_copy(&stored->arena, listing.text) : NO_SLICE;
    for (struct stored_member member; ok && listing_next(&rest, &member);)
        ok = VECTOR_PUSH(container->members, member);
    return ok || fail_out_of_memory(error);
}

static bool read_member(struct stored_install *stored, sqlite3_stmt *row, struct error *error) {
    enum { HOLDER, ENTRY, MEMBER, PATH, DATE, WAS_LOADED, WAS_HIDDEN, ARCHIVE, CONTENT, DATA };
    struct stored_container *holder = container_at(stored, row, HOLDER);
    bool is_archive = sqlite3_column_type(row, ARCHIVE) != SQLITE_NULL;
    struct stored_member member = {.path = text_at(stored, row, MEMBER),
                                   .game_path = text_at(stored, row, PATH),
                                   .entry = (size_t)sqlite3_column_int64(row, ENTRY),
                                   .date = (uint32_t)sqlite3_column_int64(row, DATE),
                                   .has_bytes = sqlite3_column_type(row, DATA) != SQLITE_NULL,
                                   .was_loaded = sqlite3_column_int(row, WAS_LOADED),
                                   .was_hidden = sqlite3_column_int(row, WAS_HIDDEN),
                                   .archive =
                                       is_archive ? container_at(stored, row, ARCHIVE) : NULL};
    if (!holder || !member.path.data)
        return FAIL(error, DAMAGED);
    if (member.has_bytes &&
        !disk_spill(&stored->disk, database_column(row, DATA).text, &member.bytes, error))
        return false;
    return VECTOR_PUSH(holder->members, member) || fail_out_of_memory(error);
}

static int compare_entries(const void *left, const void *right) {
    const struct stored_member *a = left;
    const struct stored_member *b = right;
    return (a->entry > b->entry) - (a->entry < b->entry);
}

static bool read_option(struct stored_install *stored, sqlite3_stmt *row, struct error *error) {
    enum { POSITION, NAME, VALUE };
    struct slice name = database_column(row, NAME).text;
    struct slice value = text_at(stored, row, VALUE);
    bool ok = true;
    if (slice_is_one_of(name, "source scenario_source")) {
        struct stored_source source = {value, container_at(stored, row, POSITION),
                                       !slice_is(name, "source")};
        if (!source.container)
            return FAIL(error, DAMAGED);
        ok = VECTOR_PUSH(stored->sources.list, source);
    } else if (slice_is(name, "mode")) {
        ok = VECTOR_PUSH(stored->modes, value.data);
    } else if (slice_is(name, "engine")) {
        ok = VECTOR_PUSH(stored->engines, value.data);
    } else if (slice_is(name, "detected_engine")) {
        const char **names = &stored->load.found_earlier.names;
        *names =
            *names ? arena_format(&stored->arena, "%s %s", *names, value.data).data : value.data;
    } else if (slice_is(name, "engine_evidence")) {
        stored->load.found_earlier.evidence = value.data;
    } else if (slice_is(name, "scenario")) {
        ok = VECTOR_PUSH(stored->scenarios, value.data);
    } else if (slice_is(name, "folder")) {
        struct renamed_folder folder = {.actual = value};
        slice_split(&folder.actual, '=', &folder.standard);
        ok = VECTOR_PUSH(stored->folders, folder);
    } else if (slice_is(name, "encoding")) {
        stored->install.encoding = value.data;
    } else if (slice_is(name, "all")) {
        stored->load.assemble_all = true;
    }
    return ok || fail_out_of_memory(error);
}

static bool read_finding(struct stored_install *stored, sqlite3_stmt *row, struct error *error) {
    enum { SEVERITY, CODE, FILE_NAME, MESSAGE };
    struct diagnostic found = {.severity = severity_named(database_column(row, SEVERITY).text),
                               .code = text_at(stored, row, CODE).data,
                               .place = place_at(text_at(stored, row, FILE_NAME), 0),
                               .message = database_column(row, MESSAGE).text};
    if (is_about_the_unread(&found))
        diagnostics_add(&stored->sources.findings, found);
    return !stored->sources.findings.arena.out_of_memory || fail_out_of_memory(error);
}

static bool read_rows(sqlite3 *db, const char *sql, int64_t parameter, row_reader *read,
                      struct stored_install *stored, struct error *error) {
    sqlite3_stmt *rows = NULL;
    bool ok = database_prepare(db, sql, PARAMETERS(value_integer(parameter)), &rows, error);
    while (database_next_row(rows, &ok, error))
        ok = read(stored, rows, error) &&
             (!stored->arena.out_of_memory || fail_out_of_memory(error));
    sqlite3_finalize(rows);
    return ok;
}

bool stored_install_read_next(sqlite3 *db, int64_t *rank, struct stored_install *stored,
                              struct error *error) {
    static const struct {
        const char *sql;
        row_reader *read;
    } parts[] = {
        {"SELECT position, type, data FROM rtsql_old_container LEFT JOIN content c ON c.id = "
         "listing"
         " WHERE install = ? ORDER BY position",
         read_container},
        {"SELECT m.*, c.data FROM ("
         " SELECT holder, entry, member, path, date, was_loaded, was_hidden, NULL, content"
         " FROM rtsql_old_file WHERE install = ?1 UNION ALL"
         " SELECT holder, entry, member, NULL, NULL, 0, 0, position, NULL"
         " FROM rtsql_old_container WHERE install = ?1 AND holder IS NOT NULL) m"
         " LEFT JOIN content c ON c.id = m.content",
         read_member},
        {"SELECT position, name, value FROM rtsql_old_option WHERE install = ? ORDER BY position",
         read_option},
        {"SELECT severity, code, file, message FROM rtsql_old_finding WHERE install = ?",
         read_finding},
    };
    bool ok = read_rows(db,
                        "SELECT id, rank, name, game, imported_at, is_partial"
                        " FROM rtsql_old_install WHERE rank > ? ORDER BY rank LIMIT 1",
                        *rank, read_identity, stored, error);
    *rank = stored->identity.rank;
    for (size_t i = 0; ok && *rank && i < COUNT_OF(parts); i++)
        ok = read_rows(db, parts[i].sql, stored->identity.id, parts[i].read, stored, error);
    for (size_t i = 0; i < stored->containers.count; i++)
        if (stored->containers.items[i])
            VECTOR_SORT(stored->containers.items[i]->members, compare_entries);

    stored->install.stored = &stored->sources;
    stored->install.scenarios = stored->scenarios.items;
    stored->install.scenario_count = stored->scenarios.count;
    stored->install.folders = stored->folders.items;
    stored->install.folder_count = stored->folders.count;
    stored->load.engines = stored->engines.items;
    stored->load.engine_count = stored->engines.count;
    stored->load.modes = stored->modes.items;
    stored->load.mode_count = stored->modes.count;
    return ok && (!*rank || stored->sources.list.count || FAIL(error, DAMAGED));
}

void stored_install_free(struct stored_install *stored) {
    for (size_t i = 0; i < stored->containers.count; i++)
        if (stored->containers.items[i])
            memory_free(stored->containers.items[i]->members.items);
    memory_free((void *)stored->containers.items);
    memory_free((void *)stored->modes.items);
    memory_free((void *)stored->engines.items);
    memory_free((void *)stored->scenarios.items);
    memory_free(stored->folders.items);
    memory_free(stored->sources.list.items);
    diagnostics_free(&stored->sources.findings);
    disk_close(&stored->disk);
    arena_free(&stored->arena);
}
