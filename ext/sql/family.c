#include "sql/family.h"

#include "base/file_name.h"
#include "base/limits.h"
#include "sql/statement_state.h"

struct family *family_create(const struct format *format, int statement_slot) {
    struct family *family = memory_allocate(sizeof *family);
    if (family)
        *family =
            (struct family){.format = format, .references = 1, .statement_slot = statement_slot};
    return family;
}

void family_release(void *context) {
    struct family *family = context;
    if (--family->references > 0)
        return;
    for (size_t i = 0; i < COUNT_OF(family->recent); i++)
        cached_document_release(family->recent[i]);
    decoder_free(&family->decoder);
    memory_free(family);
}

void cached_document_release(struct cached_document *cached) {
    if (cached && --cached->references == 0) {
        document_free(&cached->document);
        sqlite3_value_free(cached->argument);
        memory_free(cached);
    }
}

static bool looks_like_file_name(struct slice text) {
    if (text.size == 0 || text.size > MAX_FILE_PATH_BYTES || slice_starts_with(text, "//") ||
        slice_starts_with(text, "/*") || text.data[0] == '[' || text.data[0] == '(')
        return false;
    for (size_t i = 0; i < text.size; i++)
        if (strchr("={;\n", text.data[i]))
            return false;
    struct slice extension = file_extension(text);
    return slice_find(text, '/') || (extension.size && is_letter(extension.data[0]));
}

static struct cached_document *parse(struct family *family, sqlite3_value *argument,
                                     struct slice bytes, bool is_text, struct error *error) {
    if (is_text && looks_like_file_name(bytes)) {
        error_set(error,
                  "%s_ functions take a file's content, not its name; get it with SELECT data FROM "
                  "game_files('%.*s')",
                  family->format->name, BRIEF(bytes));
        return NULL;
    }
    if (bytes.size > MAX_TEXT_FILE_BYTES) {
        error_set(error, "the document is over the limit of %d MiB",
                  MAX_TEXT_FILE_BYTES / MEBIBYTE);
        return NULL;
    }
    struct cached_document *cached = memory_allocate(sizeof *cached);
    if (cached)
        *cached = (struct cached_document){
            .references = 1, .is_text = is_text, .argument = sqlite3_value_dup(argument)};
    if (cached && cached->argument && argument_bytes(cached->argument, &cached->bytes)) {
        struct document_source source = {
            .format = family->format, .bytes = cached->bytes, .encoding = is_text ? UTF_8 : NULL};
        if (document_read(&cached->document, source, &family->decoder)) {
            cached->size = cached->bytes.size + document_size(&cached->document);
            return cached;
        }
    }
    cached_document_release(cached);
    fail_out_of_memory(error);
    return NULL;
}

static bool holds(const struct cached_document *cached, struct slice bytes, bool is_text) {
    return cached && cached->is_text == is_text && slice_equal(cached->bytes, bytes);
}

struct cached_document *family_document(struct family *family, sqlite3_value *argument,
                                        struct error *error) {
    bool is_text = sqlite3_value_type(argument) != SQLITE_BLOB;
    struct slice bytes;
    if (!argument_bytes(argument, &bytes)) {
        fail_out_of_memory(error);
        return NULL;
    }

    size_t i = 0;
    while (i < COUNT_OF(family->recent) && !holds(family->recent[i], bytes, is_text))
        i++;
    if (i == COUNT_OF(family->recent)) {
        cached_document_release(family->recent[--i]);
        family->recent[i] = parse(family, argument, bytes, is_text, error);
    }
    struct cached_document *found = family->recent[i];
    for (; i > 0; i--)
        family->recent[i] = family->recent[i - 1];
    family->recent[0] = found;
    return found;
}

static bool is_over_limit(const struct family *family) {
    size_t size = family->decoder.scratch.capacity;
    for (size_t i = 0; i < COUNT_OF(family->recent); i++)
        size += family->recent[i] ? family->recent[i]->size : 0;
    return size > MAX_CACHED_BYTES;
}

void family_begin_use(void *context) {
    struct family *family = context;
    family->references++;
    family->users++;
}

void family_end_use(void *context) {
    struct family *family = context;
    if (--family->users == 0 && is_over_limit(family)) {
        buffer_free(&family->decoder.scratch);
        for (size_t i = COUNT_OF(family->recent); i-- > 0 && is_over_limit(family);) {
            cached_document_release(family->recent[i]);
            family->recent[i] = NULL;
        }
    }
    family_release(family);
}

void family_end_call(sqlite3_context *context) {
    struct family *family = sqlite3_user_data(context);
    if (!is_over_limit(family) || statement_state(context, family->statement_slot))
        return;
    family_begin_use(family);
    statement_keep(context, family->statement_slot, family, family_end_use);
}
