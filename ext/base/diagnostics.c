#include "base/diagnostics.h"

#include "base/invisible.h"
#include "base/limits.h"

/* Messages quote game text, and a runaway value holds line breaks and indentation. */
static struct slice on_one_line(struct slice message) {
    char *text = (char *)message.data;
    size_t size = 0;
    bool in_break = false;
    for (size_t i = 0; i < message.size; i++) {
        char c = text[i];
        if (!in_break || !is_blank(c))
            text[size++] = (char)(is_blank(c) ? ' ' : c);
        in_break = is_blank(c) && (in_break || c != ' ');
    }
    if (size < message.size)
        text[size] = '\0';
    return (struct slice){text, size};
}

static void add(struct diagnostics *diagnostics, struct diagnostic diagnostic) {
    if (!VECTOR_PUSH(diagnostics->list, diagnostic))
        diagnostics->arena.out_of_memory = true;
}

void diagnose(struct diagnostics *diagnostics, enum severity severity, const char *code,
              struct place place, const char *format, ...) {
    if (diagnostics->list.count == MAX_DIAGNOSTICS)
        add(diagnostics,
            (struct diagnostic){SEVERITY_ERROR, "limit-exceeded", place,
                                arena_format(&diagnostics->arena,
                                             "more than %d faults; the rest are not listed",
                                             MAX_DIAGNOSTICS)});
    if (diagnostics->list.count >= MAX_DIAGNOSTICS)
        return;
    va_list arguments;
    va_start(arguments, format);
    struct slice message = on_one_line(arena_vformat(&diagnostics->arena, format, arguments));
    va_end(arguments);
    if (!diagnostics->is_undecoded)
        message = invisible_reveal(&diagnostics->arena, message);
    add(diagnostics, (struct diagnostic){severity, code, place, message});
}

size_t diagnostics_count(const struct diagnostics *diagnostics, enum severity severity) {
    size_t count = 0;
    for (size_t i = 0; i < diagnostics->list.count; i++)
        count += diagnostics->list.items[i].severity == severity;
    return count;
}

static int compare_diagnostics(const void *left, const void *right) {
    const struct diagnostic *a = left;
    const struct diagnostic *b = right;
    int order = slice_compare_nocase(a->place.file, b->place.file);
    if (order == 0)
        order = (a->place.line > b->place.line) - (a->place.line < b->place.line);
    return order ? order : strcmp(a->message.data, b->message.data);
}

void diagnostics_sort(struct diagnostics *diagnostics) {
    VECTOR_SORT(diagnostics->list, compare_diagnostics);
    struct diagnostic *items = diagnostics->list.items;
    size_t kept = 0;
    for (size_t i = 0; i < diagnostics->list.count; i++)
        if (kept == 0 || compare_diagnostics(&items[kept - 1], &items[i]) != 0)
            items[kept++] = items[i];
    diagnostics->list.count = kept;
}

void diagnostics_free(struct diagnostics *diagnostics) {
    memory_free(diagnostics->list.items);
    arena_free(&diagnostics->arena);
    *diagnostics = (struct diagnostics){0};
}

const char *severity_name(enum severity severity) {
    static const char *const names[] = {
        [SEVERITY_ERROR] = "error", [SEVERITY_WARNING] = "warning", [SEVERITY_NOTE] = "note"};
    return names[severity];
}
