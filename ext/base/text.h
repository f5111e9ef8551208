/* Turns bytes in a known encoding into UTF-8. */
#ifndef RTSQL_BASE_TEXT_H
#define RTSQL_BASE_TEXT_H

#include "base/arena.h"
#include "base/buffer.h"
#include "base/error.h"

#include <iconv.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define UTF_8 "UTF-8"
#define WINDOWS_1252 "WINDOWS-1252"

/* Remembers its converters between calls. Starts zeroed; not for sharing between threads. */
struct decoder {
    struct converter {
        const char *encoding; /* borrowed */
        iconv_t handle;
    } converters[4];
    size_t count;
    struct buffer scratch;
};

/* Fails for an encoding that iconv does not know, or that does not extend ASCII. */
bool decoder_supports(struct decoder *decoder, const char *encoding, struct error *error);

/* Replaces `*text` with its UTF-8 form, allocated in `arena` unless it is plain ASCII. Returns how
 * many bytes could not be decoded; each has become U+FFFD. */
size_t text_decode(struct decoder *decoder, const char *encoding, struct arena *arena,
                   struct slice *text);

/* Running out of memory sets the flag of `arena`. */
bool text_is_utf8(struct decoder *decoder, struct arena *arena, struct slice text);

void decoder_free(struct decoder *decoder);

#endif
