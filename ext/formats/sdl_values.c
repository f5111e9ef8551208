#include "formats/sdl_values.h"

#include "formats/number.h"
#include "formats/sdl_lexer.h"

bool sdl_next_value(struct sdl_values *values, struct slice *value) {
    if (values->rest.size == 0)
        return false;
    *value = values->rest;
    if (!values->several) {
        values->rest.size = 0;
        return true;
    }
    struct sdl_lexer lexer = {value->data, value->data + value->size, 1};
    *value = sdl_text(sdl_lex(&lexer));
    values->rest = slice_between(lexer.at, lexer.end);
    return true;
}

struct slice sdl_first_value(const struct node *block) {
    struct sdl_values values = sdl_values_of(block);
    struct slice first;
    return sdl_next_value(&values, &first) ? first : SLICE("");
}

static struct slice first_word(struct slice text) {
    struct slice word;
    slice_next_word(&text, &word);
    return word.size > 1 && word.data[0] == '"' && word.data[word.size - 1] == '"'
               ? (struct slice){word.data + 1, word.size - 2}
               : word;
}

static struct value read_whole(struct slice digits, bool negative) {
    const size_t most_decimal = 18;
    const size_t most_hex = 15;
    bool is_hex = digits.size > 2 && slice_starts_with(digits, "0x");
    digits = slice_after(digits, is_hex ? 2 : 0);
    if (digits.size > (is_hex ? most_hex : most_decimal))
        return NULL_VALUE;
    int64_t sum = 0;
    for (size_t i = 0; i < digits.size; i++) {
        int digit = number_hex_digit(digits.data[i]);
        if (digit < 0 || (!is_hex && digit > 9))
            return NULL_VALUE;
        sum = sum * (is_hex ? 16 : 10) + digit;
    }
    return value_integer(negative ? -sum : sum);
}

/* Most numbers are a few digits, perhaps with a point. Dividing one exact double by another gives
 * the nearest, as the general way does. NULL for anything else. */
static struct value read_short(struct slice text) {
    const size_t most_digits = 15;
    int64_t digits = 0;
    int64_t scale = 0;
    if (text.size > most_digits || !is_digit(text.data[0]))
        return NULL_VALUE;
    for (size_t i = 0; i < text.size; i++) {
        if (is_digit(text.data[i])) {
            digits = digits * 10 + (text.data[i] - '0');
            scale *= 10;
        } else if (text.data[i] == '.' && !scale) {
            scale = 1;
        } else {
            return NULL_VALUE;
        }
    }
    return scale ? value_real((double)digits / (double)scale) : value_integer(digits);
}

/* An integer if it is written as one. A number starts with a digit, so ".5" is none. */
static struct value read_written(struct slice text) {
    if (text.size == 0 || is_letter(text.data[0]))
        return NULL_VALUE;
    struct value usual = read_short(text);
    if (usual.type != VALUE_NULL)
        return usual;
    text = first_word(text);
    bool negative = slice_starts_with(text, "-");
    struct slice digits = slice_after(text, negative || slice_starts_with(text, "+"));
    if (digits.size == 0 || !is_digit(digits.data[0]))
        return NULL_VALUE;
    struct value whole = read_whole(digits, negative);
    double real;
    if (whole.type == VALUE_NULL && number_scan_real(text, "eE", &real) == text.size)
        return value_real(real);
    return whole;
}

struct value sdl_read_number(struct slice text) {
    struct value number = read_written(text);
    return number.type == VALUE_REAL ? value_number(number.real) : number;
}

struct value sdl_read_integer(struct slice text) {
    struct value number = read_written(text);
    return number.type == VALUE_INTEGER ? number : NULL_VALUE;
}

struct value sdl_read_real(struct slice text) {
    struct value number = read_written(text);
    return number.type == VALUE_NULL ? number : value_real(value_as_real(number));
}

/* A key with no value is a flag that is set. */
struct value sdl_read_boolean(struct slice text) {
    struct value number = read_written(text);
    if (number.type != VALUE_NULL)
        return value_integer(value_as_real(number) != 0);
    if (text.size == 0 || slice_is_one_of(text, "true on yes"))
        return value_integer(1);
    return slice_is_one_of(text, "false off no") ? value_integer(0) : NULL_VALUE;
}

struct facts {
    const struct slice *items;
    size_t count;
};

/* Whether a fact starts with `subject` and also has `operand`, or with no operand has nothing more.
 */
static bool is_fact(struct facts facts, struct slice subject, struct slice operand) {
    for (size_t i = 0; i < facts.count; i++) {
        struct slice rest = facts.items[i];
        struct slice word;
        if (!slice_next_word(&rest, &word) || !slice_equal_nocase(word, subject))
            continue;
        if (slice_equal_nocase(slice_trim(rest), operand))
            return true;
        while (operand.size && slice_next_word(&rest, &word))
            if (slice_equal_nocase(first_word(word), operand))
                return true;
    }
    return false;
}

/* The first `count` values as a condition: tests joined by "and" and "or", each a subject with any
 * operands, of which one must fit, and perhaps "not" in front. */
static bool holds(const struct node *condition, size_t count, struct facts facts) {
    struct sdl_values values = sdl_values_of(condition);
    struct slice subject = NO_SLICE;
    bool any_alternative = false;
    bool all_tests = count > 0;
    bool test = false;
    bool negated = false;
    bool has_operand = false;
    for (size_t i = 0; i <= count; i++) {
        struct slice word = SLICE("or"); /* which also ends the last alternative */
        if (i < count)
            sdl_next_value(&values, &word);
        if (slice_is_one_of(word, "and or")) {
            all_tests &= (has_operand ? test : is_fact(facts, subject, NO_SLICE)) != negated;
            any_alternative |= all_tests && slice_is(word, "or");
            all_tests |= slice_is(word, "or");
            subject = NO_SLICE;
            test = negated = has_operand = false;
        } else if (!subject.data && slice_is(word, "not")) {
            negated = !negated;
        } else if (!subject.data) {
            subject = word;
        } else {
            has_operand = true;
            test |= is_fact(facts, subject, word);
        }
    }
    return any_alternative;
}

/* The last value is what the condition gives, unless the condition needs it as an operand. */
static bool try_condition(const struct node *condition, struct facts facts, struct slice *chosen) {
    struct sdl_values values = sdl_values_of(condition);
    struct slice last = NO_SLICE;
    size_t count = 0;
    while (sdl_next_value(&values, &last))
        count++;
    if (count > 1 && holds(condition, count - 1, facts)) {
        *chosen = last;
        return true;
    }
    bool may_lack_value =
        count == 1 || (condition->kind == NODE_SECTION && sdl_read_number(last).type == VALUE_NULL);
    return may_lack_value && holds(condition, count, facts);
}

struct slice sdl_choose(const struct node *block, const struct slice *facts, size_t fact_count) {
    struct slice chosen = block->value;
    while (block) {
        const struct node *taken = NULL;
        FOR_EACH_CHILD (child, block)
            if (!taken && child->live && slice_is(child->name, "if") &&
                try_condition(child, (struct facts){facts, fact_count}, &chosen))
                taken = child;
        block = taken;
    }
    return chosen;
}
