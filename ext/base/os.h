/* Everything that rtsql asks of the operating system. Paths are UTF-8. Error messages give the
 * cause only; the caller knows what to call the file. */
#ifndef RTSQL_BASE_OS_H
#define RTSQL_BASE_OS_H

#include "base/arena.h"
#include "base/error.h"

#include <stdint.h>
#include <stdio.h>

/* Sets the error from the system's own number for it, as SQLite reports one. Always false. */
bool os_fail_with_code(int code, struct error *error);

enum os_kind { OS_FILE, OS_FOLDER, OS_LINK, OS_OTHER };

struct os_status {
    enum os_kind kind; /* of a link's target, so never OS_LINK */
    uint64_t size;
};

bool os_inspect(const char *path, struct os_status *status, struct error *error);

/* The absolute path with every link resolved, NUL-terminated in `arena`. */
bool os_real_path(const char *path, struct arena *arena, struct slice *real, struct error *error);

/* The same for a file that need not exist yet, though its folder must. */
bool os_future_path(const char *path, struct arena *arena, struct slice *real, struct error *error);

/* Whether both exist and are one file or folder, however they are spelt or linked. */
bool os_is_same_file(const char *one, const char *other);

/* The last part of a path as the user wrote it. */
struct slice os_base_name(const char *path);

/* Calls `visit` for each name in a folder, in no order, until it returns false. */
typedef bool os_visitor(void *context, const char *name, enum os_kind kind);
bool os_list_folder(const char *path, os_visitor *visit, void *context, struct error *error);

/* Zeroed when closed. */
struct os_file {
    bool is_open;
    union {
        int descriptor;
        void *handle; /* on Windows */
    };
    uint64_t size;
};

/* Opens a regular file for reading. Never waits on a pipe or device. */
bool os_open(const char *path, struct os_file *file, struct error *error);

/* Creates a nameless file that vanishes when it is closed. */
bool os_open_temporary(struct os_file *file, struct error *error);

/* Reads exactly `size` bytes. */
bool os_read(const struct os_file *file, uint64_t offset, void *out, size_t size,
             struct error *error);
bool os_append(struct os_file *file, struct slice bytes, struct error *error);
void os_close(struct os_file *file);

/* A file being written beside the one that it will replace. Zeroed when closed. */
struct os_draft {
    FILE *stream;
    const char *path, *target; /* both NULL for a pipe or device, which is written directly */
    struct arena arena;
};

/* For a program, and one draft at a time: Ctrl-C removes it. It follows a symbolic link, and takes
 * the permissions of the file that is there. Call os_close_draft either way. */
bool os_open_draft(const char *path, struct os_draft *draft, struct error *error);

/* Puts the draft in its place if `keep`, and else removes it. False only if keeping it fails. */
bool os_close_draft(struct os_draft *draft, bool keep, struct error *error);

/* False if the file stays, as an open one does on Windows. */
bool os_remove(const char *path);

/* For a program, first of all: makes its arguments and console UTF-8, and its errors reportable. */
bool os_start_program(int *count, char ***words);

/* Whether an argument looks like a quoted folder whose last backslash escaped the closing quote.
 * That happens only on Windows, where a program splits its own command line. */
bool os_swallowed_quote(const char *word);

/* For a program, never a library: lets the calling thread's heap grow in large pages. Faulting in
 * small ones is a sixth of a short import. */
void os_expect_large_heap(void);

/* For a program too: hands freed memory back to the system. */
void os_trim_heap(void);

bool os_is_terminal(FILE *stream);

#endif
