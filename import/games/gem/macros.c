/* The macros that values came through. Each is an entity, with one property for each definition, so
 * that a change in a value can be traced to a change in a macro. */
#include "games/gem/gem.h"

struct macro {
    struct entity entity;
    /* A definition's key is the file that has it, and its value the body. */
    struct property *latest;
    struct name_map by_place; /* "file:line" to its definition */
    struct name_map files;    /* to how many definitions each has had */
};

/* Without comments or spacing, which change nothing. */
static struct slice plain_body(struct gem *gem, struct slice body) {
    struct buffer *out = &gem->scratch;
    struct sdl_lexer lexer = {body.data, body.data + body.size, 1};
    out->size = 0;
    const char *previous_end = NULL;
    int previous = SDL_OPEN;
    for (struct sdl_token token; (token = sdl_lex(&lexer)).kind != SDL_END;
         previous = token.kind, previous_end = lexer.at) {
        bool is_argument =
            token.kind == SDL_LEFT && previous == SDL_WORD && token.start == previous_end;
        bool is_spaced = previous != SDL_OPEN && previous != SDL_LEFT && token.kind != SDL_CLOSE &&
                         token.kind != SDL_RIGHT;
        buffer_add(out, " ", is_spaced && !is_argument);
        buffer_add_slice(out, slice_between(sdl_token_begin(token), lexer.at));
    }
    struct slice text = gem_keep(gem, buffer_slice(out));
    text_decode(&gem->loader->install->storage.decoder, UTF_8, &gem->loader->arena, &text);
    return text;
}

static struct macro *find_macro(struct gem *gem, struct slice name) {
    gem->macro_by_name.exact = true;
    struct macro *macro = name_map_get(&gem->macro_by_name, name);
    if (macro)
        return macro;
    macro = loader_allocate(gem->loader, sizeof *macro);
    if (!macro || !loader_check(gem->loader, VECTOR_PUSH(gem->macros, macro)))
        return NULL;
    macro->entity = (struct entity){.kind = dictionary_kind(gem->loader->dictionary, "macro"),
                                    .id = gem_keep(gem, name)};
    name_map_put(&gem->macro_by_name, macro->entity.id, macro);
    text_decode(&gem->loader->install->storage.decoder, UTF_8, &gem->loader->arena,
                &macro->entity.id);
    loader_name(gem->loader, &macro->entity);
    return macro;
}

static const struct property *find_definition(struct gem *gem, struct macro *macro,
                                              const struct sdl_macro *defined) {
    struct arena *arena = &gem->loader->arena;
    struct place place = defined->place;
    struct property *latest = macro->latest;
    if (latest && latest->place.file.data == place.file.data && latest->place.line == place.line)
        return latest;
    gem->scratch.size = 0;
    buffer_add_slice(&gem->scratch, place.file);
    buffer_add(&gem->scratch, &place.line, sizeof place.line);
    macro->by_place.exact = true;
    struct property *definition = name_map_get(&macro->by_place, buffer_slice(&gem->scratch));
    if (definition)
        return macro->latest = definition;

    definition = arena_allocate(arena, sizeof *definition);
    size_t *count = arena_allocate(arena, sizeof *count);
    if (!definition || !count)
        return NULL;
    name_map_put(&macro->by_place, gem_keep(gem, buffer_slice(&gem->scratch)), definition);
    size_t *earlier = name_map_add(&macro->files, place.file, count);
    struct slice key =
        earlier ? arena_format(arena, "%.*s#%zu", WHOLE(place.file), ++*earlier + 1) : place.file;
    *definition = (struct property){
        key, value_text(plain_body(gem, defined->body)), NO_SLICE, FROM_FILE, place, NULL};
    entity_set(&macro->entity, *definition);
    return macro->latest = definition;
}

const struct inputs *gem_macros_of(struct gem *gem, const struct sdl_expansion *expansion) {
    if (expansion == gem->latest_expansion)
        return gem->latest_macros;
    gem->latest_expansion = expansion;
    const struct inputs *inputs = NULL;
    for (; expansion; expansion = expansion->caller) {
        struct macro *macro = expansion->macro ? find_macro(gem, expansion->macro->name) : NULL;
        const struct property *definition =
            macro ? find_definition(gem, macro, expansion->macro) : NULL;
        if (definition)
            inputs = inputs_add(&gem->loader->arena, inputs, SLICE("macro"), macro->entity.id,
                                definition->key);
    }
    return gem->latest_macros = inputs;
}

void gem_emit_macros(struct gem *gem) {
    for (size_t i = 0; i < gem->macros.count; i++) {
        struct macro *macro = gem->macros.items[i];
        loader_emit(gem->loader, &macro->entity);
        loader_free_map(gem->loader, &macro->by_place);
        loader_free_map(gem->loader, &macro->files);
    }
}
