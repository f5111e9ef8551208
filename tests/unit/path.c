/* How the text of a path splits into steps. */
#include "formats/path.h"

#include "unit.h"

static void check_last_step(const char *text, size_t count, const char *name, uint32_t repeat,
                            bool any) {
    struct path *path = path_parse(slice_of(text));
    assert_int_equal(path->count, count);
    struct path_step step = path->steps[count - 1];
    assert_true(slice_equal(step.name, slice_of(name)));
    assert_int_equal(step.repeat, repeat);
    assert_int_equal(step.any, any);
    memory_free(path);
}

TEST(every_unescaped_slash_starts_a_step) {
    check_last_step("", 1, "", 0, false);
    check_last_step("a//", 3, "", 0, false);
    check_last_step("a\\/b", 1, "a/b", 0, false);
    check_last_step("a\\\\/b", 2, "b", 0, false);
    check_last_step("a\\", 1, "a\\", 0, false);
}

TEST(only_a_bare_star_is_a_wildcard) {
    check_last_step("a/*", 2, "*", 0, true);
    check_last_step("\\*", 1, "*", 0, false);
    check_last_step("**", 1, "**", 0, false);
}

TEST(only_a_plain_positive_number_counts_repeats) {
    check_last_step("a#1#23", 1, "a#1", 23, false);
    check_last_step("a\\#2", 1, "a#2", 0, false);
    check_last_step("a#", 1, "a#", 0, false);
    check_last_step("a#0", 1, "a#0", 0, false);
    check_last_step("a#4294967297", 1, "a#4294967297", 0, false);
}

int main(void) {
    const struct CMUnitTest paths[] = {
        cmocka_unit_test(every_unescaped_slash_starts_a_step),
        cmocka_unit_test(only_a_bare_star_is_a_wildcard),
        cmocka_unit_test(only_a_plain_positive_number_counts_repeats),
    };
    return cmocka_run_group_tests(paths, NULL, NULL);
}
