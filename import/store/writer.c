#include "store/writer.h"

#include "base/hash.h"
#include "base/name_map.h"
#include "store/batch.h"
#include "store/message.h"

enum { FLUSH_BYTES = 256 * 1024 };

/* Rows that are stored once, and found again by hash. */
struct shared {
    sqlite3_stmt *find; /* NULL if there is nothing in the database to find */
    struct name_map seen;
    int64_t next_id;
};

struct writer {
    sqlite3 *db;
    struct value install;
    struct value content; /* of the next file or container */
    struct error *error;
    bool ok;
    struct batch batch;
    struct buffer *section_rows, *key_rows, *part_rows;
    sqlite3_stmt *insert_content;
    struct shared contents, documents, key_runs, runs, states;
    struct arena arena;
};

/* `numbering` is the table whose rows give the IDs; `table` may be NULL. */
static void open_shared(struct writer *writer, struct shared *shared, const char *table,
                        const char *numbering) {
    struct arena *arena = &writer->arena;
    const char *last = arena_format(arena, "SELECT max(id) FROM %s", numbering).data;
    shared->seen.exact = true;
    writer->ok = writer->ok &&
                 database_run(writer->db, last, NO_PARAMETERS, &shared->next_id, writer->error);
    if (writer->ok && shared->next_id++ > 0 && table)
        writer->ok = database_prepare(
            writer->db, arena_format(arena, "SELECT id FROM %s WHERE hash = ?", table).data,
            NO_PARAMETERS, &shared->find, writer->error);
}

static void close_shared(struct shared *shared) {
    sqlite3_finalize(shared->find);
    name_map_free(&shared->seen);
}

/* Sets `*id` for a hash. True if it is new: then it has the next ID, and the caller adds its rows
 * and moves `next_id` past them. */
static bool claim(struct writer *writer, struct shared *shared, struct value hash, int64_t *id) {
    struct known {
        struct digest digest;
        int64_t id;
    } *known = name_map_get(&shared->seen, hash.text);
    *id = known ? known->id : shared->next_id;
    if (known)
        return false;

    bool is_new = true;
    if (shared->find) {
        database_bind(shared->find, PARAMETERS(hash));
        is_new = !database_next_row(shared->find, &writer->ok, writer->error);
        *id = is_new ? *id : sqlite3_column_int64(shared->find, 0);
        sqlite3_reset(shared->find);
    }
    known = arena_allocate(&writer->arena, sizeof *known);
    if (known) {
        memcpy(known->digest.bytes, hash.text.data, sizeof known->digest.bytes);
        known->id = *id;
        name_map_put(&shared->seen, digest_slice(&known->digest), known);
    }
    if (!known || shared->seen.out_of_memory)
        writer->ok = fail_out_of_memory(writer->error);
    return is_new && writer->ok;
}

static void flush_if_due(struct writer *writer) {
    if (writer->ok && batch_waiting_bytes(&writer->batch) >= FLUSH_BYTES)
        writer->ok = batch_flush(&writer->batch, false, writer->error);
}

/* Not batched, which would only copy the bytes once more. */
static void write_content(struct writer *writer, struct slice *message) {
    struct value bytes = unpack(message);
    struct value hash = unpack(message);
    int64_t id;
    if (claim(writer, &writer->contents, hash, &id)) {
        database_bind(writer->insert_content, PARAMETERS(value_integer(id), hash, bytes));
        database_next_row(writer->insert_content, &writer->ok, writer->error);
        sqlite3_reset(writer->insert_content);
        writer->contents.next_id++;
    }
    writer->content = value_integer(id);
}

static void write_section(struct writer *writer, int64_t root, struct slice *sections) {
    int64_t parent = root + unpack(sections).integer;
    struct slice keys = unpack(sections).text;
    struct value key_count = unpack(sections);
    int64_t first_key;
    if (claim(writer, &writer->key_runs, unpack(sections), &first_key)) {
        buffer_add_slice(writer->key_rows, keys);
        writer->key_runs.next_id += key_count.integer;
    }

    PACK(writer->section_rows, value_integer(parent), value_integer(first_key), key_count);
    buffer_add_slice(writer->section_rows, unpack(sections).text);
    writer->documents.next_id++;
}

static struct value write_document(struct writer *writer, struct slice sections,
                                   struct value hash) {
    int64_t root;
    if (claim(writer, &writer->documents, hash, &root)) {
        while (sections.size && writer->ok) {
            write_section(writer, root, &sections);
            if (writer->section_rows->size + writer->key_rows->size >= FLUSH_BYTES)
                flush_if_due(writer);
        }
        PACK(batch_rows(&writer->batch, SLICE("document")), value_integer(root), hash,
             value_integer(writer->documents.next_id - 1));
    }
    return value_integer(root);
}

static void write_file(struct writer *writer, struct slice *message) {
    struct slice columns = unpack(message).text;

    struct value sections = unpack(message);
    struct value document = unpack(message);

    if (document.type != VALUE_NULL)
        document = write_document(writer, sections.text, document);

    struct buffer *rows = batch_rows(&writer->batch, SLICE("file"));
    pack(rows, writer->install);
    buffer_add_slice(rows, columns);
    PACK(rows, writer->content, document);
    writer->content = NULL_VALUE;
}

/* Takes a table's name and a row off `*rest`, and puts the given columns in front of the row. */
static void write_row(struct writer *writer, struct slice *rest, struct parameters leading) {
    struct buffer *rows = batch_rows(&writer->batch, unpack(rest).text);
    pack_all(rows, leading.values, leading.count);
    buffer_add_slice(rows, unpack(rest).text);
}

static void write_container(struct writer *writer, struct slice columns) {
    struct buffer *rows = batch_rows(&writer->batch, SLICE("container"));
    pack(rows, writer->install);
    buffer_add_slice(rows, columns);
    pack(rows, writer->content);
    writer->content = NULL_VALUE;
}

static void write_run(struct writer *writer, struct slice *message) {
    struct value hash = unpack(message);
    struct slice table = unpack(message).text;
    struct slice rows = unpack(message).text;
    struct slice inputs = unpack(message).text;
    int64_t id;
    if (!claim(writer, &writer->runs, hash, &id))
        return;
    writer->runs.next_id++;
    PACK(batch_rows(&writer->batch, SLICE("run")), hash, value_integer(id));
    buffer_add_slice(batch_rows(&writer->batch, SLICE(SHARED_INPUTS)), inputs);
    for (struct buffer *waiting = batch_rows(&writer->batch, table); rows.size;) {
        pack(waiting, value_integer(id));
        buffer_add_slice(waiting, unpack(&rows).text);
    }
}

/* The ID of a run that has been sent. */
static struct value run_id(struct writer *writer, struct value hash) {
    int64_t id;
    claim(writer, &writer->runs, hash, &id);
    return value_integer(id);
}

static void write_state(struct writer *writer, struct slice *message) {
    struct value kind = unpack(message);
    struct value name = unpack(message);
    struct slice columns = unpack(message).text;
    struct slice parts = unpack(message).text;
    struct slice rows = unpack(message).text;
    struct value hash = unpack(message);
    struct slice install_rows = unpack(message).text;

    int64_t id;
    if (claim(writer, &writer->states, hash, &id)) {
        writer->states.next_id++;
        struct buffer *states = batch_rows(&writer->batch, SLICE("state"));
        PACK(states, value_integer(id), hash);
        buffer_add_slice(states, columns);
        while (parts.size) {
            PACK(writer->part_rows, value_integer(id), unpack(&parts));
            pack(writer->part_rows, run_id(writer, unpack(&parts)));
            buffer_add_slice(writer->part_rows, unpack(&parts).text);
        }
        while (rows.size)
            write_row(writer, &rows, PARAMETERS(value_integer(id)));
    }
    PACK(batch_rows(&writer->batch, SLICE("entity")), writer->install, kind, name,
         value_integer(id));
    while (install_rows.size)
        write_row(writer, &install_rows, PARAMETERS(writer->install, value_integer(id)));
}

static void write_ruling(struct writer *writer, struct slice *message) {
    struct value hash = unpack(message);
    struct buffer *rows = batch_rows(&writer->batch, SLICE("ruling"));
    pack(rows, writer->install);
    buffer_add_slice(rows, unpack(message).text);
    pack(rows, hash.type == VALUE_NULL ? hash : run_id(writer, hash));
}

static void write_dictionary(struct writer *writer, struct slice *message) {
    struct slice fields = unpack(message).text;
    struct slice kinds = unpack(message).text;
    int64_t present = 0;
    writer->ok =
        database_run(writer->db, "SELECT 1 FROM kind JOIN install USING (game) WHERE id = ?",
                     PARAMETERS(writer->install), &present, writer->error);
    if (!present) {
        buffer_add_slice(batch_rows(&writer->batch, SLICE("field")), fields);
        buffer_add_slice(batch_rows(&writer->batch, SLICE("kind")), kinds);
    }
}

static void write_message(struct writer *writer, struct slice *message) {
    switch ((enum message_type)unpack(message).integer) {
    case MESSAGE_CONTENT:
        write_content(writer, message);
        break;
    case MESSAGE_FILE:
        write_file(writer, message);
        break;
    case MESSAGE_CONTAINER:
        write_container(writer, unpack(message).text);
        break;
    case MESSAGE_RUN:
        write_run(writer, message);
        break;
    case MESSAGE_RULING:
        write_ruling(writer, message);
        break;
    case MESSAGE_STATE:
        write_state(writer, message);
        break;
    case MESSAGE_INSTALL_ROW:
        write_row(writer, message, PARAMETERS(writer->install));
        break;
    case MESSAGE_DICTIONARY:
        write_dictionary(writer, message);
        break;
    }
    flush_if_due(writer);
}

bool write_messages(sqlite3 *db, int64_t install, struct channel *channel, struct error *error) {
    struct writer writer = {
        .db = db, .install = value_integer(install), .error = error, .batch.db = db};
    writer.ok = database_prepare(db, "INSERT OR FAIL INTO content VALUES (?, ?, ?)", NO_PARAMETERS,
                                 &writer.insert_content, error);
    open_shared(&writer, &writer.contents, "content", "content");
    open_shared(&writer, &writer.documents, "document", "section");
    open_shared(&writer, &writer.key_runs, NULL, "key");
    open_shared(&writer, &writer.states, "state", "state");
    open_shared(&writer, &writer.runs, "run",
                "(SELECT max(run) AS id FROM property UNION ALL SELECT max(run) FROM ruled_line)");
    writer.part_rows = batch_rows(&writer.batch, SLICE("part"));
    writer.section_rows = batch_rows(&writer.batch, SLICE("section"));
    writer.key_rows = batch_rows(&writer.batch, SLICE("key"));

    struct buffer received = {0};
    while (writer.ok && channel_receive(channel, &received))
        for (struct slice messages = buffer_slice(&received); writer.ok && messages.size;)
            write_message(&writer, &messages);
    writer.ok = writer.ok && batch_flush(&writer.batch, true, error);

    buffer_free(&received);
    close_shared(&writer.contents);
    close_shared(&writer.documents);
    close_shared(&writer.key_runs);
    close_shared(&writer.runs);
    close_shared(&writer.states);
    sqlite3_finalize(writer.insert_content);
    batch_close(&writer.batch);
    arena_free(&writer.arena);
    return writer.ok;
}
