#include "model/links.h"

#include "base/file_name.h"
#include "model/loader.h"
#include "model/rows.h"

struct open_link {
    const struct field *field;
    struct slice target, key, owner;
    struct place place;
    bool is_missing; /* as the rules have said already */
};

static struct slice qualified(struct links *links, struct slice kind, struct slice name) {
    links->scratch.size = 0;
    buffer_add_slice(&links->scratch, kind);
    buffer_add_byte(&links->scratch, '/');
    buffer_add_slice(&links->scratch, name);
    return buffer_slice(&links->scratch);
}

void links_define(struct loader *loader, struct slice kind, struct slice name) {
    name_map_add(&loader->links.names, arena_join_path(&loader->arena, kind, name), loader);
}

void links_doubt(struct loader *loader, const char *kind) {
    name_map_add(&loader->links.doubted, slice_of(kind), loader);
}

static bool is_to_file(const struct field *field) {
    return slice_starts_with(field->target, FILE_TARGET);
}

static bool exists(struct loader *loader, const struct field *field, struct slice target) {
    if (is_to_file(field))
        return install_find(loader->install, target) != NULL;
    struct slice name = qualified(&loader->links, field->target, target);
    return name_map_get(&loader->entity_names, name) || name_map_get(&loader->links.names, name);
}

/* Puts values in place of "{}", "{key}" and "{id}". */
static struct slice filled(struct arena *arena, struct slice text, const struct open_link *link) {
    struct slice out = SLICE("");
    for (struct slice piece, name; slice_split(&text, '{', &piece);) {
        struct slice value = SLICE("");
        if (slice_split(&text, '}', &name))
            value =
                name.size == 0 ? link->target : (slice_is(name, "key") ? link->key : link->owner);
        out = arena_format(arena, "%.*s%.*s%.*s", WHOLE(out), WHOLE(piece), WHOLE(value));
    }
    return out;
}

/* ---- One property ---- */

struct listing {
    struct loader *loader;
    struct entity *entity;
    const struct held_property *held;
    struct buffer *json;
    size_t count;
    bool is_just_value; /* the only target so far is the property's value, to be found by name */
};

static void add_json_string(struct buffer *out, struct slice text) {
    buffer_add_byte(out, '"');
    for (size_t i = 0; i < text.size; i++) {
        unsigned char c = (unsigned char)text.data[i];
        char escape[] = {'\\', 'u', '0', '0', (char)('0' + c / 16), "0123456789abcdef"[c % 16]};
        if (c < ' ' || c == '"' || c == '\\')
            buffer_add(out, escape, sizeof escape);
        else
            buffer_add_byte(out, (char)c);
    }
    buffer_add_byte(out, '"');
}

static void add_target(struct listing *listing, struct slice target, enum resolution resolution) {
    static const char *const in_json[] = {
        [MISSING] = ":0", [FOUND] = ":1", [BY_NAME] = ":2", [UNKNOWABLE] = ":null"};
    struct loader *loader = listing->loader;
    const struct field *field = listing->held->field;
    const struct property *property = &listing->held->property;
    struct open_link link = {field,
                             target,
                             property->key,
                             listing->entity->id,
                             property->place.line ? property->place : listing->entity->place,
                             resolution == MISSING};
    if (is_to_file(field))
        link.target =
            filled(&listing->entity->arena, slice_after(field->target, strlen(FILE_TARGET)), &link);
    listing->is_just_value = listing->count++ == 0 && resolution == BY_NAME &&
                             property->value.type == VALUE_TEXT &&
                             slice_equal(link.target, property->value.text);
    buffer_add_byte(listing->json, listing->count == 1 ? '{' : ',');
    add_json_string(listing->json, link.target);
    buffer_add_slice(listing->json, slice_of(in_json[resolution]));

    if (resolution != MISSING && (resolution != BY_NAME || exists(loader, field, link.target)))
        return;
    struct slice *borrowed[] = {&link.target, &link.key, &link.owner};
    for (size_t i = 0; i < COUNT_OF(borrowed); i++)
        *borrowed[i] = arena_copy(&loader->arena, *borrowed[i]);
    loader_check(loader, VECTOR_PUSH(loader->links.open, link));
}

static void add_given_targets(struct listing *listing) {
    /* They were given with the latest first. */
    struct link *first = NULL;
    for (struct link *link = listing->held->links, *earlier; link; link = earlier) {
        earlier = link->earlier;
        link->earlier = first;
        first = link;
    }
    for (; first; first = first->earlier)
        add_target(listing, first->target, first->resolution);
}

static bool next_name(struct slice *rest, unsigned traits, struct slice *name) {
    if (traits & FIELD_WORDS)
        return slice_next_word(rest, name);
    return slice_split(rest, traits & FIELD_LIST ? ',' : '\0', name);
}

static void add_plain_targets(struct listing *listing) {
    const struct field *field = listing->held->field;
    const struct property *property = &listing->held->property;
    const char *no_names = listing->loader->rules->no_names;
    /* Where the game's code has put something else, the name that was written is the link. */
    struct slice rest = property->value.type == VALUE_TEXT && property->provenance != FROM_ENGINE
                            ? property->value.text
                            : property->written;
    if (field->traits & FIELD_NAMED)
        rest = field_open_part(field, property->key);
    for (struct slice name; next_name(&rest, field->traits, &name);) {
        name = slice_trim(name);
        if (name.size && !(no_names && slice_is_one_of(name, no_names)))
            add_target(listing, name, BY_NAME);
    }
}

struct value links_of(struct loader *loader, struct entity *entity,
                      const struct held_property *held) {
    struct listing listing = {loader, entity, held, &loader->links.json, 0, false};
    listing.json->size = 0;
    if (held->links)
        add_given_targets(&listing);
    else
        add_plain_targets(&listing);
    buffer_add_byte(listing.json, '}');
    if (listing.count == 0 || listing.is_just_value)
        return listing.count ? value_integer(1) : NULL_VALUE;
    return value_text(arena_copy(&entity->arena, buffer_slice(listing.json)));
}

/* ---- The whole install ---- */

/* An install without one file of some type is a set of definitions, and not the whole game. */
static bool could_be_known(struct loader *loader, const struct open_link *link,
                           struct name_map *extensions) {
    const struct install *install = loader->install;
    if (name_map_get(&loader->links.doubted,
                     dictionary_target_kind(loader->dictionary, link->field)))
        return false;
    if (!is_to_file(link->field))
        return true;
    if (install->stored && install->stored->is_partial)
        return false;
    if (extensions->count == 0)
        for (size_t i = 0; i < install->files.count; i++)
            name_map_add(extensions, file_extension(install->files.items[i].path), install);
    return name_map_get(extensions, file_extension(link->target)) != NULL;
}

/* The dictionary gives the severity, the code, and then what the game does. */
static void report(struct loader *loader, const struct open_link *link) {
    struct slice rest = link->field->if_missing;
    struct slice severity_word;
    struct slice code;
    if (!slice_next_word(&rest, &severity_word) || !slice_next_word(&rest, &code))
        return;
    char *noun = (char *)arena_copy(&loader->arena, field_target_class(link->field)).data;
    for (char *c = noun; (c = strchr(c, '_'));)
        *c = ' ';
    diagnose(&loader->diagnostics, severity_named(severity_word),
             arena_copy(&loader->arena, code).data, link->place, "no %s is called %.*s, %s", noun,
             BRIEF(link->target), filled(&loader->arena, slice_trim(rest), link).data);
}

void links_finish(struct loader *loader) {
    struct links *links = &loader->links;
    struct name_map recorded = {0};
    struct name_map extensions = {0};
    for (size_t i = 0; i < links->open.count; i++) {
        const struct open_link *link = &links->open.items[i];
        if (!link->is_missing && exists(loader, link->field, link->target))
            continue;
        bool is_certain = link->is_missing || could_be_known(loader, link, &extensions);
        if (is_certain)
            report(loader, link);
        struct slice kind = field_target_class(link->field);
        if (!link->is_missing &&
            !name_map_add(&recorded, arena_join_path(&loader->arena, kind, link->target), link))
            LOADER_ROW(loader, dangling, value_text(kind), value_text(link->target),
                       value_integer(is_certain));
    }
    loader_check(loader, !links->names.out_of_memory && !links->doubted.out_of_memory &&
                             !links->scratch.out_of_memory && !links->json.out_of_memory);
    loader_free_map(loader, &recorded);
    loader_free_map(loader, &extensions);
}

void links_free(struct links *links) {
    name_map_free(&links->names);
    name_map_free(&links->doubted);
    memory_free(links->open.items);
    buffer_free(&links->scratch);
    buffer_free(&links->json);
}
