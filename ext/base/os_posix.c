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
#include <time.h>
#include <unistd.h>

bool os_fail_with_code(int code, struct error *error) {
    return code == ENOMEM ? fail_out_of_memory(error) : FAIL(error, "%s", strerror(code));
}

static bool fail_with_errno(struct error *error) {
    return os_fail_with_code(errno, error);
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

/* The number in a path such as /dev/fd/3, or -1. */
static int descriptor_named_by(struct slice path) {
    struct slice folder = file_folder(path);
    const char *name = file_name(path).data;
    bool is_descriptor = slice_is_one_of(folder, "/dev/fd /proc/self/fd") && is_digit(name[0]);
    return is_descriptor ? (int)strtol(name, NULL, 10) : -1;
}

/* Unlike realpath, this also follows a link to a file that is yet to be made. */
static struct slice follow_links(const char *path, struct arena *arena) {
    const int most_links = 40;
    struct slice current = slice_of(path);
    for (int i = 0; i < most_links && descriptor_named_by(current) < 0; i++) {
        char target[PATH_MAX];
        ssize_t size = readlink(current.data, target, sizeof target);
        if (size <= 0)
            break;
        size_t kept = target[0] == '/' ? 0 : current.size - file_name(current).size;
        current = arena_format(arena, "%.*s%.*s", (int)kept, current.data, (int)size, target);
    }
    return current;
}

bool os_future_path(const char *path, struct arena *arena, struct slice *real,
                    struct error *error) {
    if (access(path, F_OK) == 0)
        return os_real_path(path, arena, real, error);
    if (errno != ENOENT || path[0] == '\0')
        return fail_with_errno(error);
    struct slice target = follow_links(path, arena);
    struct slice name = file_name(target);
    struct slice folder = arena_format(arena, "%.*s.", (int)(target.size - name.size), target.data);
    if (!os_real_path(folder.data, arena, &folder, error))
        return false;
    *real = arena_format(arena, "%s/%s", folder.size > 1 ? folder.data : "", name.data);
    return !arena->out_of_memory || fail_out_of_memory(error);
}

bool os_is_same_file(const char *one, const char *other) {
    struct stat a;
    struct stat b;
    return stat(one, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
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
    bool ok = (fstat(descriptor, &found) == 0 || fail_with_errno(error)) &&
              (!S_ISDIR(found.st_mode) || FAIL(error, "it is a folder")) &&
              (S_ISREG(found.st_mode) || FAIL(error, "not a regular file"));
    if (!ok) {
        close(descriptor);
        return false;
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

static const int ending_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};
static struct sigaction earlier_actions[COUNT_OF(ending_signals)];
static const char *volatile watched_draft;

static void restore_signals(void) {
    for (size_t i = 0; i < COUNT_OF(ending_signals); i++)
        sigaction(ending_signals[i], &earlier_actions[i], NULL);
}

static void remove_draft_and_pass_on(int number) {
    int interrupted_errno = errno;
    unlink(watched_draft);
    restore_signals();
    raise(number);
    errno = interrupted_errno;
}

static void watch_draft(const char *path) {
    watched_draft = path;
    for (size_t i = 0; i < COUNT_OF(ending_signals); i++)
        sigaction(ending_signals[i], NULL, &earlier_actions[i]);
    struct sigaction action = {.sa_handler = remove_draft_and_pass_on};
    for (size_t i = 0; i < COUNT_OF(ending_signals); i++)
        if (earlier_actions[i].sa_handler != SIG_IGN)
            sigaction(ending_signals[i], &action, NULL);
}

static bool open_stream(int descriptor, struct os_draft *draft, struct error *error) {
    draft->stream = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
    bool ok = draft->stream || fail_with_errno(error);
    if (!ok && descriptor >= 0)
        close(descriptor);
    return ok;
}

static bool create_draft(struct slice target, mode_t mode, struct os_draft *draft,
                         struct error *error) {
    struct timespec now = {0};
    clock_gettime(CLOCK_REALTIME, &now);
    const char *path = arena_format(&draft->arena, "%.*s/.rtsql-%ld-%ld.tmp",
                                    WHOLE(file_folder(target)), (long)getpid(), now.tv_nsec)
                           .data;
    if (draft->arena.out_of_memory)
        return fail_out_of_memory(error);
    draft->path = path;
    draft->target = target.data;
    watch_draft(path);
    return open_stream(open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode), draft, error);
}

/* As far as the user's rights and the file system allow. */
static void copy_permissions(int descriptor, const struct stat *old) {
    bool has_group = fchown(descriptor, old->st_uid, old->st_gid) == 0 ||
                     fchown(descriptor, (uid_t)-1, old->st_gid) == 0;
    /* Another group gets no more than everyone does. */
    mode_t mode = old->st_mode & 0777;
    fchmod(descriptor, has_group ? mode : mode & (0707 | mode << 3));
}

bool os_open_draft(const char *path, struct os_draft *draft, struct error *error) {
    *draft = (struct os_draft){0};
    /* /dev/stdout may be a file that the shell is appending to. */
    int inherited = descriptor_named_by(follow_links(path, &draft->arena));
    if (inherited >= 0)
        return open_stream(fcntl(inherited, F_DUPFD_CLOEXEC, 0), draft, error);
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode))
        return open_stream(open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY), draft, error);
    /* Renaming would get round a file's being read-only. */
    if (exists && access(path, W_OK) != 0)
        return fail_with_errno(error);
    struct slice target;
    if (!os_future_path(path, &draft->arena, &target, error))
        return false;
    if (!create_draft(target, exists ? 0600 : 0666, draft, error))
        return exists && FAIL(error, "its folder takes no new file: %s", error->message);
    if (exists)
        copy_permissions(fileno(draft->stream), &old);
    return true;
}

bool os_close_draft(struct os_draft *draft, bool keep, struct error *error) {
    /* Some file systems cannot sync, and say EINVAL. */
    bool ok = !keep ||
              (fflush(draft->stream) == 0 &&
               (!draft->path || fsync(fileno(draft->stream)) == 0 || errno == EINVAL)) ||
              fail_with_errno(error);
    if (draft->stream && fclose(draft->stream) != 0 && keep && ok)
        ok = fail_with_errno(error);
    if (draft->path) {
        ok = ok && (!keep || rename(draft->path, draft->target) == 0 || fail_with_errno(error));
        if (!keep || !ok)
            unlink(draft->path);
        restore_signals();
    }
    arena_free(&draft->arena);
    *draft = (struct os_draft){0};
    return ok;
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

bool os_swallowed_quote(const char *word) {
    (void)word;
    return false;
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
