/* FROM game_files(source [, glob]): each winning file, straight from folders and archives. */
#include "base/limits.h"
#include "sql/functions.h"
#include "sql/source_argument.h"

struct files_cursor {
    struct table_cursor base;
    struct sql_install opened;
    size_t next;
    const struct game_file *file;
    struct buffer glob, folded_path;
    struct buffer data; /* read on first use, so that listing an archive unpacks nothing */
    bool has_data;
};

/* As GLOB needs it to ignore case. Never grows the buffer if it has room for a path. */
static const char *fold_path(struct buffer *out, struct slice path) {
    out->size = 0;
    for (size_t i = 0; i < path.size; i++)
        buffer_add_byte(out, (char)(path.data[i] == '\\' ? '/' : to_upper(path.data[i])));
    buffer_add_byte(out, '\0');
    return out->data;
}

static void next_file(struct table_cursor *base) {
    struct files_cursor *cursor = (struct files_cursor *)base;
    const struct install *install = &cursor->opened.install;
    cursor->has_data = false;
    while (cursor->next < install->files.count) {
        const struct game_file *file = cursor->file = &install->files.items[cursor->next++];
        if (!file->hidden_by &&
            (!cursor->glob.data ||
             sqlite3_strglob(cursor->glob.data, fold_path(&cursor->folded_path, file->path)) == 0))
            return;
    }
    base->done = true;
}

static bool start_files(struct table_cursor *base, struct error *error) {
    struct files_cursor *cursor = (struct files_cursor *)base;
    const struct install *install = &cursor->opened.install;
    if (!sql_install_open(&cursor->opened, base->db, base->arguments[0], error))
        return false;
    if (base->arguments[1]) {
        struct slice glob;
        if (!argument_text(base->arguments[1], &glob))
            return fail_out_of_memory(error);
        if (glob.size > MAX_FILE_PATH_BYTES)
            return FAIL(error, "the glob is longer than the limit of %d bytes",
                        MAX_FILE_PATH_BYTES);
        fold_path(&cursor->glob, glob);
        size_t longest = 0;
        for (size_t i = 0; i < install->files.count; i++)
            if (install->files.items[i].path.size > longest)
                longest = install->files.items[i].path.size;
        if (!buffer_extend(&cursor->folded_path, longest + 1) || cursor->glob.out_of_memory)
            return fail_out_of_memory(error);
    }
    next_file(base);
    return true;
}

static bool result_data(struct files_cursor *cursor, sqlite3_context *context,
                        struct error *error) {
    int limit = sqlite3_limit(cursor->base.db, SQLITE_LIMIT_LENGTH, -1);
    limit = limit < MAX_FILE_BYTES ? limit : MAX_FILE_BYTES;
    if (!cursor->has_data && !game_file_read(cursor->file, (uint64_t)limit, &cursor->data, error))
        return false;
    cursor->has_data = true;
    result_value(context, value_blob(buffer_slice(&cursor->data)), SQLITE_TRANSIENT);
    return true;
}

static bool result_size(const struct game_file *file, sqlite3_context *context,
                        struct error *error) {
    uint64_t size;
    if (!container_member_size(file->container, file->member, &size, error))
        return false;
    sqlite3_result_int64(context, (sqlite3_int64)size);
    return true;
}

static void file_column(struct table_cursor *base, sqlite3_context *context, int column) {
    enum { PATH, ORIGIN, BYTES, DATA };
    struct files_cursor *cursor = (struct files_cursor *)base;
    const struct game_file *file = cursor->file;
    if (column == PATH || column == ORIGIN) {
        result_text(context, column == PATH ? file->path : file->container->name);
        return;
    }
    struct error error;
    error.out_of_memory = false;
    if (!(column == DATA ? result_data(cursor, context, &error)
                         : result_size(file, context, &error))) {
        error_set(&error, "cannot read %.*s in %.*s: %s", BRIEF(file->path),
                  BRIEF(file->container->name), error.message);
        result_error(context, &error);
    }
}

static void finish_files(struct table_cursor *base) {
    struct files_cursor *cursor = (struct files_cursor *)base;
    sql_install_close(&cursor->opened);
    buffer_free(&cursor->glob);
    buffer_free(&cursor->folded_path);
    buffer_free(&cursor->data);
}

const struct table_function game_files_table = {
    .schema = "CREATE TABLE x(file TEXT COLLATE NOCASE, origin TEXT COLLATE NOCASE, bytes INTEGER,"
              " data BLOB, source HIDDEN, pattern HIDDEN)",
    .usage = "source [, glob]",
    .columns = 4,
    .required_arguments = 1,
    .optional_arguments = 1,
    .opens_files = true,
    .cursor_size = sizeof(struct files_cursor),
    .start = start_files,
    .next = next_file,
    .column = file_column,
    .finish = finish_files,
};
