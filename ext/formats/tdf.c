/* Total Annihilation's reader for TDF, FBI and OTA files.
 *
 * The game blanks the comments, then acts on one byte at a time: '[' opens a section, '}' closes
 * one, and anything else starts a key. Names, keys and values run to the next ']', '=' and ';'
 * however far away that is, so a slip swallows its neighbours instead of failing. */
#include "formats/tdf.h"

#include "formats/builder.h"

struct parser {
    struct builder builder;
    const char *original; /* for counting lines, which comments may hide */
    const char *text;     /* the same with comments blanked */
    size_t size;
    uint32_t line;
    size_t line_end; /* offset of the line feed that ends `line` */
};

#define REPORT(parser, ...) BUILDER_REPORT(&(parser)->builder, __VA_ARGS__)

/* The offset of the next `byte` from `at`, or else the size. */
static inline size_t find(const char *text, size_t at, size_t size, char byte) {
    const char *found = memchr(text + at, byte, size - at);
    return found ? (size_t)(found - text) : size;
}

static void rewind_lines(struct parser *parser) {
    parser->line = 1;
    parser->line_end = find(parser->original, 0, parser->size, '\n');
}

/* Offsets must not decrease between calls. */
static inline uint32_t line_at(struct parser *parser, size_t at) {
    while (parser->line_end < at) {
        parser->line++;
        parser->line_end = find(parser->original, parser->line_end + 1, parser->size, '\n');
    }
    return parser->line;
}

static struct slice original_between(const struct parser *parser, size_t start, size_t end) {
    return slice_between(parser->original + start, parser->original + end);
}

static size_t line_comment_end(struct parser *parser, size_t start) {
    size_t end = find(parser->original, start, parser->size, '\n');
    if (slice_find(slice_trim(original_between(parser, start, end)), '\r'))
        REPORT(parser, SEVERITY_WARNING, "carriage-return", line_at(parser, start),
               "only a line feed ends a // comment, so the game also ignores the text after this "
               "lone carriage return; save the file with Windows or Unix line ends");
    return end;
}

static size_t block_comment_end(struct parser *parser, size_t start) {
    const char *text = parser->original;
    for (size_t at = start + 2; (at = find(text, at, parser->size, '*')) + 1 < parser->size; at++)
        if (text[at + 1] == '/')
            return at + 2;
    REPORT(parser, SEVERITY_WARNING, "unclosed-comment", line_at(parser, start),
           "this /* is never closed, so the game ignores the rest of the file");
    /* The game's loop looks at two bytes, so it never blanks the last one. */
    return start + 2 < parser->size ? parser->size - 1 : parser->size;
}

/* Copies the text only if it has a comment. False when memory runs out. */
static bool blank_comments(struct parser *parser) {
    const char *text = parser->original;
    char *blanked = NULL;
    for (size_t at = 0; (at = find(text, at, parser->size, '/')) + 1 < parser->size;) {
        if (text[at + 1] != '/' && text[at + 1] != '*') {
            at++;
            continue;
        }
        if (!blanked) {
            struct arena *arena = &parser->builder.document->arena;
            blanked = (char *)arena_copy(arena, original_between(parser, 0, parser->size)).data;
            if (arena->out_of_memory)
                return false;
            parser->text = blanked;
        }
        size_t end =
            text[at + 1] == '/' ? line_comment_end(parser, at) : block_comment_end(parser, at);
        memset(blanked + at, ' ', end - at);
        at = end;
    }
    return true;
}

static inline size_t skip_blanks(const struct parser *parser, size_t at) {
    while (at < parser->size && is_blank(parser->text[at]))
        at++;
    return at;
}

static inline struct slice trimmed(const struct parser *parser, size_t start, size_t end) {
    return slice_trim(slice_between(parser->text + start, parser->text + end));
}

static bool fail_syntax(struct parser *parser, uint32_t line, const char *problem, size_t at) {
    struct slice rest = trimmed(parser, at, find(parser->text, at, parser->size, '\n'));
    REPORT(parser, SEVERITY_ERROR, "syntax-error", line,
           "%s '%.*s', so the game stops with an error", problem, BRIEF(rest));
    return false;
}

static bool parse_heading(struct parser *parser, size_t *at) {
    uint32_t line = line_at(parser, *at);
    size_t bracket = find(parser->text, *at, parser->size, ']');
    if (bracket == parser->size)
        return fail_syntax(parser, line, "no ']' closes", *at);
    size_t brace = skip_blanks(parser, bracket + 1);
    if (brace == parser->size || parser->text[brace] != '{')
        return fail_syntax(parser, line, "no '{' follows", *at);

    struct slice name = trimmed(parser, *at + 1, bracket);
    if (bracket > parser->line_end && slice_find(name, '['))
        REPORT(parser, SEVERITY_WARNING, "name-runs-on", line,
               "a ']' is missing, so the game reads '%.*s' as one section name", BRIEF(name));
    *at = brace + 1;
    return builder_open_section(&parser->builder, name, line);
}

static void check_key(struct parser *parser, struct slice key, uint32_t line) {
    if (!slice_find(key, ';') && !slice_find(key, '\n'))
        return;
    size_t start = key.size;
    while (start > 0 && !is_blank(key.data[start - 1]) && !strchr(";{}", key.data[start - 1]))
        start--;
    struct slice lost = slice_after(key, start);
    struct slice stray = slice_trim(slice_head(key, start));
    REPORT(parser, SEVERITY_WARNING, "key-runs-on", line,
           "the stray text '%.*s' joins the next key, so the game does not see %.*s", BRIEF(stray),
           BRIEF(lost));
}

/* A value may hold anything but ';'. One that holds the next pair too is surely a slip. */
static void check_value(struct parser *parser, struct slice key, size_t start, size_t end,
                        uint32_t line) {
    struct slice value = slice_between(parser->text + start, parser->text + end);
    struct slice original = original_between(parser, start, end);
    size_t first_end = 0;
    while (first_end < value.size && !strchr("\r\n}", original.data[first_end]))
        first_end++;
    struct slice swallowed = slice_trim(slice_after(value, first_end));
    if (!slice_find(swallowed, '=') && !slice_find(swallowed, '}'))
        return;
    bool hidden = slice_find(slice_head(original, first_end), ';') != NULL;
    REPORT(parser, SEVERITY_WARNING, "value-runs-on", line,
           "%s, so the game reads '%.*s' as part of the value of %.*s",
           hidden ? "a comment hides the ';'" : "a ';' is missing", BRIEF(swallowed), BRIEF(key));
}

static bool parse_pair(struct parser *parser, size_t *at, size_t *next_equals) {
    const char *text = parser->text;
    size_t start = *at;
    uint32_t line = line_at(parser, start);
    size_t equals = *next_equals >= start ? *next_equals : find(text, start, parser->size, '=');
    if (equals == parser->size)
        return fail_syntax(parser, line, "no '=' follows", start);
    size_t first_semicolon = find(text, start, parser->size, ';');
    size_t semicolon =
        first_semicolon > equals ? first_semicolon : find(text, equals, parser->size, ';');
    if (semicolon == parser->size)
        return fail_syntax(parser, line, "no ';' ends", start);

    struct slice key = trimmed(parser, start, equals);
    *next_equals = find(text, equals + 1, parser->size, '=');
    if (first_semicolon < equals || equals > parser->line_end)
        check_key(parser, key, line);
    if (*next_equals < semicolon || semicolon > parser->line_end)
        check_value(parser, key, equals + 1, semicolon, line);
    *at = semicolon + 1;
    return builder_add_key(&parser->builder, key, trimmed(parser, equals + 1, semicolon), line);
}

static void parse_body(struct parser *parser) {
    struct builder *builder = &parser->builder;
    size_t next_equals = find(parser->text, 0, parser->size, '=');
    for (size_t at = 0; (at = skip_blanks(parser, at)) < parser->size;) {
        if (parser->text[at] == '[') {
            if (!parse_heading(parser, &at))
                return;
        } else if (parser->text[at] != '}') {
            if (!parse_pair(parser, &at, &next_equals))
                return;
        } else if (builder->depth > 0) {
            builder_close_section(builder);
            at++;
        } else {
            if (next_equals < parser->size)
                REPORT(parser, SEVERITY_WARNING, "stray-brace", line_at(parser, at),
                       "this '}' closes nothing, so the game ignores the rest of the file");
            return;
        }
    }
    if (builder->depth > 0) {
        const struct node *open = &builder->document->nodes.items[builder->section];
        REPORT(parser, SEVERITY_ERROR, "syntax-error", open->line,
               "no '}' closes [%.*s], so the game stops with an error", BRIEF(open->name));
    }
}

static void parse(struct document *document, struct slice text) {
    struct parser parser = {
        .builder.document = document, .original = text.data, .text = text.data, .size = text.size};
    if (text.size == 0)
        return;
    rewind_lines(&parser);
    if (blank_comments(&parser)) {
        rewind_lines(&parser);
        parse_body(&parser);
    }
    builder_finish(&parser.builder);
}

static struct value read_integer(struct slice text) {
    return value_integer(tdf_integer(text));
}

static struct value read_real(struct slice text) {
    return value_real(tdf_real(text));
}

/* A flag is the low bit, so 2 and "true" are off. */
static struct value read_boolean(struct slice text) {
    return value_integer(tdf_integer(text) & 1);
}

static struct value read_number(struct slice text) {
    double number;
    return tdf_scan_real(text, &number) ? value_number(number) : NULL_VALUE;
}

const struct format tdf_format = {
    .name = "tdf",
    .encoding = WINDOWS_1252,
    .folds_case = true,
    .parse = parse,
    .read_integer = read_integer,
    .read_real = read_real,
    .read_boolean = read_boolean,
    .read_number = read_number,
};
