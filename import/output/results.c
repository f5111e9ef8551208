#include "output/results.h"

#include "base/text.h"
#include "output/digits.h"
#include "output/text.h"

#include <math.h>

enum { PRINT_BYTES = 64 * 1024, TABLE_BATCH_BYTES = 8 << 20, WIDEST_PADDING = 60 };

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

struct cell {
    size_t end; /* of its text in the printer's `cells` */
    bool is_number;
};

struct column_layout {
    size_t width;
    bool has_numbers;
};

struct printer {
    struct output *output;
    sqlite3_stmt *statement;
    int columns;
    size_t rows; /* so far */
    bool ok, to_terminal;
    struct error *error;
    struct buffer out, scratch;
    struct arena arena; /* for one row */
    struct decoder decoder;
    sqlite3_stmt *quote;
    /* A table is printed in batches, each when its widths are known. */
    struct buffer cells;
    VECTOR(struct cell) cell_list;
    struct column_layout *layouts;
};

static bool is_number(int type) {
    return type == SQLITE_INTEGER || type == SQLITE_FLOAT;
}

static int type_at(const struct printer *printer, int column) {
    return sqlite3_column_type(printer->statement, column);
}

static struct slice name_at(const struct printer *printer, int column) {
    return slice_of(sqlite3_column_name(printer->statement, column));
}

/* Valid UTF-8, or absent for NULL. A blob is given in hex, or with `brief` by its size alone. */
static struct slice text_at(struct printer *printer, int column, bool brief) {
    char digits[REAL_TEXT_BYTES];
    if (type_at(printer, column) == SQLITE_FLOAT)
        return arena_copy(&printer->arena,
                          real_text(sqlite3_column_double(printer->statement, column), digits));
    if (type_at(printer, column) == SQLITE_INTEGER)
        return slice_of((const char *)sqlite3_column_text(printer->statement, column));
    struct value value = database_column(printer->statement, column);
    if (value.type == VALUE_TEXT)
        text_decode(&printer->decoder, UTF_8, &printer->arena, &value.text);
    if (value.type != VALUE_BLOB)
        return value.type == VALUE_TEXT ? value.text : NO_SLICE;
    if (brief)
        return arena_format(&printer->arena, "(%zu bytes)", value.text.size);
    char *hex = arena_allocate(&printer->arena, value.text.size * 2 + 1);
    for (size_t i = 0; hex && i < value.text.size * 2; i++)
        hex[i] = "0123456789abcdef"[(unsigned char)value.text.data[i / 2] >> (i % 2 ? 0 : 4) & 15];
    return slice_of(hex);
}

static void add(struct printer *printer, const char *text) {
    buffer_add_slice(&printer->out, slice_of(text));
}

static void write_out(struct printer *printer) {
    printer->ok = printer->ok && output_write(printer->output, &printer->out, printer->error);
    printer->out.size = 0;
}

/* ---- CSV ---- */

static void add_csv_row(struct printer *printer, bool is_header) {
    struct buffer *line = printer->to_terminal ? &printer->scratch : &printer->out;
    printer->scratch.size = 0;
    /* Without the mark, Excel reads a file in the system's code page. */
    if (is_header && output_starts_file(printer->output))
        add(printer, BYTE_ORDER_MARK);
    for (int i = 0; i < printer->columns; i++) {
        if (i > 0)
            buffer_add_byte(line, ',');
        struct slice text = is_header ? name_at(printer, i) : text_at(printer, i, false);
        if (text.data)
            add_csv_field(line, text);
    }
    add_visible(&printer->out, buffer_slice(&printer->scratch), "\n\t");
    add(printer, "\n");
}

/* ---- Markdown ---- */

static void add_markdown_row(struct printer *printer, bool is_header) {
    for (int i = 0; i < printer->columns; i++) {
        add(printer, i ? " | " : "| ");
        add_markdown(&printer->out, is_header ? name_at(printer, i) : text_at(printer, i, true));
    }
    add(printer, " |\n");
    for (int i = 0; is_header && i < printer->columns; i++)
        add(printer, i + 1 < printer->columns ? "| --- " : "| --- |\n");
}

/* ---- JSON ---- */

static void add_json_string(struct printer *printer, struct slice text) {
    if (!printer->quote && printer->ok)
        printer->ok =
            database_prepare(sqlite3_db_handle(printer->statement), "SELECT json_quote(?)",
                             NO_PARAMETERS, &printer->quote, printer->error);
    database_bind(printer->quote, PARAMETERS(value_text(text)));
    if (database_next_row(printer->quote, &printer->ok, printer->error))
        add_visible(&printer->out, database_column(printer->quote, 0).text, "");
    sqlite3_reset(printer->quote);
}

static void add_json_row(struct printer *printer, bool is_header) {
    if (is_header) {
        add(printer, "[");
        return;
    }
    add(printer, printer->rows ? ",\n{" : "\n{");
    for (int i = 0; i < printer->columns; i++) {
        add(printer, i ? "," : "");
        add_json_string(printer, name_at(printer, i));
        add(printer, ":");
        double real =
            type_at(printer, i) == SQLITE_FLOAT ? sqlite3_column_double(printer->statement, i) : 0;
        if (isinf(real))
            add(printer, real > 0 ? "9e999" : "-9e999");
        else if (is_number(type_at(printer, i)))
            buffer_add_slice(&printer->out, text_at(printer, i, false));
        else
            add_json_string(printer, text_at(printer, i, false));
    }
    add(printer, "}");
}

static void finish_json(struct printer *printer) {
    add(printer, printer->rows ? "\n]\n" : "]\n");
}

/* ---- Table ---- */

static struct slice cell_text(const struct printer *printer, size_t index) {
    size_t start = index ? printer->cell_list.items[index - 1].end : 0;
    return slice_after(
        slice_head(buffer_slice(&printer->cells), printer->cell_list.items[index].end), start);
}

static size_t padded_width(struct slice text) {
    size_t width = 0;
    for (size_t i = 0; i < text.size && width < WIDEST_PADDING; i++)
        width += ((unsigned char)text.data[i] & 0xC0) != 0x80;
    return width;
}

static void add_repeated(struct printer *printer, char c, size_t count) {
    char *space = buffer_extend(&printer->out, count);
    if (space)
        memset(space, c, count);
}

static void end_table_line(struct printer *printer) {
    while (printer->out.size && printer->out.data[printer->out.size - 1] == ' ')
        printer->out.size--;
    add(printer, "\n");
    write_out(printer);
}

/* Columns only ever widen, so a later batch lines up with the header where it can. */
static void widen_columns(struct printer *printer) {
    for (size_t i = 0; i < printer->cell_list.count; i++) {
        struct column_layout *layout = &printer->layouts[i % (size_t)printer->columns];
        size_t width = padded_width(cell_text(printer, i));
        layout->width = width > layout->width ? width : layout->width;
        layout->has_numbers |= printer->cell_list.items[i].is_number;
    }
}

static void add_rule(struct printer *printer) {
    for (int i = 0; i < printer->columns; i++) {
        add_repeated(printer, '-', printer->layouts[i].width);
        add_repeated(printer, ' ', 2);
    }
    end_table_line(printer);
}

static void print_table_batch(struct printer *printer) {
    size_t columns = (size_t)printer->columns;
    bool has_header = !printer->layouts;
    if (has_header)
        printer->layouts = memory_zeroed(columns, sizeof *printer->layouts);
    printer->cells.out_of_memory |= !printer->layouts;
    if (!printer->layouts || printer->cells.out_of_memory)
        return;
    widen_columns(printer);
    for (size_t i = 0; i < printer->cell_list.count; i++) {
        struct column_layout layout = printer->layouts[i % columns];
        size_t padding = layout.width - padded_width(cell_text(printer, i));
        add_repeated(printer, ' ', layout.has_numbers ? padding : 0);
        buffer_add_slice(&printer->out, cell_text(printer, i));
        add_repeated(printer, ' ', layout.has_numbers ? 2 : padding + 2);
        if ((i + 1) % columns == 0)
            end_table_line(printer);
        if (has_header && i + 1 == columns)
            add_rule(printer);
    }
    printer->cells.size = printer->cell_list.count = 0;
}

static void add_table_row(struct printer *printer, bool is_header) {
    for (int i = 0; i < printer->columns; i++) {
        struct cell cell = {.is_number = !is_header && is_number(type_at(printer, i))};
        add_visible(&printer->cells, is_header ? name_at(printer, i) : text_at(printer, i, true),
                    "");
        cell.end = printer->cells.size;
        printer->cells.out_of_memory |= !VECTOR_PUSH(printer->cell_list, cell);
    }
    if (printer->cells.size + printer->cell_list.count * sizeof(struct cell) >= TABLE_BATCH_BYTES)
        print_table_batch(printer);
}

static const struct style {
    const char *name;
    void (*add_row)(struct printer *printer, bool is_header);
    void (*finish)(struct printer *printer);
} styles[] = {
    {"table", add_table_row, print_table_batch},
    {"csv", add_csv_row, NULL},
    {"json", add_json_row, finish_json},
    {"markdown", add_markdown_row, NULL},
};

static void check_memory(struct printer *printer) {
    if (printer->out.out_of_memory || printer->scratch.out_of_memory ||
        printer->cells.out_of_memory || printer->arena.out_of_memory)
        printer->ok = fail_out_of_memory(printer->error);
    arena_free(&printer->arena);
}

bool print_results(struct output *output, sqlite3_stmt *statement, const char *format,
                   struct error *error) {
    const struct style *style = styles;
    while (style < &styles[COUNT_OF(styles) - 1] && !slice_is(slice_of(format), style->name))
        style++;
    struct printer printer = {.output = output,
                              .statement = statement,
                              .columns = sqlite3_column_count(statement),
                              .ok = true,
                              .to_terminal = output_is_terminal(output),
                              .error = error};
    if (printer.columns == 0) {
        while (database_next_row(statement, &printer.ok, error))
            continue;
        return printer.ok;
    }
    style->add_row(&printer, true);
    for (; database_next_row(statement, &printer.ok, error); printer.rows++) {
        style->add_row(&printer, false);
        check_memory(&printer);
        if (printer.out.size >= PRINT_BYTES)
            write_out(&printer);
    }
    if (printer.ok && style->finish)
        style->finish(&printer);
    check_memory(&printer);
    write_out(&printer);

    sqlite3_finalize(printer.quote);
    decoder_free(&printer.decoder);
    buffer_free(&printer.out);
    buffer_free(&printer.scratch);
    buffer_free(&printer.cells);
    memory_free(printer.cell_list.items);
    memory_free(printer.layouts);
    return printer.ok;
}
