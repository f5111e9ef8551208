#include "assemble/macro_table.h"

#include "base/limits.h"

struct sdl_macro sdl_macro_between(struct slice file, struct sdl_token name,
                                   struct sdl_token right) {
    const char *start = name.start + name.size;
    if (name.kind == SDL_STRING && !(name.flags & SDL_UNTERMINATED))
        start += *start == '"' ? 1 : CURLY_QUOTE_BYTES;
    struct slice body = slice_between(start, right.start);
    return (struct sdl_macro){sdl_text(name), body, place_at(file, name.line), 0,
                              slice_find(body, '%') != NULL};
}

void sdl_macros_define(struct sdl_macro_table *table, struct sdl_macro *macro) {
    macro->turn = ++table->definitions;
    table->own.exact = true;
    name_map_put(&table->own, macro->name, macro);
}

/* One with nothing in it to report. */
static bool is_definition(const struct sdl_token *left) {
    return left->kind == SDL_LEFT && left[left->size].kind == SDL_RIGHT &&
           left[1].kind == SDL_WORD && slice_is(sdl_text(left[1]), "define") &&
           left[2].kind <= SDL_STRING && !left[2].flags;
}

/* The first of the definitions that the file ends with, or NULL. */
static const struct sdl_token *last_definitions(const struct sdl_file *file) {
    const struct sdl_token *first = NULL;
    for (size_t i = 0; i + 1 < file->tokens.count; i++) {
        const struct sdl_token *token = &file->tokens.items[i];
        if (!is_definition(token))
            first = NULL;
        else if (!first)
            first = token;
        i += token->kind == SDL_LEFT ? token->size : 0;
    }
    return first;
}

void sdl_macros_survey(struct sdl_library *library, struct sdl_file *file) {
    if (file->is_surveyed)
        return;
    file->is_surveyed = true;
    file->last_definitions = last_definitions(file);
    file->macros.exact = true;
    for (const struct sdl_token *token = file->last_definitions; token && token->kind != SDL_END;
         token += token->size + 1) {
        struct sdl_macro *macro = arena_allocate(&library->arena, sizeof *macro);
        if (!macro)
            return;
        *macro = sdl_macro_between(file->path, token[2], token[token->size]);
        name_map_put(&file->macros, macro->name, macro);
        file->definitions++;
    }
    library->arena.out_of_memory |= file->macros.out_of_memory;
}

bool sdl_macros_share(struct sdl_macro_table *table, const struct sdl_file *file) {
    if (table->definitions + file->definitions > MAX_DEFINITIONS)
        return false;
    /* A second inclusion replaces all that the first defined. */
    size_t kept = 0;
    for (size_t i = 0; i < table->shared_count; i++)
        if (table->shared[i].macros != &file->macros)
            table->shared[kept++] = table->shared[i];
    table->shared_count = kept;
    if (kept == MOST_SHARED_TABLES)
        return false;
    table->definitions += file->definitions;
    table->shared[table->shared_count++] =
        (struct sdl_shared_table){&file->macros, table->definitions};
    return true;
}

const struct sdl_macro *sdl_macros_find(const struct sdl_macro_table *table, struct slice name) {
    const struct sdl_macro *own = name_map_get(&table->own, name);
    for (size_t i = table->shared_count; i-- > 0 && (!own || table->shared[i].turn > own->turn);) {
        const struct sdl_macro *shared = name_map_get(table->shared[i].macros, name);
        if (shared)
            return shared;
    }
    return own;
}
