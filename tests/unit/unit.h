/* cmocka, after the headers that it expects. */
#ifndef RTSQL_TESTS_UNIT_H
#define RTSQL_TESTS_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

#endif
