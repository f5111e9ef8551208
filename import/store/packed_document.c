#include "store/packed_document.h"

#include "base/hash.h"
#include "base/limits.h"
#include "formats/path.h"
#include "model/packed.h"

static void pack_name_and_step(struct buffer *out, const struct document *document,
                               const struct node *node, struct buffer *scratch) {
    pack(out, value_text(node->name));
    if (path_step_is_plain(node)) {
        pack(out, NULL_VALUE);
        return;
    }
    scratch->size = 0;
    path_add_step(scratch, document, node);
    pack(out, value_text(buffer_slice(scratch)));
}

static void pack_key(struct buffer *out, const struct document *document, const struct node *key,
                     const struct node *section, struct buffer *scratch) {
    int64_t integer;
    pack_name_and_step(out, document, key, scratch);
    if (is_plain_integer(key->value, &integer)) {
        pack(out, NULL_VALUE);
        pack(out, value_integer(integer));
    } else {
        pack(out, value_text(key->value));
        pack(out, document->format->read_number(key->value));
    }
    pack(out, value_integer(((int64_t)key->line - section->line) * 2 + key->live));
}

/* Takes the hash of its parent's path, and gives that of its own. */
static uint64_t pack_section(struct buffer *out, const struct document *document,
                             const struct node *section, size_t depth, uint64_t path,
                             struct buffer *scratch) {
    size_t keys = pack_nested_begin(out);
    int64_t key_count = 0;
    bool holds_sections = false;
    FOR_EACH_CHILD (child, section) {
        holds_sections |= child->kind == NODE_SECTION;
        if (child->kind == NODE_KEY) {
            pack_key(out, document, child, section, scratch);
            key_count++;
        }
    }
    struct digest digest = digest_of(pack_nested_end(out, keys));
    PACK(out, value_integer(key_count), value_blob(digest_slice(&digest)));

    size_t columns = pack_nested_begin(out);
    if (depth == 0)
        PACK(out, NULL_VALUE, NULL_VALUE);
    else
        pack_name_and_step(out, document, section, scratch);
    path = hash_name(slice_after(buffer_slice(out), columns), false, path);
    uint64_t hash;
    memcpy(&hash, digest.bytes, sizeof hash);
    scratch->size = 0;
    if (holds_sections && depth > 0) {
        path_add_whole(scratch, document, section);
        buffer_add_byte(scratch, '/');
    }
    PACK(out, holds_sections ? value_text(buffer_slice(scratch)) : NULL_VALUE,
         value_text(section->value), value_integer((int64_t)depth), value_integer(section->line),
         value_integer(section->live),
         key_count ? value_integer((int64_t)(hash ^ path)) : NULL_VALUE);
    pack_nested_end(out, columns);
    return path;
}

void pack_document(struct buffer *out, const struct document *document, struct buffer *scratch) {
    struct {
        uint32_t node, number;
        uint64_t path;
    } open[MAX_SECTION_DEPTH + 1];
    open[0].node = open[0].number = 0;
    open[0].path = 0;
    size_t depth = 0;
    uint32_t number = 0;

    size_t start = pack_nested_begin(out);
    for (uint32_t i = 0; i < document->nodes.count; i++) {
        const struct node *section = &document->nodes.items[i];
        if (section->kind != NODE_SECTION)
            continue;
        while (depth > 0 && open[depth].node != section->parent)
            depth--;
        pack(out, value_integer(open[depth].number));
        uint64_t path = open[depth].path;
        depth += i > 0;
        open[depth].node = i;
        open[depth].number = number++;
        open[depth].path = pack_section(out, document, section, depth, path, scratch);
    }

    /* With the path in the hash, twin files get sections of their own, so that a section's ID is
     * unique within an install. */
    struct digest digest = digest_of(pack_nested_end(out, start));
    scratch->size = 0;
    PACK(scratch, value_text(document->file), value_blob(digest_slice(&digest)));
    digest = digest_of(buffer_slice(scratch));
    pack(out, value_blob(digest_slice(&digest)));
}
