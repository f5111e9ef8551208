#include "store/packer.h"

#include "base/limits.h"
#include "model/packed.h"
#include "store/interrupt.h"
#include "store/message.h"
#include "store/packed_document.h"

/* Small enough to start the writer early, and large enough that neither waits often. */
enum { WORTH_SENDING = 64 * 1024, MUST_SEND = MEBIBYTE };

static bool send(struct packer *packer, size_t worth_sending, size_t must_send) {
    packer->out_of_memory |= packer->out.out_of_memory || packer->scratch.out_of_memory;
    if (packer->out_of_memory || interrupt_is_pending())
        return false;
    return packer->out.size < worth_sending ||
           channel_send(packer->channel, &packer->out, packer->out.size >= must_send);
}

static void add_to_sum(struct hash_sum *sum, struct slice bytes) {
    XXH128_hash_t hash = XXH3_128bits(bytes.data, bytes.size);
    sum->high += hash.high64;
    sum->low += hash.low64;
}

static void add_to_fingerprint(struct packer *packer, struct slice bytes) {
    add_to_sum(&packer->fingerprint, bytes);
}

static struct slice packed_since(const struct buffer *out, size_t start) {
    return slice_after(buffer_slice(out), start);
}

/* The columns holder, entry and member. The last is left out if it is `known_path`. */
static void pack_place(struct buffer *out, const struct container *holder,
                       const struct member *member, struct slice known_path) {
    PACK(out, value_integer((int64_t)holder->number), value_integer(member - holder->members.items),
         slice_equal(member->path, known_path) ? NULL_VALUE : value_text(member->path));
}

static bool add_file(struct sink *sink, const struct file_record *file) {
    struct packer *packer = (struct packer *)sink;
    struct buffer *out = &packer->out;
    struct digest content = digest_of(file->bytes);
    if (file->bytes.data)
        PACK(out, value_integer(MESSAGE_CONTENT), value_blob(file->bytes),
             value_blob(digest_slice(&content)));
    if (!send(packer, MUST_SEND, MUST_SEND))
        return false;

    pack(out, value_integer(MESSAGE_FILE));
    size_t columns = pack_nested_begin(out);
    PACK(out, value_text(file->path), value_integer((int64_t)file->position),
         value_integer((int64_t)file->source), value_text(file->archive),
         value_string(file->format), value_string(file->reason));
    const struct game_file *listed = &packer->install->files.items[file->position];
    pack_place(out, listed->container, listed->member, file->path);
    pack(out, listed->member->date ? value_integer(listed->member->date) : NULL_VALUE);
    pack_nested_end(out, columns);
    if (file->document)
        pack_document(out, file->document, &packer->scratch);
    else
        PACK(out, NULL_VALUE, NULL_VALUE);

    packer->scratch.size = 0;
    PACK(&packer->scratch, value_text(file->path), value_blob(digest_slice(&content)),
         value_text(file->archive), value_integer(file->reason == NULL));
    if (!file->is_settings) {
        add_to_fingerprint(packer, buffer_slice(&packer->scratch));
        add_to_sum(&packer->text_hash, buffer_slice(&packer->scratch));
    }
    return send(packer, WORTH_SENDING, MUST_SEND);
}

/* Each list goes with the first state that uses it. If that state is stored already, so is the
 * list. */
static void pack_inputs(struct packer *packer, const struct inputs *inputs) {
    struct slice hash = {(const char *)&inputs->hash, sizeof inputs->hash};
    if (name_map_get(&packer->sent_inputs, hash))
        return;
    name_map_put(&packer->sent_inputs, arena_copy(&packer->arena, hash), packer);
    packer->out_of_memory |= packer->arena.out_of_memory || packer->sent_inputs.out_of_memory;
    for (const struct inputs *input = inputs; input; input = input->rest)
        PACK(&packer->scratch, value_integer((int64_t)inputs->hash), value_text(input->kind),
             value_text(input->id), value_text(input->key));
}

static void pack_property(struct packer *packer, const struct property *property,
                          struct slice own_file) {
    static const struct slice sources[] = {[FROM_FILE] = {"file", 4},
                                           [INHERITED] = {"inherited", 9},
                                           [BY_DEFAULT] = {"default", 7},
                                           [FROM_ENGINE] = {"engine", 6}};
    struct buffer *out = &packer->out;
    struct slice file = property->place.file;
    bool is_own = file.data == own_file.data || slice_equal(file, own_file);
    size_t start = pack_nested_begin(out);
    pack(out, value_text(property->key));
    pack(out, property->value);
    pack(out, value_text(property->written));
    pack(out, value_text(sources[property->provenance]));
    pack(out, is_own ? NULL_VALUE : value_text(file));
    pack(out, line_value(property->place));
    pack(out, property->inputs ? value_integer((int64_t)property->inputs->hash) : NULL_VALUE);
    pack_nested_end(out, start);
    if (property->inputs)
        pack_inputs(packer, property->inputs);
}

/* Unless it has twins its name is hashed too, so that no other entity of the install shares its
 * state. */
static struct digest pack_state(struct packer *packer, const struct entity *entity,
                                struct value defaults) {
    struct buffer *out = &packer->out;
    pack(out, value_integer(MESSAGE_STATE));
    size_t start = out->size;
    PACK(out, value_text(entity->kind->name), value_text(entity->id));
    size_t hashed = entity->has_twins ? out->size : start;
    PACK(out, defaults, value_text(entity->place.file), line_value(entity->place));

    /* In the order of the table's key, which makes each insertion an append. */
    size_t properties = pack_nested_begin(out);
    packer->scratch.size = 0;
    for (size_t i = 0; entity->known.count && i < entity->kind->fields.count; i++) {
        unsigned char slot = entity->slots[entity->kind->sorted[i]];
        if (slot)
            pack_property(packer, &entity->known.items[slot - 1], entity->place.file);
    }
    for (size_t i = 0; i < entity->others.count; i++)
        pack_property(packer, &entity->others.items[i], entity->place.file);
    pack_nested_end(out, properties);
    pack(out, value_blob(buffer_slice(&entity->rows)));

    struct digest digest = digest_of(packed_since(out, hashed));
    start = out->size;
    PACK(out, value_blob(digest_slice(&digest)), value_blob(buffer_slice(&entity->install_rows)));
    add_to_fingerprint(packer, packed_since(out, start));
    pack(out, value_blob(buffer_slice(&packer->scratch)));
    return digest;
}

static struct value defaults_of(struct packer *packer, const struct kind *kind) {
    size_t i = 0;
    while (packer->defaults[i].kind && packer->defaults[i].kind != kind)
        i++;
    if (!packer->defaults[i].kind) {
        struct entity defaults = {.kind = kind};
        for (size_t j = 0; j < kind->fields.count; j++) {
            const struct field *field = &kind->fields.items[j];
            struct property property = {.value = field->default_value, .provenance = BY_DEFAULT};
            if (property.value.type != VALUE_NULL)
                entity_set_field(&defaults, field, property);
        }
        packer->out_of_memory |= defaults.arena.out_of_memory;
        packer->defaults[i].kind = kind;
        packer->defaults[i].digest = pack_state(packer, &defaults, NULL_VALUE);
        entity_free(&defaults);
    }
    return value_blob(digest_slice(&packer->defaults[i].digest));
}

static bool add_entity(struct sink *sink, const struct entity *entity) {
    struct packer *packer = (struct packer *)sink;
    pack_state(packer, entity, defaults_of(packer, entity->kind));
    return send(packer, WORTH_SENDING, MUST_SEND);
}

void packer_init(struct packer *packer, struct channel *channel) {
    *packer = (struct packer){
        .sink = {add_file, add_entity}, .channel = channel, .sent_inputs.exact = true};
}

void packer_free(struct packer *packer) {
    buffer_free(&packer->out);

    buffer_free(&packer->scratch);
    name_map_free(&packer->sent_inputs);
    arena_free(&packer->arena);
}

static size_t begin_install_row(struct buffer *out, const char *table, size_t position) {
    PACK(out, value_integer(MESSAGE_INSTALL_ROW), value_string(table));
    size_t start = pack_nested_begin(out);
    pack(out, value_integer((int64_t)position));
    return start;
}

void packer_add_option(struct packer *packer, size_t position, const char *name, struct slice value,
                       bool bears_on_result) {
    size_t row = begin_install_row(&packer->out, "option", position);
    size_t start = packer->out.size;
    PACK(&packer->out, value_string(name), value_text(value));
    if (bears_on_result) {
        add_to_fingerprint(packer, packed_since(&packer->out, start));
        add_to_sum(&packer->text_hash, packed_since(&packer->out, start));
    }
    pack_nested_end(&packer->out, row);
}

void packer_add_containers(struct packer *packer, const struct install *install) {
    packer->install = install;
    struct buffer *out = &packer->out;
    for (const struct container *container = install->storage.newest; container;
         container = container->older) {
        bool is_source = container->number < install->sources.count;
        if (!is_source && !container->outer)
            continue;
        size_t row = begin_install_row(out, "container", container->number);
        pack(out, value_string(container->kind));
        if (container->outer)
            pack_place(out, container->outer, container->entry, NO_SLICE);
        else
            PACK(out, NULL_VALUE, NULL_VALUE, NULL_VALUE);
        pack_nested_end(out, row);
    }
}

void packer_add_fields(struct packer *packer, const char *game,
                       const struct dictionary *dictionary) {
    struct buffer *out = &packer->out;
    pack(out, value_integer(MESSAGE_FIELDS));
    size_t start = pack_nested_begin(out);
    for (const struct kind *kind = dictionary->kinds; kind < dictionary->kinds + dictionary->count;
         kind++) {
        for (size_t i = 0; i < kind->fields.count; i++) {
            const struct field *field = &kind->fields.items[kind->sorted[i]];
            PACK(out, value_string(game), value_text(kind->name), value_text(field->key),
                 value_text(field->type_name), field->default_value, value_text(field->unit),
                 value_text(field->description));
        }
    }
    pack_nested_end(out, start);
}

static bool is_read_failure(const struct diagnostic *found) {
    return found->severity == SEVERITY_ERROR &&
           slice_is_one_of(slice_of(found->code), "unreadable-file unreadable-archive");
}

void packer_add_diagnostics(struct packer *packer, const struct diagnostics *diagnostics) {
    for (size_t i = 0; i < diagnostics->list.count && send(packer, MUST_SEND, MUST_SEND); i++) {
        const struct diagnostic *found = &diagnostics->list.items[i];
        size_t row = begin_install_row(&packer->out, "diagnostic", i);
        size_t start = packer->out.size;
        PACK(&packer->out, value_string(severity_name(found->severity)), value_string(found->code),
             value_text(found->place.file), line_value(found->place));
        add_to_fingerprint(packer, packed_since(&packer->out, start));
        pack(&packer->out, value_text(found->message)); /* which may name a source */
        pack_nested_end(&packer->out, row);
        if (is_read_failure(found)) {
            row = begin_install_row(&packer->out, "unread", i);
            pack(&packer->out, value_text(found->place.file));
            pack_nested_end(&packer->out, row);
        }
    }
}

bool packer_flush(struct packer *packer) {
    return send(packer, 0, 0);
}
