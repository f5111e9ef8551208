/* A document says where it first fell back on the game's default code page. */
#include "assemble/sdl.h"
#include "unit.h"

static void check(const struct format *format, const char *text, const char *chosen,
                  const char *code_page, uint32_t line) {
    struct decoder decoder = {0};
    struct document document;
    struct document_source source = {.format = format, .bytes = slice_of(text), .encoding = chosen};
    assert_true(document_read(&document, source, &decoder));
    assert_true(slice_equal(slice_of(document.code_page), slice_of(code_page)));
    assert_int_equal(document.code_page_line, line);
    document_free(&document);
    decoder_free(&decoder);
}

TEST(the_first_line_that_needs_it_counts) {
    check(&tdf_format, "// \xE9\n[a]{\nk=\xE9;\n\xE9=1;}", NULL, WINDOWS_1252, 3);
    check(&ini_format, "[a]\nk=\xC3\xA9\nn=\xE9", NULL, WINDOWS_1252, 3);
    check(&ini_format, "[a]\nk=1\n[b]\nn=\xE9\n[a]\nn=\xE9", NULL, WINDOWS_1252, 4);
}

TEST(ascii_utf8_and_comments_need_none) {
    check(&tdf_format, "[a]{k=1;} // \xE9", NULL, NULL, 0);
    check(&ini_format, "; \xE9\n[a]\nk=\xC3\xA9", NULL, NULL, 0);
    check(&sdl_format, "{k \"\xE9\"}", NULL, NULL, 0);
}

TEST(a_chosen_encoding_is_no_default) {
    check(&tdf_format, "[a]{k=\xE9;}", WINDOWS_1252, NULL, 0);
    check(&ini_format, "[a]\nk=\xE9", "WINDOWS-1251", NULL, 0);
}

int main(void) {
    const struct CMUnitTest code_pages[] = {
        cmocka_unit_test(the_first_line_that_needs_it_counts),
        cmocka_unit_test(ascii_utf8_and_comments_need_none),
        cmocka_unit_test(a_chosen_encoding_is_no_default),
    };
    return cmocka_run_group_tests(code_pages, NULL, NULL);
}
