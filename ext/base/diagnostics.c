#include "base/diagnostics.h"

#include "base/hash.h"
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

/* Takes a number's argument off the list. `letters` are its conversion's length and type. */
static void skip_number(struct slice letters, va_list *arguments) {
    /* NOLINTBEGIN(bugprone-branch-clone): they differ in the type that they take */
    if (slice_find(SLICE("efg"), letters.data[letters.size - 1]))
        va_arg(*arguments, double);
    else if (slice_starts_with(letters, "ll"))
        va_arg(*arguments, long long);
    else if (slice_starts_with(letters, "l"))
        va_arg(*arguments, long);
    else if (slice_starts_with(letters, "z"))
        va_arg(*arguments, size_t);
    else
        va_arg(*arguments, int);
    /* NOLINTEND(bugprone-branch-clone) */
}

static void identify(struct diagnostic *found, const char *format, va_list *arguments) {
    bool has_cause = false;
    found->cause = found->identity = hash_name(slice_of(found->code), false, 0);
    for (const char *at = format; (at = strchr(at, '%')); at++) {
        at += 1 + strspn(at + 1, "+-#0123456789.");
        int size = *at == '*' ? va_arg(*arguments, int) : -1;
        at += *at == '*';
        struct slice letters = {at, strspn(at, "lz") + 1};
        at += letters.size - 1;
        if (*at == 's') {
            const char *text = va_arg(*arguments, const char *);
            struct slice quoted = size < 0 ? slice_of(text) : (struct slice){text, (size_t)size};
            found->identity = hash_name(quoted, true, found->identity);
            if (size >= 0 && !has_cause)
                found->cause = hash_name(quoted, true, found->cause);
            has_cause |= size >= 0;
        } else if (*at != '%') {
            skip_number(letters, arguments);
        }
    }
}

struct diagnostic diagnostic_make(struct arena *arena, enum severity severity, const char *code,
                                  struct place place, const char *format, va_list arguments) {
    struct diagnostic found = {.severity = severity, .code = code, .place = place};
    va_list copy;
    va_copy(copy, arguments);
    identify(&found, format, &copy);
    va_end(copy);
    found.message = on_one_line(arena_vformat(arena, format, arguments));
    return found;
}

/* Says once that there are more. */
static bool is_full(struct diagnostics *diagnostics, struct place place) {
    if (diagnostics->list.count == MAX_DIAGNOSTICS) {
        struct diagnostic last = {.severity = SEVERITY_ERROR,
                                  .code = "limit-exceeded",
                                  .place = place,
                                  .message =
                                      arena_format(&diagnostics->arena,
                                                   "more than %d faults; the rest are not listed",
                                                   MAX_DIAGNOSTICS)};
        diagnostics->arena.out_of_memory |= !VECTOR_PUSH(diagnostics->list, last);
    }
    return diagnostics->list.count >= MAX_DIAGNOSTICS;
}

static void push(struct diagnostics *diagnostics, struct diagnostic diagnostic) {
    if (!diagnostics->is_undecoded)
        diagnostic.message = invisible_reveal(&diagnostics->arena, diagnostic.message);
    diagnostics->arena.out_of_memory |= !VECTOR_PUSH(diagnostics->list, diagnostic);
}

void diagnostics_add(struct diagnostics *diagnostics, struct diagnostic diagnostic) {
    if (is_full(diagnostics, diagnostic.place))
        return;
    diagnostic.message = arena_copy(&diagnostics->arena, diagnostic.message);
    push(diagnostics, diagnostic);
}

void diagnose(struct diagnostics *diagnostics, enum severity severity, const char *code,
              struct place place, const char *format, ...) {
    if (is_full(diagnostics, place))
        return;
    va_list arguments;
    va_start(arguments, format);
    push(diagnostics,
         diagnostic_make(&diagnostics->arena, severity, code, place, format, arguments));
    va_end(arguments);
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
    int order = slice_equal(a->place.file, b->place.file)
                    ? 0
                    : slice_compare_nocase(a->place.file, b->place.file);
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

enum severity severity_named(struct slice name) {
    enum severity severity = SEVERITY_ERROR;
    while (severity < SEVERITY_NOTE && !slice_is(name, severity_name(severity)))
        severity++;
    return severity;
}
