/* The INI parser, in each of its variants. */
#include "formats/ini.h"
#include "fuzz.h"

void fuzz(struct slice input) {
    fuzz_format(&ini_format, input);
    const struct format *variants[] = {&ini_game_format, &ini_ares_format};
    for (size_t i = 0; i < COUNT_OF(variants); i++) {
        struct document document;
        read_checked(&document, (struct document_source){.format = variants[i], .bytes = input});
        document_free(&document);
    }
}
