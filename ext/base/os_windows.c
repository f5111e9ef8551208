/* os.h for Windows. It uses the wide functions throughout, as the narrow ones lose any letter
 * outside the user's code page. */
#include "base/os.h"

#include <windows.h>

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#include <stdlib.h>
#include <wchar.h>

enum { LONGEST_PATH = 4096, LONGEST_UTF8_PATH = 3 * LONGEST_PATH, LARGEST_TRANSFER = 1 << 30 };

#define LONG_PREFIX L"\\\\?\\"
#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

static bool to_utf8(const wchar_t *wide, char *out, size_t size) {
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, out, (int)size, NULL, NULL) > 0;
}

bool os_fail_with_code(int code, struct error *error) {
    wchar_t wide[512] = L"";
    char text[3 * COUNT_OF(wide)] = "";
    FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, NULL, (DWORD)code, 0,
                   wide, COUNT_OF(wide), NULL);
    to_utf8(wide, text, sizeof text);
    if (text[0])
        error_set(error, "%.*s", (int)strcspn(text, ".\r\n"), text);
    else
        error_set(error, "Windows error %d", code);
    SetLastError((DWORD)code); /* for a caller that tells causes apart */
    return false;
}

/* Takes what a function that fills a path returned. Those set no error when it is too long. */
static bool path_fits(DWORD size, size_t room) {
    if (size >= room)
        SetLastError(ERROR_FILENAME_EXCED_RANGE);
    return size > 0 && size < room;
}

static bool fail_with_last_error(struct error *error) {
    return os_fail_with_code((int)GetLastError(), error);
}

/* Absolute, and on a drive with the prefix that lifts the limit of 260 characters. */
static bool to_wide_path(const char *path, wchar_t *out) {
    const size_t prefix = wcslen(LONG_PREFIX);
    wchar_t given[LONGEST_PATH];
    wchar_t full[LONGEST_PATH];
    if (!path_fits((DWORD)MultiByteToWideChar(CP_UTF8, 0, path, -1, NULL, 0), LONGEST_PATH) ||
        !MultiByteToWideChar(CP_UTF8, 0, path, -1, given, LONGEST_PATH))
        return false;
    DWORD size = GetFullPathNameW(given, (DWORD)(LONGEST_PATH - prefix), full, NULL);
    if (!path_fits(size, LONGEST_PATH - prefix))
        return false;
    size_t start = full[1] == L':' ? prefix : 0;
    wmemcpy(out, LONG_PREFIX, start);
    wmemcpy(out + start, full, size + 1);
    return true;
}

static bool open_handle(const char *path, DWORD access, DWORD disposition, HANDLE *handle,
                        struct error *error) {
    wchar_t wide[LONGEST_PATH];
    /* The flag allows a folder too. */
    *handle = to_wide_path(path, wide) ? CreateFileW(wide, access, SHARE_ALL, NULL, disposition,
                                                     FILE_FLAG_BACKUP_SEMANTICS, NULL)
                                       : INVALID_HANDLE_VALUE;
    return *handle != INVALID_HANDLE_VALUE || fail_with_last_error(error);
}

static struct os_status status_of(HANDLE handle) {
    BY_HANDLE_FILE_INFORMATION found;
    if (GetFileType(handle) != FILE_TYPE_DISK || !GetFileInformationByHandle(handle, &found))
        return (struct os_status){OS_OTHER, 0};
    return (struct os_status){found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? OS_FOLDER
                                                                                : OS_FILE,
                              (uint64_t)found.nFileSizeHigh << 32 | found.nFileSizeLow};
}

bool os_inspect(const char *path, struct os_status *status, struct error *error) {
    HANDLE handle;
    if (!open_handle(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, &handle, error))
        return false;
    *status = status_of(handle);
    CloseHandle(handle);
    return true;
}

bool os_real_path(const char *path, struct arena *arena, struct slice *real, struct error *error) {
    HANDLE handle;
    if (!open_handle(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, &handle, error))
        return false;
    wchar_t wide[LONGEST_PATH];
    char text[LONGEST_UTF8_PATH];
    DWORD size = GetFinalPathNameByHandleW(handle, wide, LONGEST_PATH, 0);
    bool ok = (path_fits(size, LONGEST_PATH) && to_utf8(wide, text, sizeof text)) ||
              fail_with_last_error(error);
    CloseHandle(handle);
    if (!ok)
        return false;
    for (char *c = text; (c = strchr(c, '\\'));)
        *c = '/';
    struct slice found = slice_after(slice_of(text), strlen("//?/"));
    found.size -= slice_ends_with(found, "/") && !slice_ends_with(found, ":/");
    *real = slice_starts_with(found, "UNC/")
                ? arena_format(arena, "/%s", found.data + strlen("UNC"))
                : arena_copy(arena, found);
    return !arena->out_of_memory || fail_out_of_memory(error);
}

bool os_future_path(const char *path, struct arena *arena, struct slice *real,
                    struct error *error) {
    struct os_status status;
    if (os_inspect(path, &status, error))
        return os_real_path(path, arena, real, error);
    /* The full path lacks the trailing dots and spaces that Windows drops from a name. */
    wchar_t wide[LONGEST_PATH];
    char full[LONGEST_UTF8_PATH];
    if (!to_wide_path(path, wide) || !to_utf8(wide, full, sizeof full))
        return fail_with_last_error(error);
    struct slice name = os_base_name(full);
    struct slice folder = arena_copy(arena, slice_between(full, name.data));
    if (!os_real_path(folder.data, arena, &folder, error))
        return false;
    *real = arena_format(arena, "%s%s%s", folder.data, slice_ends_with(folder, "/") ? "" : "/",
                         name.data);
    return !arena->out_of_memory || fail_out_of_memory(error);
}

static bool identify(const char *path, BY_HANDLE_FILE_INFORMATION *found) {
    struct error ignored = {0};
    HANDLE handle;
    if (!open_handle(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, &handle, &ignored))
        return false;
    bool ok = GetFileInformationByHandle(handle, found);
    CloseHandle(handle);
    return ok;
}

bool os_is_same_file(const char *one, const char *other) {
    BY_HANDLE_FILE_INFORMATION a;
    BY_HANDLE_FILE_INFORMATION b;
    return identify(one, &a) && identify(other, &b) &&
           a.dwVolumeSerialNumber == b.dwVolumeSerialNumber &&
           a.nFileIndexHigh == b.nFileIndexHigh && a.nFileIndexLow == b.nFileIndexLow;
}

struct slice os_base_name(const char *path) {
    const char *name = path;
    for (const char *c = path; *c; c++)
        name = strchr("/\\:", *c) ? c + 1 : name;
    return slice_of(name);
}

static enum os_kind kind_of_entry(const WIN32_FIND_DATAW *entry) {
    /* Other reparse points, such as files kept in the cloud, are what they seem. */
    if (entry->dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT &&
        IsReparseTagNameSurrogate(entry->dwReserved0))
        return OS_LINK;
    return entry->dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? OS_FOLDER : OS_FILE;
}

bool os_list_folder(const char *path, os_visitor *visit, void *context, struct error *error) {
    wchar_t pattern[LONGEST_PATH + 2];
    if (!to_wide_path(path, pattern))
        return fail_with_last_error(error);
    size_t size = wcslen(pattern);
    wmemcpy(pattern + size - (pattern[size - 1] == L'\\'), L"\\*", 3);
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(pattern, &entry);
    if (search == INVALID_HANDLE_VALUE)
        return GetLastError() == ERROR_FILE_NOT_FOUND || fail_with_last_error(error);
    bool ok = true;
    do {
        char name[3 * MAX_PATH];
        if (to_utf8(entry.cFileName, name, sizeof name) && strcmp(name, ".") != 0 &&
            strcmp(name, "..") != 0)
            ok = visit(context, name, kind_of_entry(&entry));
    } while (ok && FindNextFileW(search, &entry));
    ok = ok && (GetLastError() == ERROR_NO_MORE_FILES || fail_with_last_error(error));
    FindClose(search);
    return ok;
}

bool os_open(const char *path, struct os_file *file, struct error *error) {
    HANDLE handle;
    if (!open_handle(path, GENERIC_READ, OPEN_EXISTING, &handle, error))
        return false;
    struct os_status status = status_of(handle);
    if (status.kind != OS_FILE) {
        CloseHandle(handle);
        return FAIL(error, status.kind == OS_FOLDER ? "it is a folder" : "not a regular file");
    }
    *file = (struct os_file){.is_open = true, .handle = handle, .size = status.size};
    return true;
}

bool os_open_temporary(struct os_file *file, struct error *error) {
    wchar_t folder[MAX_PATH + 1];
    wchar_t path[MAX_PATH];
    if (!GetTempPathW(COUNT_OF(folder), folder) || !GetTempFileNameW(folder, L"rts", 0, path))
        return fail_with_last_error(error);
    HANDLE handle = CreateFileW(path, GENERIC_READ | GENERIC_WRITE, 0, NULL, CREATE_ALWAYS,
                                FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, NULL);
    *file = (struct os_file){.is_open = handle != INVALID_HANDLE_VALUE, .handle = handle};
    return file->is_open || fail_with_last_error(error);
}

static OVERLAPPED at_offset(uint64_t offset) {
    OVERLAPPED position = {0};
    position.Offset = (DWORD)offset;
    position.OffsetHigh = (DWORD)(offset >> 32);
    return position;
}

static DWORD one_transfer(size_t size) {
    return size < LARGEST_TRANSFER ? (DWORD)size : LARGEST_TRANSFER;
}

bool os_read(const struct os_file *file, uint64_t offset, void *out, size_t size,
             struct error *error) {
    for (size_t done = 0; done < size;) {
        OVERLAPPED position = at_offset(offset + done);
        DWORD got = 0;
        if (!ReadFile(file->handle, (char *)out + done, one_transfer(size - done), &got,
                      &position) &&
            GetLastError() != ERROR_HANDLE_EOF)
            return fail_with_last_error(error);
        if (got == 0)
            return FAIL(error, "the file ends early");
        done += got;
    }
    return true;
}

bool os_append(struct os_file *file, struct slice bytes, struct error *error) {
    while (bytes.size) {
        OVERLAPPED position = at_offset(file->size);
        DWORD put = 0;
        if (!WriteFile(file->handle, bytes.data, one_transfer(bytes.size), &put, &position))
            return fail_with_last_error(error);
        file->size += put;
        bytes = slice_after(bytes, put);
    }
    return true;
}

void os_close(struct os_file *file) {
    if (file->is_open)
        CloseHandle(file->handle);
    *file = (struct os_file){0};
}

static HANDLE handle_of(FILE *stream) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the C runtime gives handles as integers */
    return (HANDLE)_get_osfhandle(_fileno(stream));
}

/* While this is set, Windows deletes the file however the program ends. */
static bool set_delete_on_close(HANDLE handle, bool is_set) {
    FILE_DISPOSITION_INFO disposition = {is_set};
    return SetFileInformationByHandle(handle, FileDispositionInfo, &disposition,
                                      sizeof disposition);
}

static bool open_stream(HANDLE handle, struct os_draft *draft, struct error *error) {
    int descriptor = _open_osfhandle((intptr_t)handle, _O_WRONLY | _O_BINARY);
    draft->stream = descriptor < 0 ? NULL : _fdopen(descriptor, "wb");
    bool ok = draft->stream || FAIL(error, "%s", strerror(errno));
    if (descriptor < 0)
        CloseHandle(handle);
    else if (!ok)
        _close(descriptor);
    return ok;
}

bool os_open_draft(const char *path, struct os_draft *draft, struct error *error) {
    *draft = (struct os_draft){0};
    /* This finds a device, and a file that is read-only or that a spreadsheet has open. */
    HANDLE handle;
    if (open_handle(path, GENERIC_WRITE, OPEN_EXISTING, &handle, error)) {
        enum os_kind kind = status_of(handle).kind;
        if (kind == OS_OTHER)
            return open_stream(handle, draft, error);
        CloseHandle(handle);
        if (kind == OS_FOLDER)
            return FAIL(error, "it is a folder");
    } else if (GetLastError() != ERROR_FILE_NOT_FOUND) {
        return false;
    }
    struct slice target;
    if (!os_future_path(path, &draft->arena, &target, error))
        return false;
    struct slice folder = slice_between(target.data, os_base_name(target.data).data);
    struct slice name = arena_format(&draft->arena, "%.*s.rtsql-%lu-%lu.tmp", WHOLE(folder),
                                     GetCurrentProcessId(), GetTickCount());
    if (draft->arena.out_of_memory)
        return fail_out_of_memory(error);
    if (!open_handle(name.data, GENERIC_WRITE | DELETE, CREATE_NEW, &handle, error))
        return false;
    set_delete_on_close(handle, true);
    draft->path = name.data;
    draft->target = target.data;
    return open_stream(handle, draft, error);
}

/* ReplaceFile keeps the old file's permissions, and so needs there to be one. */
static bool put_in_place(const struct os_draft *draft) {
    wchar_t from[LONGEST_PATH];
    wchar_t to[LONGEST_PATH];
    return to_wide_path(draft->path, from) && to_wide_path(draft->target, to) &&
           (ReplaceFileW(to, from, NULL, REPLACEFILE_IGNORE_MERGE_ERRORS, NULL, NULL) ||
            MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH));
}

bool os_close_draft(struct os_draft *draft, bool keep, struct error *error) {
    bool ok = !keep || fflush(draft->stream) == 0 || FAIL(error, "%s", strerror(errno));
    bool replaces = keep && ok && draft->path;
    if (replaces) {
        ok = FlushFileBuffers(handle_of(draft->stream)) || fail_with_last_error(error);
        set_delete_on_close(handle_of(draft->stream), !ok);
    }
    if (draft->stream)
        fclose(draft->stream);
    if (replaces && ok)
        ok = put_in_place(draft) || fail_with_last_error(error);
    if (draft->path && (!keep || !ok))
        os_remove(draft->path);
    arena_free(&draft->arena);
    *draft = (struct os_draft){0};
    return ok;
}

bool os_remove(const char *path) {
    wchar_t wide[LONGEST_PATH];
    return to_wide_path(path, wide) && DeleteFileW(wide);
}

static UINT users_code_page;

static void restore_console(void) {
    fflush(NULL);
    SetConsoleOutputCP(users_code_page);
}

bool os_start_program(int *count, char ***words) {
    /* Line ends are left alone, so that `cat` gives a file as it is. */
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    users_code_page = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8))
        atexit(restore_console);

    /* Windows allows a command line 32,767 characters. */
    static char text[4 * 32768];
    static char *list[32768 / 2 + 1];
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), count);
    bool ok = wide != NULL;
    size_t used = 0;
    for (int i = 0; ok && i < *count; i++) {
        list[i] = text + used;
        ok = to_utf8(wide[i], list[i], sizeof text - used);
        used += strlen(list[i]) + 1;
    }
    LocalFree((HLOCAL)wide);
    *words = list;
    return ok;
}

bool os_swallowed_quote(const char *word) {
    const char *quote = strchr(word, '"');
    if (!quote || quote == word || (quote[1] != '\0' && quote[1] != ' '))
        return false;
    /* In SQL, such a quote or a backslash would be inside a string. */
    struct slice before = slice_between(word, quote);
    if (slice_find(before, '\\') && !slice_find(before, '\''))
        return true;
    char path[LONGEST_UTF8_PATH];
    snprintf(path, sizeof path, "%.*s", WHOLE(before));
    struct error ignored = {0};
    struct os_status status;
    return os_inspect(path, &status, &ignored) && status.kind == OS_FOLDER;
}

void os_expect_large_heap(void) {
}

void os_trim_heap(void) {
}

bool os_is_terminal(FILE *stream) {
    DWORD mode;
    return GetConsoleMode(handle_of(stream), &mode) != 0;
}
