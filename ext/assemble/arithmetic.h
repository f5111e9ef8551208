/* (+ a b ...), and the same with - * and /. Each folds from the left, and gives one value. */
#ifndef RTSQL_ASSEMBLE_ARITHMETIC_H
#define RTSQL_ASSEMBLE_ARITHMETIC_H

#include "assemble/assembler.h"

/* `first` is the word after the parenthesis. The sign may touch its first operand, as in "(/10 4)".
 */
void sdl_open_sum(struct sdl_assembler *assembler, struct sdl_token first);
void sdl_add_operand(struct sdl_assembler *assembler, struct slice text);

/* The result as a word: "nan", after a warning, if there is none. */
struct sdl_token sdl_close_sum(struct sdl_assembler *assembler, struct sdl_token right);

#endif
