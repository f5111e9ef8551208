#include "assemble/arithmetic.h"

#include "formats/number.h"
#include "formats/sdl_values.h"

#include <math.h>

void sdl_open_sum(struct sdl_assembler *assembler, struct sdl_token first) {
    struct sdl_sum sum = {.sign = first.start[0],
                          .is_number = true,
                          .depth = (size_t)(assembler->top - assembler->frames)};
    if (!VECTOR_PUSH(assembler->sums, sum))
        assembler->arena->out_of_memory = true;
    else if (first.size > 1)
        sdl_add_operand(assembler, slice_after(sdl_text(first), 1));
}

void sdl_add_operand(struct sdl_assembler *assembler, struct slice text) {
    struct sdl_sum *sum = &assembler->sums.items[assembler->sums.count - 1];
    struct value operand = sdl_read_real(text);
    double number = value_as_real(operand);
    sum->is_number &=
        operand.type != VALUE_NULL && !(sum->operands && sum->sign == '/' && number == 0);
    if (sum->operands++ == 0 || !sum->is_number)
        sum->result = number;
    else if (sum->sign == '+' || sum->sign == '-')
        sum->result += sum->sign == '+' ? number : -number;
    else
        sum->result = sum->sign == '*' ? sum->result * number : sum->result / number;
}

struct sdl_token sdl_close_sum(struct sdl_assembler *assembler, struct sdl_token right) {
    struct sdl_sum sum = assembler->sums.items[--assembler->sums.count];
    struct slice text = SLICE("nan");
    char digits[NUMBER_TEXT_BYTES];
    if (sum.is_number && sum.operands && isfinite(sum.result))
        text = arena_copy(assembler->arena, number_print(sum.result, digits));
    else
        sdl_report(assembler->library, SEVERITY_WARNING, "bad-arithmetic", NO_SLICE,
                   sdl_place(assembler, right),
                   "this (%c ...) has an operand that is no number, or divides by zero, so its "
                   "value is unknown",
                   sum.sign);
    return (struct sdl_token){
        .start = text.data, .size = (uint32_t)text.size, .line = right.line, .kind = SDL_WORD};
}
