#include "output/output.h"

#include "output/text.h"

#include <errno.h>

static FILE *stream_of(const struct output *output) {
    return output->path ? output->draft.stream : stdout;
}

static bool fail_to_write(const struct output *output, const char *cause, struct error *error) {
    return FAIL(error, "cannot write %s: %s", output->path ? output->path : "the output", cause);
}

bool output_open(struct output *output, const char *path, struct error *error) {
    *output = (struct output){.path = path && strcmp(path, "-") != 0 ? path : NULL};
    return !output->path || os_open_draft(path, &output->draft, error) ||
           fail_to_write(output, error->message, error);
}

bool output_write(struct output *output, struct buffer *buffer, struct error *error) {
    if (buffer->out_of_memory)
        return fail_out_of_memory(error);
    struct slice bytes = buffer_slice(buffer);
    buffer->size = 0;
    output->has_bytes |= bytes.size > 0;
    return fwrite(bytes.data, 1, bytes.size, stream_of(output)) == bytes.size ||
           fail_to_write(output, strerror(errno), error);
}

bool output_line(struct output *output, struct slice text, struct error *error) {
    struct buffer line = {0};
    add_visible(&line, text, "");
    buffer_add_byte(&line, '\n');
    bool ok = output_write(output, &line, error);
    buffer_free(&line);
    return ok;
}

bool output_close(struct output *output, bool ok, struct error *error) {
    if (!output->path)
        return ok && (fflush(stdout) == 0 || fail_to_write(output, strerror(errno), error));
    return os_close_draft(&output->draft, ok, error) ? ok
                                                     : fail_to_write(output, error->message, error);
}

bool output_is_terminal(const struct output *output) {
    return os_is_terminal(stream_of(output));
}

bool output_starts_file(const struct output *output) {
    return output->draft.path && !output->has_bytes;
}
