#include "formats/prose.h"

#include "base/invisible.h"

#define LANGUAGES "English French German Italian Spanish Piglatin Japanese Russian Polish"
#define PROSE_KEYS                                                                                 \
    "Name FSName EditorName MissionName Description LongDescription MissionDescription Desc "      \
    "Designation Briefing Text Title Help Line Author Comment Copyright"
#define PROSE_SECTIONS "Briefing Tutorial VariableNames Triggers Tags AITriggerTypes"

/* Such a key may also have a language in front, or a number behind, as in GermanName and Line2. */
bool prose_is_key(struct slice key) {
    while (key.size && is_digit(key.data[key.size - 1]))
        key.size--;
    for (struct slice rest = SLICE(LANGUAGES), language; slice_next_word(&rest, &language);)
        if (slice_equal_nocase(slice_head(key, language.size), language))
            return key.size == language.size ||
                   slice_is_one_of(slice_after(key, language.size), PROSE_KEYS);
    return slice_is_one_of(key, PROSE_KEYS);
}

bool prose_is_section(struct slice section) {
    return slice_is_one_of(section, PROSE_SECTIONS);
}

static bool is_small_letter(char c) {
    return c >= 'a' && c <= 'z';
}

static bool is_sentence(struct slice text) {
    if (!slice_find(text, ' '))
        return false;
    if (slice_find(SLICE(".!?"), text.data[text.size - 1]))
        return true;
    bool starts_with_capital = is_letter(text.data[0]) && !is_small_letter(text.data[0]);
    for (size_t i = 2; starts_with_capital && i < text.size; i++)
        if (is_small_letter(text.data[i - 2]) && text.data[i - 1] == ' ' &&
            is_small_letter(text.data[i]))
            return true;
    return false;
}

static bool has_visible_non_ascii(struct slice text) {
    for (struct slice found; (found = invisible_find(text)).data;) {
        struct slice before = slice_between(text.data, found.data);
        if (!slice_is_ascii(before))
            return true;
        text = slice_after(text, before.size + found.size);
    }
    return !slice_is_ascii(text);
}

bool prose_is_text(struct slice text) {
    return is_sentence(text) || has_visible_non_ascii(text);
}
