#include "formats/sdl_plain.h"

#include "base/scan.h"

enum { MAX_HEAD_BYTES = 4 * SCAN_BYTES };

/* What follows an opening brace, up to the next brace, tab or line end: a name and any values. */
struct head {
    const char *text;
    size_t size;
    uint64_t spaces, quotes; /* a bit for each byte */
};

static inline uint64_t bits_below(size_t position) {
    return (UINT64_C(1) << position) - 1;
}

/* False at the end of the text. */
static inline bool skip_blanks(struct sdl_lexer *lexer) {
    for (; lexer->at < lexer->end; lexer->at++) {
        if (!is_blank(*lexer->at))
            return true;
        lexer->line += *lexer->at == '\n';
    }
    return false;
}

/* False if the head is long, or holds a byte that may mean more than itself. */
static inline bool scan_head(struct head *head, const char *end) {
    for (size_t i = 0; i < MAX_HEAD_BYTES && end - (head->text + i) >= SCAN_BYTES;
         i += SCAN_BYTES) {
        bytes_16 bytes = scan_load(head->text + i);
        head->spaces |= scan_bits(bytes == ' ') << i;
        head->quotes |= scan_bits(bytes == '"') << i;
        uint64_t stops = scan_bits((bytes < ' ') | (bytes > 'z') | ((bytes | 1) == ')') |
                                   (bytes == ';') | (bytes == '=') | (bytes == '\\'));
        if (stops) {
            head->size = i + first_bit(stops, SCAN_BYTES);
            head->spaces &= bits_below(head->size);
            head->quotes &= bits_below(head->size);
            char stop = head->text[head->size];
            return head->text[0] != '#' && (stop == '}' || is_blank(stop) || stop == '{');
        }
    }
    return false;
}

/* A bit for the byte after each item. None, unless the items are whole and one space apart. */
static inline uint64_t item_ends(struct head head) {
    uint64_t opening = head.quotes & (head.spaces << 1 | 1);
    uint64_t closing = head.quotes ^ opening;
    /* If the quotes pair up, this runs from each opening one to just before its closing one. */
    uint64_t inside = closing - opening;
    uint64_t ends = (head.spaces & ~inside) | UINT64_C(1) << head.size;
    uint64_t unpaired =
        (inside ^ inside << 1 ^ head.quotes) | (opening & ~inside) | (ends & inside);
    uint64_t empty = ends & (ends << 1 | 1);
    uint64_t touching = closing << 1 & ~ends;
    return unpaired | empty | touching ? 0 : ends;
}

static inline struct sdl_token item_between(struct head head, size_t start, size_t end) {
    size_t quotes = head.quotes >> start & 1;
    return (struct sdl_token){.start = head.text + start + quotes,
                              .size = (uint32_t)(end - start - 2 * quotes),
                              .kind = quotes ? SDL_STRING : SDL_WORD};
}

/* A block that closes right after its head. */
static inline bool add_key(struct sdl_builder *builder, struct head head, uint64_t ends,
                           uint32_t line) {
    size_t name_end = (size_t)__builtin_ctzll(ends);
    uint64_t value_ends = without_first_bit(ends);
    bool has_several_values = without_first_bit(value_ends) != 0;
    /* Only a lone value loses its quotes. A branch on that would be hard to predict. */
    size_t start = name_end + (value_ends != 0);
    size_t quotes = (head.quotes >> start) & (size_t)!has_several_values;
    struct slice value = {head.text + start + quotes, head.size - start - 2 * quotes};
    if (!sdl_builder_add_key(builder, sdl_text(item_between(head, 0, name_end)), value, line))
        return false;
    sdl_builder_newest(builder)->has_several_values = has_several_values;
    return true;
}

static inline bool open_block(struct sdl_builder *builder, struct head head, uint64_t ends,
                              uint32_t line) {
    bool ok = sdl_builder_open(builder, (struct sdl_token){.kind = SDL_OPEN}, line);
    for (size_t start = 0; ok && ends; ends = without_first_bit(ends)) {
        size_t end = (size_t)__builtin_ctzll(ends);
        ok = sdl_builder_value(builder, item_between(head, start, end), line);
        start = end + 1;
    }
    return ok;
}

bool sdl_build_plain_blocks(struct sdl_builder *builder, struct sdl_lexer *lexer) {
    struct sdl_lexer next = *lexer;
    bool ok = true;
    while (ok && skip_blanks(&next)) {
        if (*next.at != '{') {
            if (*next.at != '}' || !sdl_builder_close(builder))
                break;
            next.at++;
            continue;
        }
        struct head head = {.text = next.at + 1};
        uint64_t ends = scan_head(&head, next.end) ? item_ends(head) : 0;
        if (!ends)
            break;
        next.at = head.text + head.size;
        if (*next.at == '}') {
            next.at++;
            ok = add_key(builder, head, ends, next.line);
        } else {
            ok = open_block(builder, head, ends, next.line);
        }
    }
    *lexer = next;
    return ok;
}
