#include "store/edit_distance.h"

#include "base/slice.h"

enum { LONGEST_NAME = 255 };

static int least(int a, int b) {
    return a < b ? a : b;
}

static bool same_letter(const char *a, const char *b) {
    return slice_equal_nocase((struct slice){a, 1}, (struct slice){b, 1});
}

static int distance_between(struct slice a, struct slice b) {
    /* Row i holds the distances from the first i bytes of `a`; only the last three are needed. */
    int rows[3][LONGEST_NAME + 1] = {0};
    for (size_t i = 0; i <= a.size; i++) {
        int *row = rows[i % 3];
        const int *above = rows[(i + 2) % 3];
        const int *two_above = rows[(i + 1) % 3];
        for (size_t j = 0; j <= b.size; j++) {
            if (i == 0 || j == 0) {
                row[j] = (int)(i + j);
                continue;
            }
            row[j] = least(least(above[j], row[j - 1]) + 1,
                           above[j - 1] + !same_letter(&a.data[i - 1], &b.data[j - 1]));
            if (i > 1 && j > 1 && same_letter(&a.data[i - 1], &b.data[j - 2]) &&
                same_letter(&a.data[i - 2], &b.data[j - 1]))
                row[j] = least(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[a.size % 3][b.size];
}

static void edit_distance(sqlite3_context *context, int count, sqlite3_value **values) {
    (void)count;
    struct slice a = slice_of((const char *)sqlite3_value_text(values[0]));
    struct slice b = slice_of((const char *)sqlite3_value_text(values[1]));
    if (a.data && b.data && a.size <= LONGEST_NAME && b.size <= LONGEST_NAME)
        sqlite3_result_int(context, distance_between(a, b));
}

int register_edit_distance(sqlite3 *db) {
    return sqlite3_create_function(db, "edit_distance", 2,
                                   SQLITE_UTF8 | SQLITE_DETERMINISTIC | SQLITE_INNOCUOUS, NULL,
                                   edit_distance, NULL, NULL);
}
