#include "store/packer.h"

#include "base/limits.h"
#include "model/packed.h"
#include "store/interrupt.h"
#include "store/listing.h"
#include "store/message.h"
#include "store/packed_document.h"

/* Small enough to start the writer early, and large enough that neither waits often. */
enum { WORTH_SENDING = 64 * 1024, MUST_SEND = MEBIBYTE };

static bool send(struct packer *packer, size_t worth_sending, size_t must_send) {
    packer->out_of_memory |= packer->out.out_of_memory || packer->scratch.out_of_memory ||
                             entity_packer_has_failed(&packer->entities);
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

static void pack_content(struct buffer *out, struct slice bytes, struct digest digest) {
    if (bytes.data)
        PACK(out, value_integer(MESSAGE_CONTENT), value_blob(bytes),
             value_blob(digest_slice(&digest)));
}

static bool add_file(struct sink *sink, const struct file_record *file) {
    static const char *const statuses[] = {
        [FILE_LOADED] = "loaded",    [FILE_EMPTY] = "empty",     [FILE_UNREADABLE] = "unreadable",
        [FILE_HIDDEN] = "hidden",    [FILE_DELETED] = "deleted", [FILE_UNUSED] = "unused",
        [FILE_SETTINGS] = "settings"};
    struct packer *packer = (struct packer *)sink;
    struct buffer *out = &packer->out;
    pack_content(out, file->bytes, file->content);
    if (!send(packer, MUST_SEND, MUST_SEND))
        return false;

    pack(out, value_integer(MESSAGE_FILE));
    size_t columns = pack_nested_begin(out);
    PACK(out, value_text(file->path), value_integer((int64_t)file->position),
         value_integer((int64_t)file->source), value_text(file->archive),
         value_string(file->format), value_integer(file->is_case_sensitive),
         value_string(statuses[file->status]), value_string(file->reason));
    const struct game_file *listed = &packer->install->files.items[file->position];
    pack_place(out, listed->container, listed->member, file->path);
    pack(out, listed->member->date ? value_integer(listed->member->date) : NULL_VALUE);
    pack_nested_end(out, columns);
    if (file->document)
        pack_document(out, file->document, &packer->scratch);
    else
        PACK(out, NULL_VALUE, NULL_VALUE);

    packer->scratch.size = 0;
    PACK(&packer->scratch, value_text(file->path), value_blob(digest_slice(&file->content)),
         value_text(file->archive), value_integer(file->status == FILE_LOADED));
    if (file->status != FILE_SETTINGS) {
        add_to_fingerprint(packer, buffer_slice(&packer->scratch));
        add_to_sum(&packer->text_hash, buffer_slice(&packer->scratch));
    }
    return send(packer, WORTH_SENDING, MUST_SEND);
}

static bool add_entity(struct sink *sink, const struct entity *entity,
                       const struct property_notes *notes) {
    struct packer *packer = (struct packer *)sink;
    struct digest digest = pack_entity(&packer->entities, &packer->out, entity, notes);
    add_to_fingerprint(packer, digest_slice(&digest));
    return send(packer, WORTH_SENDING, MUST_SEND);
}

static bool add_rulings(struct sink *sink, const struct entity *entity) {
    struct packer *packer = (struct packer *)sink;
    pack_rulings(&packer->entities, &packer->out, entity);
    return send(packer, WORTH_SENDING, MUST_SEND);
}

static bool add_row(struct sink *sink, struct slice row) {
    struct packer *packer = (struct packer *)sink;
    pack(&packer->out, value_integer(MESSAGE_INSTALL_ROW));
    buffer_add_slice(&packer->out, row);
    add_to_fingerprint(packer, row);
    return send(packer, WORTH_SENDING, MUST_SEND);
}

void packer_init(struct packer *packer, struct channel *channel, const struct install *install) {
    *packer = (struct packer){.sink = {add_file, add_entity, add_rulings, add_row},
                              .channel = channel,
                              .install = install};
}

void packer_free(struct packer *packer) {
    buffer_free(&packer->out);
    buffer_free(&packer->scratch);
    entity_packer_free(&packer->entities);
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

static void add_container(struct packer *packer, const struct container *container,
                          const struct buffer *listing) {
    struct buffer *out = &packer->out;
    if (listing->size)
        pack_content(out, buffer_slice(listing), digest_of(buffer_slice(listing)));
    pack(out, value_integer(MESSAGE_CONTAINER));
    size_t columns = pack_nested_begin(out);
    PACK(out, value_integer((int64_t)container->number), value_string(container->kind));
    if (container->outer)
        pack_place(out, container->outer, container->entry, NO_SLICE);
    else
        PACK(out, NULL_VALUE, NULL_VALUE, NULL_VALUE);
    pack_nested_end(out, columns);
    packer->out_of_memory |= listing->out_of_memory;
}

void packer_add_containers(struct packer *packer, const struct loader *loader) {
    const struct install *install = packer->install;
    size_t count = install->storage.newest->number + 1;
    struct buffer *listings = memory_zeroed(count, sizeof *listings);
    packer->out_of_memory |= !listings;
    for (size_t i = 0; listings && i < install->files.count; i++) {
        const struct game_file *file = &install->files.items[i];
        if (!loader_has_recorded(loader, file))
            listing_add(&listings[file->container->number], file->container, file->member);
    }
    for (const struct container *container = install->storage.newest; listings && container;
         container = container->older) {
        if (container->number < install->sources.count || container->outer)
            add_container(packer, container, &listings[container->number]);
        buffer_free(&listings[container->number]);
    }
    memory_free(listings);
}

/* As a JSON array. */
static struct value kinds_of(struct packer *packer, const struct field *field) {
    struct buffer *json = &packer->scratch;
    json->size = 0;
    for (struct slice rest = field->kinds, kind; slice_next_word(&rest, &kind);) {
        buffer_add_slice(json, json->size ? SLICE("\",\"") : SLICE("[\""));
        buffer_add_slice(json, kind);
    }
    buffer_add_slice(json, SLICE("\"]"));
    return value_text(buffer_slice(json));
}

void packer_add_dictionary(struct packer *packer, const struct dictionary *dictionary) {
    struct buffer *out = &packer->out;
    struct value game = value_string(dictionary->game);
    pack(out, value_integer(MESSAGE_DICTIONARY));
    size_t start = pack_nested_begin(out);
    for (size_t i = 0; i < dictionary->rows.count; i++) {
        const struct field *field = dictionary->rows.items[i];
        if (field->key.data)
            PACK(out, value_integer(field->id), game, value_text(field->engine),
                 value_text(field->file), kinds_of(packer, field), value_text(field->key),
                 value_text(field->type_name), field->default_value, value_text(field->unit),
                 value_text(field_target_class(field)),
                 value_text(dictionary_target_kind(dictionary, field)),
                 value_text(field->trait_names), value_text(field->better),
                 value_text(field->topic), value_text(field->label), value_text(field->description),
                 value_integer((int64_t)field->head), value_integer((int64_t)field->tail));
    }
    pack_nested_end(out, start);

    start = pack_nested_begin(out);
    for (size_t i = 0; i < dictionary->kinds.count; i++) {
        const struct kind *kind = dictionary->kinds.items[i];
        if (kind->row)
            PACK(out, game, value_text(kind->name), value_text(kind->row->label),
                 value_text(kind->row->unit), value_text(kind->row->trait_names));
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
        /* These may depend on the name of a source. */
        PACK(&packer->out, value_text(found->message), value_integer((int64_t)found->cause),
             value_integer((int64_t)found->identity));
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
