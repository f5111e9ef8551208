#include "commands/check_rules.h"

#include "base/os.h"
#include "base/text.h"
#include "commands/read_only.h"
#include "output/sql_digits.h"

enum { LARGEST_RULES_FILE = 16 << 20 };

#define ONLY_QUERIES "a rule must be a query, and can change nothing"

/* The columns of a query that have a meaning, in the order of the table `finding`. */
enum part { SEVERITY, CODE, FILE_NAME, LINE, MESSAGE, PART_COUNT };

static const char *const part_names[PART_COUNT] = {"severity", "code", "file", "line", "message"};

struct gatherer {
    sqlite3 *db;
    const char *install;
    struct findings *findings;
    struct error *error;
    sqlite3_stmt *describe;
    const char *script;    /* the path of the file that is running */
    struct buffer comment; /* above the query that is running */
    struct decoder decoder;
    struct arena arena; /* for one row */
};

/* PART_COUNT for any other column. */
static enum part part_in(sqlite3_stmt *query, int column) {
    enum part part = SEVERITY;
    while (part < PART_COUNT &&
           !slice_is(slice_of(sqlite3_column_name(query, column)), part_names[part]))
        part++;
    return part;
}

/* Valid UTF-8, or absent for NULL and for empty text. */
static struct slice text_at(struct gatherer *gatherer, sqlite3_stmt *query, int column) {
    char digits[REAL_TEXT_BYTES];
    struct slice text = slice_of(steady_text(sqlite3_column_value(query, column), digits));
    if (text.size == 0)
        return NO_SLICE;
    text = arena_copy(&gatherer->arena, text);
    text_decode(&gatherer->decoder, UTF_8, &gatherer->arena, &text);
    return text;
}

/* The columns without a meaning, as "unit=X, cost=5". */
static struct slice describe_row(struct gatherer *gatherer, sqlite3_stmt *query) {
    struct slice message = NO_SLICE;
    for (int column = 0; column < sqlite3_column_count(query); column++) {
        if (part_in(query, column) != PART_COUNT)
            continue;
        bool is_null = sqlite3_column_type(query, column) == SQLITE_NULL;
        struct slice value = is_null ? SLICE("NULL") : text_at(gatherer, query, column);
        message = arena_format(&gatherer->arena, "%s%s%s=%.*s", message.data ? message.data : "",
                               message.data ? ", " : "", sqlite3_column_name(query, column),
                               (int)value.size, value.data ? value.data : "");
    }
    if (!message.data)
        return SLICE("a rule matches here");
    text_decode(&gatherer->decoder, UTF_8, &gatherer->arena, &message);
    return message;
}

/* The first query to give a code describes it. */
static bool describe_code(struct gatherer *gatherer, struct slice code) {
    struct slice script = os_base_name(gatherer->script);
    struct slice description = slice_trim(buffer_slice(&gatherer->comment));
    text_decode(&gatherer->decoder, UTF_8, &gatherer->arena, &script);
    text_decode(&gatherer->decoder, UTF_8, &gatherer->arena, &description);
    if (description.size == 0)
        description = arena_format(&gatherer->arena, "A query in %.*s matches", WHOLE(script));
    bool ok = (!gatherer->arena.out_of_memory && !gatherer->comment.out_of_memory) ||
              fail_out_of_memory(gatherer->error);
    database_bind(gatherer->describe,
                  PARAMETERS(value_text(code), value_text(script), value_text(description)));
    database_next_row(gatherer->describe, &ok, gatherer->error);
    sqlite3_reset(gatherer->describe);
    return ok;
}

static bool add_finding(struct gatherer *gatherer, sqlite3_stmt *query) {
    struct slice parts[PART_COUNT] = {[SEVERITY] = SLICE("warning"), [CODE] = SLICE("rule")};
    int64_t line = 0;
    for (int column = 0; column < sqlite3_column_count(query); column++) {
        enum part part = part_in(query, column);
        struct slice text = part == PART_COUNT ? NO_SLICE : text_at(gatherer, query, column);
        if (text.data && part == LINE)
            line = sqlite3_column_int64(query, column);
        else if (text.data)
            parts[part] = text;
    }
    if (!parts[MESSAGE].data)
        parts[MESSAGE] = describe_row(gatherer, query);
    if (gatherer->arena.out_of_memory)
        return fail_out_of_memory(gatherer->error);
    if (!slice_is_one_of(parts[SEVERITY], "error warning note"))
        return FAIL(gatherer->error, "the severity '%.*s' is not error, warning or note",
                    BRIEF(parts[SEVERITY]));
    return findings_add_ruled(gatherer->findings, parts[SEVERITY], parts[CODE], parts[FILE_NAME],
                              line, parts[MESSAGE]) &&
           describe_code(gatherer, parts[CODE]);
}

static bool run_query(struct gatherer *gatherer, sqlite3_stmt *query) {
    /* ATTACH and BEGIN count as read-only, but have no columns. */
    if (!sqlite3_stmt_readonly(query) || sqlite3_column_count(query) == 0)
        return FAIL(gatherer->error, ONLY_QUERIES);
    int install = sqlite3_bind_parameter_index(query, ":install");
    if (sqlite3_bind_parameter_count(query) > (install ? 1 : 0))
        return FAIL(gatherer->error, "the only parameter that a rule can use is :install");
    if (install)
        sqlite3_bind_text(query, install, gatherer->install, -1, SQLITE_STATIC);
    bool ok = true;
    while (database_next_row(query, &ok, gatherer->error)) {
        ok = add_finding(gatherer, query);
        arena_free(&gatherer->arena);
    }
    return ok;
}

static const char *skip_blanks_and_comments(const char *sql) {
    for (;;) {
        sql += strspn(sql, " \t\r\n");
        const char *closer = strncmp(sql, "--", 2) == 0   ? "\n"
                             : strncmp(sql, "/*", 2) == 0 ? "*/"
                                                          : NULL;
        const char *end = closer ? strstr(sql + 2, closer) : NULL;
        if (!end)
            return sql;
        sql = end + strlen(closer);
    }
}

/* Of the lines between two queries, joins the "--" ones that are directly above the second. */
static void read_comment(struct buffer *comment, struct slice gap, bool follows_query) {
    struct slice line;
    if (follows_query)
        slice_split(&gap, '\n', &line);
    comment->size = 0;
    while (slice_split(&gap, '\n', &line) && gap.data) {
        line = slice_trim(line);
        if (slice_starts_with(line, "--")) {
            buffer_add_slice(comment, slice_trim(slice_after(line, strlen("--"))));
            buffer_add_byte(comment, ' ');
        } else {
            comment->size = 0;
        }
    }
}

static bool run_script(struct gatherer *gatherer, const char *script) {
    const char *rest = script;
    while (*rest) {
        const char *place = skip_blanks_and_comments(rest);
        read_comment(&gatherer->comment, slice_between(rest, place), rest != script);
        sqlite3_stmt *query = NULL;
        bool ok = sqlite3_prepare_v2(gatherer->db, place, -1, &query, &rest) == SQLITE_OK ||
                  database_fail(gatherer->db, gatherer->error);
        if (!ok && was_forbidden(gatherer->db))
            error_set(gatherer->error, ONLY_QUERIES);
        if (!ok && sqlite3_error_offset(gatherer->db) > 0)
            place += sqlite3_error_offset(gatherer->db);
        ok = ok && (!query || run_query(gatherer, query));
        sqlite3_finalize(query);
        if (!ok)
            return FAIL(gatherer->error, "%s:%u: %s", gatherer->script,
                        slice_line_at(slice_of(script), place), gatherer->error->message);
    }
    return true;
}

/* The caller frees `*script`, even after a failure. */
static bool read_script(const char *path, char **script, struct error *error) {
    struct os_file file = {0};
    bool ok = os_open(path, &file, error) &&
              (file.size <= LARGEST_RULES_FILE || FAIL(error, "it is too large to be SQL"));
    *script = ok ? memory_zeroed(file.size + 1, 1) : NULL;
    ok = ok && (*script || fail_out_of_memory(error)) &&
         os_read(&file, 0, *script, file.size, error) &&
         (strlen(*script) == file.size || FAIL(error, "it has a NUL byte; save it as UTF-8"));
    os_close(&file);
    return ok || FAIL(error, "cannot read the rules %s: %s", path, error->message);
}

bool run_rules(struct findings *findings, const struct words *rules, sqlite3 *db,
               const char *install) {
    struct error *error = findings->error;
    struct gatherer gatherer = {.db = db, .install = install, .findings = findings, .error = error};
    bool ok = database_prepare(findings->db, "INSERT OR IGNORE INTO own_rule VALUES (?, ?, ?)",
                               NO_PARAMETERS, &gatherer.describe, error);
    for (size_t i = 0; ok && i < rules->count; i++) {
        char *script = NULL;
        gatherer.script = rules->items[i];
        ok = read_script(gatherer.script, &script, error) && run_script(&gatherer, script) &&
             database_run(findings->db, "INSERT INTO rule_script VALUES (?)",
                          PARAMETERS(value_string(script)), NULL, error);
        memory_free(script);
    }
    sqlite3_finalize(gatherer.describe);
    buffer_free(&gatherer.comment);
    decoder_free(&gatherer.decoder);
    return ok;
}
