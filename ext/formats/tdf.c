/* Total Annihilation's reader for TDF, FBI and OTA files.
 *
 * The game blanks the comments, then acts on one byte at a time: '[' opens a section, '}' closes
 * one, and anything else starts a key. Names, keys and values run to the next ']', '=' and ';'
 * however far away that is, so a slip swallows its neighbours instead of failing. */
#include "formats/tdf.h"

#include "base/scan.h"
#include "formats/builder.h"

struct parser {
    struct builder builder;
    const char *original; /* for counting lines, which comments may hide */
    const char *text;     /* the same with comments blanked */
    size_t size;
    size_t at;
    uint32_t line; /* that of `at` */
    struct scanner scanner;
};

#define REPORT(parser, ...) BUILDER_REPORT(&(parser)->builder, __VA_ARGS__)

/* The offset of the next `byte` from `at`, or else the size. */
static inline size_t find(const char *text, size_t at, size_t size, char byte) {
    const char *found = memchr(text + at, byte, size - at);
    return found ? (size_t)(found - text) : size;
}

/* Moves forward over text that may hold line breaks. */
static uint32_t advance_to(struct parser *parser, size_t end) {
    for (; parser->at < end; parser->at++)
        parser->line += parser->original[parser->at] == '\n';
    return parser->line;
}

static struct slice original_between(const struct parser *parser, size_t start, size_t end) {
    return slice_between(parser->original + start, parser->original + end);
}

static size_t line_comment_end(struct parser *parser, size_t start) {
    size_t end = find(parser->original, start, parser->size, '\n');
    if (slice_find(slice_trim(original_between(parser, start, end)), '\r'))
        REPORT(parser, SEVERITY_WARNING, "carriage-return", advance_to(parser, start),
               "only a line feed ends a // comment, so the game also ignores the text after this "
               "lone carriage return; save the file with Windows or Unix line ends");
    return end;
}

static size_t block_comment_end(struct parser *parser, size_t start) {
    const char *text = parser->original;
    for (size_t at = start + 2; (at = find(text, at, parser->size, '*')) + 1 < parser->size; at++)
        if (text[at + 1] == '/')
            return at + 2;
    REPORT(parser, SEVERITY_WARNING, "unclosed-comment", advance_to(parser, start),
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

/* False at the end of the text. */
static inline bool skip_blanks(struct parser *parser) {
    size_t at = parser->at;
    uint32_t line = parser->line;
    for (; at < parser->size && is_blank(parser->text[at]); at++)
        line += parser->original[at] == '\n';
    parser->at = at;
    parser->line = line;
    return at < parser->size;
}

static uint64_t find_delimiters(const void *context, size_t start) {
    const struct parser *parser = context;
    char spare[2][SCAN_BLOCK];
    const char *text = block_at((struct slice){parser->text, parser->size}, start, spare[0]);
    const char *original =
        block_at((struct slice){parser->original, parser->size}, start, spare[1]);
    return scan_block(text, '=') | scan_block(text, ';') | scan_block(original, '\n');
}

static inline size_t next_delimiter(struct parser *parser, size_t at) {
    return scanner_next(&parser->scanner, at, parser->size, find_delimiters, parser);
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

static bool parse_heading(struct parser *parser) {
    size_t start = parser->at;
    uint32_t line = parser->line;
    size_t bracket = find(parser->text, start, parser->size, ']');
    if (bracket == parser->size)
        return fail_syntax(parser, line, "no ']' closes", start);
    bool spans_lines = advance_to(parser, bracket + 1) > line;
    if (!skip_blanks(parser) || parser->text[parser->at++] != '{')
        return fail_syntax(parser, line, "no '{' follows", start);

    struct slice name = trimmed(parser, start + 1, bracket);
    if (spans_lines && slice_find(name, '['))
        REPORT(parser, SEVERITY_WARNING, "name-runs-on", line,
               "a ']' is missing, so the game reads '%.*s' as one section name", BRIEF(name));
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

/* For a pair that is not simply "key=value;" on one line. */
static bool find_odd_pair(struct parser *parser, size_t *equals, size_t *semicolon) {
    size_t start = parser->at;
    *equals = find(parser->text, start, parser->size, '=');
    *semicolon = find(parser->text, *equals, parser->size, ';');
    if (*semicolon == parser->size)
        return fail_syntax(parser, parser->line,
                           *equals == parser->size ? "no '=' follows" : "no ';' ends", start);
    struct slice key = trimmed(parser, start, *equals);
    check_key(parser, key, parser->line);
    check_value(parser, key, *equals + 1, *semicolon, parser->line);
    advance_to(parser, *semicolon);
    return true;
}

static inline bool parse_pair(struct parser *parser) {
    size_t start = parser->at;
    uint32_t line = parser->line;
    size_t equals = next_delimiter(parser, start);
    size_t semicolon = next_delimiter(parser, equals + 1);
    bool is_usual =
        semicolon < parser->size && parser->text[equals] == '=' && parser->text[semicolon] == ';';
    if (!is_usual && !find_odd_pair(parser, &equals, &semicolon))
        return false;
    parser->at = semicolon + 1;
    return builder_add_key(&parser->builder, trimmed(parser, start, equals),
                           trimmed(parser, equals + 1, semicolon), line);
}

static void parse_body(struct parser *parser) {
    struct builder *builder = &parser->builder;
    while (skip_blanks(parser)) {
        char first = parser->text[parser->at];
        if (first != '}') {
            if (!(first == '[' ? parse_heading(parser) : parse_pair(parser)))
                return;
        } else if (builder->depth > 0) {
            builder_close_section(builder);
            parser->at++;
        } else {
            struct slice rest = trimmed(parser, parser->at, parser->size);
            if (slice_find(rest, '=') || slice_find(rest, '['))
                REPORT(parser, SEVERITY_WARNING, "stray-brace", parser->line,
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
    parser.line = 1;
    if (blank_comments(&parser)) {
        parser.at = 0;
        parser.line = 1;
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
