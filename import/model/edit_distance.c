#include "model/edit_distance.h"

static int least(int a, int b) {
    return a < b ? a : b;
}

static bool same_letter(const char *a, const char *b) {
    return slice_equal_nocase((struct slice){a, 1}, (struct slice){b, 1});
}

int edit_distance(struct slice a, struct slice b) {
    /* Row i holds the distances from the first i bytes of `a`; only the last three are needed. */
    int rows[3][LONGEST_COMPARED + 1] = {0};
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
