#include "output/text.h"

#include "formats/number.h"

/* How many bytes the control character that starts `text` takes, or 0. */
static size_t control_size(struct slice text) {
    unsigned char first = (unsigned char)text.data[0];
    if (first < 0x20 || first == 0x7F)
        return 1;
    unsigned char second = text.size > 1 ? (unsigned char)text.data[1] : 0;
    return first == 0xC2 && second >= 0x80 && second <= 0x9F ? 2 : 0;
}

void add_visible(struct buffer *out, struct slice text, const char *kept) {
    while (text.size) {
        size_t plain = 0;
        while (plain < text.size && (!control_size(slice_after(text, plain)) ||
                                     slice_find(slice_of(kept), text.data[plain])))
            plain++;
        buffer_add(out, text.data, plain);
        text = slice_after(text, plain);
        if (text.size == 0)
            break;

        size_t size = control_size(text);
        unsigned char code = (unsigned char)text.data[size - 1];
        static const char letters[] = {['\t'] = 't', ['\n'] = 'n', ['\r'] = 'r'};
        char escape[8];
        if (code < sizeof letters && letters[code])
            snprintf(escape, sizeof escape, "\\%c", letters[code]);
        else
            snprintf(escape, sizeof escape, "\\u%04x", code);
        buffer_add_slice(out, slice_of(escape));
        text = slice_after(text, size);
    }
}

static bool is_inside_word(struct slice text, size_t at) {
    return at > 0 && at + 1 < text.size &&
           (is_letter(text.data[at - 1]) || is_digit(text.data[at - 1])) &&
           (is_letter(text.data[at + 1]) || is_digit(text.data[at + 1]));
}

void add_markdown(struct buffer *out, struct slice text) {
    size_t start = 0;
    for (size_t i = 0; i < text.size; i++) {
        char c = text.data[i];
        const char *entity = c == '<' ? "&lt;" : (c == '>' ? "&gt;" : NULL);
        if (!entity &&
            (!slice_find(SLICE("\\`*_[]|&~$"), c) || (c == '_' && is_inside_word(text, i))))
            continue;
        add_visible(out, slice_between(text.data + start, text.data + i), "");
        buffer_add_slice(out, slice_of(entity ? entity : "\\"));
        start = entity ? i + 1 : i;
    }
    add_visible(out, slice_after(text, start), "");
}

static bool could_be_formula(struct slice text) {
    double number;
    struct slice trimmed = slice_trim(text);
    return trimmed.size && slice_find(SLICE("=+-@"), trimmed.data[0]) &&
           number_scan_real(trimmed, "eE", &number) < trimmed.size;
}

void add_csv_field(struct buffer *out, struct slice text) {
    /* Empty text is quoted to tell it from NULL, and ';' because some spreadsheets split there. */
    bool quoted = text.size == 0;
    for (size_t i = 0; i < text.size && !quoted; i++)
        quoted = slice_find(SLICE(",;\"\t\r\n"), text.data[i]) != NULL;
    if (quoted)
        buffer_add_byte(out, '"');
    if (could_be_formula(text))
        buffer_add_byte(out, '\'');
    for (struct slice piece; slice_split(&text, '"', &piece);) {
        buffer_add_slice(out, piece);
        if (text.data)
            buffer_add_slice(out, SLICE("\"\""));
    }
    if (quoted)
        buffer_add_byte(out, '"');
}

void print_line(FILE *stream, const char *format, ...) {
    struct arena arena = {0};
    struct buffer line = {0};
    va_list arguments;
    va_start(arguments, format);
    add_visible(&line, arena_vformat(&arena, format, arguments), "");
    va_end(arguments);
    fwrite(buffer_slice(&line).data, 1, line.size, stream);
    fputs(line.out_of_memory || arena.out_of_memory ? "rtsql: out of memory\n" : "\n", stream);
    buffer_free(&line);
    arena_free(&arena);
}
