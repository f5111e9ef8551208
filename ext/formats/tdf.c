/* Total Annihilation's reader for TDF, FBI and OTA files.
 *
 * The game blanks the comments, then acts on one byte at a time: '[' opens a section, '}' closes
 * one, and anything else starts a key. Names, keys and values run to the next ']', '=' and ';'
 * however far away that is, so a slip swallows its neighbours instead of failing. */
#include "formats/tdf.h"

#include "base/scan.h"
#include "formats/builder.h"

struct position {
    size_t at;
    uint32_t line;
};

struct parser {
    struct builder builder;
    const char *original; /* for counting lines, which comments may hide */
    const char *text;     /* the same with comments blanked */
    size_t size;
    struct position last_comment;
};

#define REPORT(parser, ...) BUILDER_REPORT(&(parser)->builder, __VA_ARGS__)

/* The offset of the next `byte` from `at`, or else the size. */
static inline size_t find(const char *text, size_t at, size_t size, char byte) {
    const char *found = memchr(text + at, byte, size - at);
    return found ? (size_t)(found - text) : size;
}

static struct position advanced(const struct parser *parser, struct position from, size_t end) {
    for (; from.at < end; from.at++)
        from.line += parser->original[from.at] == '\n';
    return from;
}

/* For the comment at `at`. Comments are visited in order, so the text is counted only once. */
static uint32_t comment_line(struct parser *parser, size_t at) {
    parser->last_comment = advanced(parser, parser->last_comment, at);
    return parser->last_comment.line;
}

static struct slice original_between(const struct parser *parser, size_t start, size_t end) {
    return slice_between(parser->original + start, parser->original + end);
}

static size_t line_comment_end(struct parser *parser, size_t start) {
    size_t end = find(parser->original, start, parser->size, '\n');
    if (slice_find(slice_trim(original_between(parser, start, end)), '\r'))
        REPORT(parser, SEVERITY_WARNING, "carriage-return", comment_line(parser, start),
               "only a line feed ends a // comment, so the game also ignores the text after this "
               "lone carriage return; save the file with Windows or Unix line ends");
    return end;
}

static size_t block_comment_end(struct parser *parser, size_t start) {
    const char *text = parser->original;
    for (size_t at = start + 2; (at = find(text, at, parser->size, '*')) + 1 < parser->size; at++)
        if (text[at + 1] == '/')
            return at + 2;
    REPORT(parser, SEVERITY_WARNING, "unclosed-comment", comment_line(parser, start),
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
            parser->text = parser->builder.document->origin.parsed.data = blanked;
        }
        size_t end =
            text[at + 1] == '/' ? line_comment_end(parser, at) : block_comment_end(parser, at);
        memset(blanked + at, ' ', end - at);
        at = end;
    }
    return true;
}

static inline void skip_blanks(const struct parser *parser, struct position *position) {
    for (; position->at < parser->size && is_blank(parser->text[position->at]); position->at++)
        position->line += parser->original[position->at] == '\n';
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

static bool parse_heading(struct parser *parser, struct position *position) {
    struct position start = *position;
    size_t bracket = start.at;
    for (; bracket < parser->size && parser->text[bracket] != ']'; bracket++)
        position->line += parser->original[bracket] == '\n';
    if (bracket == parser->size)
        return fail_syntax(parser, start.line, "no ']' closes", start.at);
    struct slice name = trimmed(parser, start.at + 1, bracket);
    position->at = bracket + 1;
    if (position->line > start.line && slice_find(name, '['))
        REPORT(parser, SEVERITY_WARNING, "name-runs-on", start.line,
               "a ']' is missing, so the game reads '%.*s' as one section name", BRIEF(name));
    skip_blanks(parser, position);
    if (position->at == parser->size || parser->text[position->at++] != '{')
        return fail_syntax(parser, start.line, "no '{' follows", start.at);
    return builder_open_section(&parser->builder, name, start.line);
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

static bool parse_pair(struct parser *parser, struct position *position) {
    struct position start = *position;
    size_t equals = find(parser->text, start.at, parser->size, '=');
    size_t semicolon = find(parser->text, equals, parser->size, ';');
    if (semicolon == parser->size)
        return fail_syntax(parser, start.line,
                           equals == parser->size ? "no '=' follows" : "no ';' ends", start.at);
    struct slice key = trimmed(parser, start.at, equals);
    struct slice value = trimmed(parser, equals + 1, semicolon);
    bool spans_lines = slice_find(original_between(parser, start.at, semicolon), '\n') != NULL;
    if (spans_lines || slice_find(key, ';'))
        check_key(parser, key, start.line);
    if (spans_lines || slice_find(value, '='))
        check_value(parser, key, equals + 1, semicolon, start.line);
    *position = spans_lines ? advanced(parser, start, semicolon + 1)
                            : (struct position){semicolon + 1, start.line};
    return builder_add_key(&parser->builder, key, value, start.line);
}

/* Takes a run of the usual pairs: a short "key=value;" with nothing blank or odd inside, on the
 * same line as the last or on the next. Those need no trimming and no checks. */
static inline bool parse_plain_pairs(struct parser *parser, struct position *position) {
    struct position next = *position;
    while (parser->size - next.at >= WINDOW_BYTES) {
        const char *text = parser->text + next.at;
        bytes_16 head = scan_load(text);
        size_t start =
            first_bit(~scan_bits((head == ' ') | (head == '\t') | (head == '\r') | (head == '\n')),
                      SCAN_BYTES);
        uint64_t indent = (UINT64_C(1) << start) - 1;
        uint64_t line_feeds = scan_bits(scan_load(parser->original + next.at) == '\n') & indent;
        if (without_first_bit(line_feeds))
            break;
        next.line += line_feeds != 0;

        uint64_t equal_signs = window_equal(text, '=');
        uint64_t oddities = (window_below(text, '!') & ~indent) | without_first_bit(equal_signs);
        size_t equals = first_bit(equal_signs, WINDOW_BYTES);
        size_t semicolon = first_bit(window_equal(text, ';'), WINDOW_BYTES);
        if (text[start] == '[' || text[start] == '}' || equals >= semicolon ||
            semicolon >= first_bit(oddities, WINDOW_BYTES)) {
            next.at += start;
            break;
        }
        next.at += semicolon + 1;
        if (!builder_add_key(&parser->builder, slice_between(text + start, text + equals),
                             slice_between(text + equals + 1, text + semicolon), next.line))
            return false;
    }
    *position = next;
    return true;
}

static void parse_body(struct parser *parser) {
    struct builder *builder = &parser->builder;
    for (struct position position = {0, 1};;) {
        if (!parse_plain_pairs(parser, &position))
            return;
        skip_blanks(parser, &position);
        if (position.at == parser->size)
            break;
        char first = parser->text[position.at];
        if (first != '}') {
            if (!(first == '[' ? parse_heading(parser, &position) : parse_pair(parser, &position)))
                return;
        } else if (builder->depth > 0) {
            builder_close_section(builder);
            position.at++;
        } else {
            struct slice rest = trimmed(parser, position.at, parser->size);
            if (slice_find(rest, '=') || slice_find(rest, '['))
                REPORT(parser, SEVERITY_WARNING, "stray-brace", position.line,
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
    struct parser parser = {.builder.document = document,
                            .original = text.data,
                            .text = text.data,
                            .size = text.size,
                            .last_comment.line = 1};
    if (text.size && blank_comments(&parser))
        parse_body(&parser);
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
