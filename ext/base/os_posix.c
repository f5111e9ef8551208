/* os.h for Linux and its kin. */
#include "base/os.h"

#include "base/file_name.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <malloc.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail_with_errno(struct error *error) {
    return errno == ENOMEM ? fail_out_of_memory(error) : FAIL(error, "%s", strerror(errno));
}

static enum os_kind kind_of_mode(mode_t mode) {
    if (S_ISREG(mode))
        return OS_FILE;
    if (S_ISDIR(mode))
        return OS_FOLDER;
    return S_ISLNK(mode) ? OS_LINK : OS_OTHER;
}

bool os_inspect(const char *path, struct os_status *status, struct error *error) {
    struct stat found;
    if (stat(path, &found) != 0)
        return fail_with_errno(error);
    *status = (struct os_status){kind_of_mode(found.st_mode), (uint64_t)found.st_size};
    return true;
}

bool os_real_path(const char *path, struct arena *arena, struct slice *real, struct error *error) {
    char resolved[PATH_MAX];
    if (!realpath(path, resolved))
        return fail_with_errno(error);
    *real = arena_copy(arena, slice_of(resolved));
    return !arena->out_of_memory || fail_out_of_memory(error);
}

struct slice os_base_name(const char *path) {
    return file_name(slice_of(path));
}

static enum os_kind kind_of_entry(DIR *folder, const struct dirent *entry) {
    if (entry->d_type != DT_UNKNOWN)
        return kind_of_mode(DTTOIF(entry->d_type));
    struct stat found;
    bool known = fstatat(dirfd(folder), entry->d_name, &found, AT_SYMLINK_NOFOLLOW) == 0;
    return known ? kind_of_mode(found.st_mode) : OS_OTHER;
}

bool os_list_folder(const char *path, os_visitor *visit, void *context, struct error *error) {
    DIR *folder = opendir(path);
    if (!folder)
        return fail_with_errno(error);
    bool ok = true;
    while (ok) {
        errno = 0;
        const struct dirent *entry = readdir(folder);
        if (!entry) {
            ok = errno == 0 || fail_with_errno(error);
            break;
        }
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            ok = visit(context, entry->d_name, kind_of_entry(folder, entry));
    }
    closedir(folder);
    return ok;
}

bool os_open(const char *path, struct os_file *file, struct error *error) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return fail_with_errno(error);
    struct stat found;
    if (fstat(descriptor, &found) != 0 || !S_ISREG(found.st_mode)) {
        close(descriptor);
        return FAIL(error, "not a regular file");
    }
    *file = (struct os_file){
        .is_open = true, .descriptor = descriptor, .size = (uint64_t)found.st_size};
    return true;
}

bool os_open_temporary(struct os_file *file, struct error *error) {
    FILE *stream = tmpfile();
    if (!stream)
        return fail_with_errno(error);
    int descriptor = fcntl(fileno(stream), F_DUPFD_CLOEXEC, 0);
    bool ok = descriptor >= 0 || fail_with_errno(error);
    fclose(stream);
    *file = (struct os_file){.is_open = ok, .descriptor = descriptor};
    return ok;
}

bool os_read(const struct os_file *file, uint64_t offset, void *out, size_t size,
             struct error *error) {
    for (size_t done = 0; done < size;) {
        ssize_t got =
            pread(file->descriptor, (char *)out + done, size - done, (off_t)(offset + done));
        if (got == 0)
            return FAIL(error, "the file ends early");
        if (got < 0 && errno != EINTR)
            return fail_with_errno(error);
        done += got > 0 ? (size_t)got : 0;
    }
    return true;
}

bool os_append(struct os_file *file, struct slice bytes, struct error *error) {
    while (bytes.size) {
        ssize_t put = pwrite(file->descriptor, bytes.data, bytes.size, (off_t)file->size);
        if (put < 0 && errno != EINTR)
            return fail_with_errno(error);
        size_t written = put > 0 ? (size_t)put : 0;
        file->size += written;
        bytes = slice_after(bytes, written);
    }
    return true;
}

void os_close(struct os_file *file) {
    if (file->is_open)
        close(file->descriptor);
    *file = (struct os_file){0};
}

bool os_write_file(const char *path, struct slice bytes, struct error *error) {
    FILE *file = fopen(path, "wb");
    if (!file)
        return fail_with_errno(error);
    bool is_whole = fwrite(bytes.data, 1, bytes.size, file) == bytes.size;
    return (fclose(file) == 0 && is_whole) || fail_with_errno(error);
}

bool os_remove(const char *path) {
    return unlink(path) == 0;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): Windows sets it */
bool os_start_program(int *count, char ***words) {
    /* A limit on file size then fails the write, which is undone, and does not end the program. */
    signal(SIGXFSZ, SIG_IGN);
    return *count > 0 && *words != NULL;
}

void os_expect_large_heap(void) {
#if defined(__GLIBC__) && defined(MADV_HUGEPAGE)
    const size_t size = (size_t)30 << 20;
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
    /* Once freed, the block stays in the heap and serves the allocations that follow. */
    char *block = malloc(size);
    size_t to_boundary = -(uintptr_t)block % (size_t)getpagesize();
    if (block)
        madvise(block + to_boundary, size - to_boundary, MADV_HUGEPAGE);
    free(block);
#endif
}

void os_trim_heap(void) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

bool os_is_terminal(FILE *stream) {
    return isatty(fileno(stream)) == 1;
}
