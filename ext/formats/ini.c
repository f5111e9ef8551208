/* The INI reader of Tiberian Sun and Red Alert 2.
 *
 * A line is a heading, an assignment, or nothing. Names are case-sensitive. A repeated heading
 * continues its section, and a section without assignments does not exist. */
#include "formats/ini.h"

#include "base/hash.h"
#include "base/limits.h"
#include "base/name_map.h"
#include "base/scan.h"
#include "formats/builder.h"

#define PACKED_SECTIONS "IsoMapPack5 OverlayPack OverlayDataPack PreviewPack Digest"

enum { FARTHEST_LOOK_BACK = 2000 };

struct parser {
    struct builder builder;
    uint32_t line;
    /* The latest heading, whose section is opened by its first assignment. */
    struct slice heading, parent;
    uint32_t heading_line;
    struct name_map sections; /* to the index of the node that each name first opened */
    bool is_scattered;        /* some section's keys are not together */
    struct buffer packed;     /* the values of the packed section in hand */
    uint32_t packed_line;
    bool is_packed;
};

#define REPORT(parser, severity, code, ...)                                                        \
    BUILDER_REPORT(&(parser)->builder, severity, code, (parser)->line, __VA_ARGS__)

static inline bool is_space(char c) {
    return (unsigned char)c <= ' ';
}

static inline struct slice trim(const char *start, const char *end) {
    while (start < end && is_space(end[-1]))
        end--;
    while (start < end && is_space(*start))
        start++;
    return slice_between(start, end);
}

static bool has_odd_line(struct slice text) {
    bytes_16 odd = {0};
    size_t i = 0;
    for (; i + SCAN_BYTES < text.size; i += SCAN_BYTES) {
        bytes_16 bytes = scan_load(text.data + i);
        odd |= (bytes == 0) | ((bytes == '\r') & (scan_load(text.data + i + 1) != '\n'));
    }
    bool found = scan_bits(odd) != 0;
    for (; i < text.size; i++)
        found |= text.data[i] == 0 ||
                 (text.data[i] == '\r' && i + 1 < text.size && text.data[i + 1] != '\n');
    return found;
}

/* The engine deletes every carriage return, and a NUL hides the rest of its line. */
static struct slice without_odd_bytes(struct parser *parser, struct slice text) {
    struct document *document = parser->builder.document;
    char *clean = arena_allocate(&document->arena, text.size);
    size_t size = 0;
    bool hidden = false;
    bool reported = false;
    parser->line = 1;
    for (size_t i = 0; clean && i < text.size; i++) {
        char c = text.data[i];
        hidden = c == '\0' || (hidden && c != '\n');
        parser->line += c == '\n';
        if (c != '\r' && !hidden)
            clean[size++] = c;
        else if (!VECTOR_PUSH(document->origin.dropped, (uint32_t)size))
            document->arena.out_of_memory = true;
        if (c == '\r' && !hidden && !reported && i + 1 < text.size &&
            !slice_find(SLICE("\r\n\0"), text.data[i + 1])) {
            REPORT(parser, SEVERITY_WARNING, "carriage-return",
                   "only a line feed ends a line, so the game joins the text on both sides of this "
                   "lone "
                   "carriage return; save the file with Windows or Unix line ends");
            reported = true;
        }
    }
    return (struct slice){clean ? clean : "", size};
}

static bool close_section(struct parser *parser) {
    struct builder *builder = &parser->builder;
    if (builder->depth == 0)
        return true;
    bool ok = true;
    if (parser->is_packed) {
        struct arena *arena = &builder->document->arena;
        struct slice values = buffer_slice(&parser->packed);
        unsigned long long hash = XXH3_64bits(values.data, values.size);
        arena->out_of_memory |= parser->packed.out_of_memory;
        ok = builder_add_key(builder, SLICE("hash"), arena_format(arena, "xxh3:%016llx", hash),
                             parser->packed_line);
        parser->packed.size = 0;
    }
    builder_close_section(builder);
    return ok;
}

static bool open_section(struct parser *parser) {
    struct builder *builder = &parser->builder;
    struct document *document = builder->document;
    uint32_t *first = arena_allocate(&document->arena, sizeof *first);
    if (!first || !builder_open_section(builder, parser->heading, parser->heading_line))
        return false;
    *first = builder->section;
    const uint32_t *earlier = name_map_add(&parser->sections, parser->heading, first);
    if (earlier) {
        /* Until the sections are gathered, a continuation points at the node that it continues. */
        document->nodes.items[builder->section].repeat = *earlier;
        parser->is_scattered = true;
    }
    if (parser->parent.size)
        document->nodes.items[earlier ? *earlier : *first].value = parser->parent;
    parser->is_packed =
        document->format != &ini_format && slice_is_one_of(parser->heading, PACKED_SECTIONS);
    parser->packed_line = parser->line;
    return true;
}

static bool parse_heading(struct parser *parser, const char *start, const char *bracket,
                          const char *end) {
    if (!close_section(parser))
        return false;
    parser->heading = slice_between(start + 1, bracket);
    parser->heading_line = parser->line;
    if (trim(start + 1, bracket).size < parser->heading.size)
        REPORT(
            parser, SEVERITY_WARNING, "heading-spaces",
            "the spaces in [%.*s] are part of its name, so the game does not find it without them",
            BRIEF(parser->heading));

    struct slice rest = slice_between(bracket + 1, end);
    const char *parent_end = slice_starts_with(rest, ":[") ? slice_find(rest, ']') : NULL;
    bool inherits = parent_end && parser->builder.document->format == &ini_ares_format;
    parser->parent = inherits ? slice_between(rest.data + 2, parent_end) : NO_SLICE;
    if (parent_end && !inherits)
        REPORT(parser, SEVERITY_WARNING, "heading-text-ignored",
               "only Ares lets a section inherit; the game itself ignores the text after [%.*s]",
               BRIEF(parser->heading));
    /* A section that inherits has keys, even with none of its own. */
    return !inherits || open_section(parser);
}

static void report_empty_value(struct parser *parser, struct slice key) {
    const struct builder *builder = &parser->builder;
    const struct node *nodes = builder->document->nodes.items;
    size_t count = builder->document->nodes.count;
    for (size_t i = count - 1;
         builder->depth && i > builder->section && count - i < FARTHEST_LOOK_BACK; i--) {
        if (slice_equal(nodes[i].name, key)) {
            REPORT(parser, SEVERITY_WARNING, "empty-value",
                   "the game skips a line with no value, so %.*s=%.*s on line %u stands; write "
                   "none to clear it",
                   BRIEF(key), BRIEF(nodes[i].value), nodes[i].line);
            return;
        }
    }
    REPORT(parser, SEVERITY_NOTE, "empty-value",
           "the game skips a line with no value, so %.*s is not cleared", BRIEF(key));
}

static void report_ignored_line(struct parser *parser, struct slice line, const char *why) {
    bool is_remark = slice_starts_with(line, "//") || slice_starts_with(line, "#");
    if (line.data[0] == '[')
        why = "has no ']', so it is no heading and the keys after it join the section before";
    REPORT(parser, is_remark ? SEVERITY_NOTE : SEVERITY_WARNING, "line-ignored",
           "the game ignores '%.*s': it %s", BRIEF(line), why);
}

static inline bool parse_assignment(struct parser *parser, const char *start, const char *end) {
    const char *comment = memchr(start, ';', (size_t)(end - start));
    end = comment ? comment : end;
    const char *equals = memchr(start, '=', (size_t)(end - start));
    if (!equals || equals == start || !parser->heading.data) {
        report_ignored_line(parser, trim(start, end),
                            parser->heading.data ? "is not of the form key=value"
                                                 : "comes before the first heading");
        return true;
    }
    struct document *document = parser->builder.document;
    struct slice key = trim(start, equals);
    struct slice value = trim(equals + 1, end);
    if (value.size == 0) {
        report_empty_value(parser, key);
        if (document->empty_keys.count < MAX_DIAGNOSTICS)
            document->arena.out_of_memory |= !VECTOR_PUSH(
                document->empty_keys,
                (struct empty_key){parser->heading, key, {equals + 1, 0}, parser->line});
        return true;
    }
    if (parser->builder.depth == 0 && !open_section(parser))
        return false;
    if (parser->is_packed) {
        buffer_add_slice(&parser->packed, value);
        return true;
    }
    if (key.size == 1 && key.data[0] == '+' && document->format == &ini_ares_format)
        key = arena_format(&document->arena, ARES_APPEND "%u", parser->line);
    return builder_add_key(&parser->builder, key, value, parser->line);
}

static void parse_lines(struct parser *parser, struct slice text) {
    const char *text_end = text.data + text.size;
    bool ok = true;
    parser->line = 1;
    for (const char *start = text.data; ok && start < text_end; parser->line++) {
        while (start < text_end && is_space(*start) && *start != '\n')
            start++;
        const char *end = start;
        if (start < text_end && *start != '\n') {
            end = memchr(start, '\n', (size_t)(text_end - start));
            end = end ? end : text_end;
        }
        if (start < end && *start != ';') {
            const char *bracket = *start == '[' ? memchr(start, ']', (size_t)(end - start)) : NULL;
            ok = bracket ? parse_heading(parser, start, bracket, end)
                         : parse_assignment(parser, start, end);
        }
        start = end < text_end ? end + 1 : end;
    }
    close_section(parser);
}

/* Moves the keys under each repeated heading to the end of the section that it continues. */
static bool gather_sections(struct document *document) {
    struct node *old = document->nodes.items;
    size_t count = document->nodes.count;
    struct node *nodes = memory_zeroed(count, sizeof *nodes);
    uint32_t *homes = memory_zeroed(count, sizeof *homes); /* first a size, then a new index */
    bool ok = nodes && homes;
    for (size_t i = 1; ok && i < count; i += old[i].span)
        homes[old[i].repeat ? old[i].repeat : i] += old[i].span - 1;

    uint32_t used = 1;
    for (size_t i = 1; ok && i < count; i += old[i].span) {
        if (!old[i].repeat) {
            uint32_t keys = homes[i];
            homes[i] = used;
            nodes[used] = old[i];
            nodes[used].span = 1;
            used += keys + 1;
        }
        uint32_t home = homes[old[i].repeat ? old[i].repeat : i];
        for (size_t key = i + 1; key < i + old[i].span; key++) {
            old[key].parent = home;
            nodes[home + nodes[home].span++] = old[key];
        }
    }
    if (ok) {
        nodes[0] = old[0];
        nodes[0].span = used;
        document->nodes.items = nodes;
        document->nodes.count = document->nodes.capacity = used;
    }
    memory_free(ok ? old : nodes);
    memory_free(homes);
    return ok;
}

static void parse(struct document *document, struct slice text) {
    struct parser parser = {.builder.document = document, .sections.exact = true};
    if (has_odd_line(text))
        document->text = document->origin.parsed = without_odd_bytes(&parser, text);
    parse_lines(&parser, document->text);
    builder_finish(&parser.builder);
    if (parser.sections.out_of_memory || (parser.is_scattered && !gather_sections(document)))
        document->arena.out_of_memory = true;
    name_map_free(&parser.sections);
    buffer_free(&parser.packed);
}

#define INI_FORMAT                                                                                 \
    {                                                                                              \
        .name = "ini", .encoding = UTF_8, .line_encoding = WINDOWS_1252, .allows_bom = true,       \
        .survives_nul = true, .parse = parse, .read_integer = ini_read_integer,                    \
        .read_real = ini_read_real, .read_boolean = ini_read_boolean,                              \
        .read_number = ini_read_number,                                                            \
    }

const struct format ini_format = INI_FORMAT;
const struct format ini_game_format = INI_FORMAT;
const struct format ini_ares_format = INI_FORMAT;
