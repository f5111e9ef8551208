#include "commands/explain_layout.h"

#include "output/text.h"

enum { MOST_CELLS = 8, WIDEST_PADDING = 64, NOTE_WIDTH = 100, INDENT = 2, NOTE_INDENT = 6 };

struct block {
    sqlite3_stmt *rows;
    int cell_count;
    size_t widths[MOST_CELLS];
    struct buffer heading, text, out;
};

static size_t character_count(struct slice text) {
    size_t count = 0;
    for (size_t i = 0; i < text.size; i++)
        count += ((unsigned char)text.data[i] & 0xC0) != 0x80;
    return count;
}

/* Safe to print, and borrowed until the next call. */
static struct slice visible_column(struct block *block, int column) {
    const char *text = (const char *)sqlite3_column_text(block->rows, column);
    block->text.size = 0;
    add_visible(&block->text, slice_of(text ? text : ""), "");
    return buffer_slice(&block->text);
}

static void add_spaces(struct buffer *out, size_t count) {
    while (count--)
        buffer_add_byte(out, ' ');
}

static void measure_cells(struct block *block) {
    for (int i = 0; i < block->cell_count; i++) {
        size_t width = character_count(visible_column(block, i + 1));
        width = width < WIDEST_PADDING ? width : WIDEST_PADDING;
        block->widths[i] = width > block->widths[i] ? width : block->widths[i];
    }
}

static void add_heading(struct page *page, struct block *block) {
    struct slice heading = visible_column(block, 0);
    if (slice_equal(heading, buffer_slice(&block->heading)))
        return;
    if (page->has_text)
        buffer_add_byte(&block->out, '\n');
    page->has_text = true;
    buffer_add_slice(&block->out, heading);
    buffer_add_byte(&block->out, '\n');
    block->heading.size = 0;
    buffer_add_slice(&block->heading, heading);
}

/* False if all are empty. Padding waits for the next cell, so that no line ends in spaces. */
static bool add_cells(struct block *block) {
    size_t start = block->out.size;
    size_t padding = INDENT;
    for (int i = 0; i < block->cell_count; i++) {
        struct slice cell = visible_column(block, i + 1);
        if (cell.size) {
            add_spaces(&block->out, padding);
            buffer_add_slice(&block->out, cell);
            padding = 0;
        }
        size_t width = character_count(cell);
        if (block->widths[i])
            padding += INDENT + (width < block->widths[i] ? block->widths[i] - width : 0);
    }
    if (block->out.size == start)
        return false;
    buffer_add_byte(&block->out, '\n');
    return true;
}

static void add_note(struct block *block, size_t indent) {
    struct slice rest = visible_column(block, block->cell_count + 1);
    size_t column = 0;
    for (struct slice word; slice_next_word(&rest, &word);) {
        size_t width = character_count(word);
        if (column && column + 1 + width > NOTE_WIDTH) {
            buffer_add_byte(&block->out, '\n');
            column = 0;
        }
        size_t gap = column ? 1 : indent;
        add_spaces(&block->out, gap);
        buffer_add_slice(&block->out, word);
        column += gap + width;
    }
    if (column)
        buffer_add_byte(&block->out, '\n');
}

static bool print_block(struct page *page, sqlite3_stmt *rows, struct error *error) {
    struct block block = {.rows = rows, .cell_count = sqlite3_column_count(rows) - 2};
    bool ok = block.cell_count <= MOST_CELLS || FAIL(error, "a query has too many columns");
    while (database_next_row(rows, &ok, error))
        measure_cells(&block);
    sqlite3_reset(rows);
    while (database_next_row(rows, &ok, error)) {
        add_heading(page, &block);
        add_note(&block, add_cells(&block) ? NOTE_INDENT : INDENT);
        ok = output_write(&page->output, &block.out, error);
    }
    if (block.heading.out_of_memory || block.text.out_of_memory || block.out.out_of_memory)
        ok = fail_out_of_memory(error);
    buffer_free(&block.heading);
    buffer_free(&block.text);
    buffer_free(&block.out);
    return ok;
}

bool page_print_script(struct page *page, sqlite3 *db, const char *sql, struct error *error) {
    bool ok = true;
    sqlite3_stmt *statement = NULL;
    while (database_next_statement(db, &sql, &statement, &ok, error)) {
        if (sqlite3_column_count(statement))
            ok = print_block(page, statement, error);
        else
            database_next_row(statement, &ok, error);
    }
    return ok;
}
