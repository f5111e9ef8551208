/* From libFuzzer's input to a target's. */
#include "../fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz((struct slice){(const char *)data, size});
    return 0;
}

void fail_requirement(const char *condition, const char *file, int line) {
    fprintf(stderr, "%s:%d: not true: %s\n", file, line, condition);
    abort();
}

bool next_bundled_file(struct slice *bundle, struct slice *path, struct slice *bytes) {
    while (slice_split(bundle, '\f', bytes))
        if (slice_split(bytes, '\n', path) && bytes->data)
            return true;
    return false;
}
