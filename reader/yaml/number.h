/* Reads numbers from NUL-terminated text, with correct rounding, in any locale and any floating-point mode.
 * scalar.h words the failures. */
#ifndef HASA_YAML_NUMBER_H
#define HASA_YAML_NUMBER_H

#include <stdbool.h>
#include <stdint.h>

typedef enum NumberStatus {
    NUMBER_OK,
    NUMBER_MALFORMED,
    NUMBER_LEADING_ZERO, /* 010: eight to C, and ten to most people */
    NUMBER_GROUPED,      /* 1.000 as an integer: one, or a thousand */
    NUMBER_FRACTION,     /* 1.5 as an integer */
    NUMBER_TOO_LARGE,
    NUMBER_TOO_SMALL, /* it is not zero, but would round to zero */
    NUMBER_NAN,
} NumberStatus;

typedef struct Integer {
    uint64_t magnitude;
    bool negative;
} Integer;

/* The value has a meaning after NUMBER_OK only. */
NumberStatus hasa_parse_integer(const char *text, Integer *value);
NumberStatus hasa_parse_float(const char *text, float *value);
NumberStatus hasa_parse_double(const char *text, double *value);

/* Use these in place of casts, which lose a denormal float in a program that flushes those to zero. The second takes
 * a double that a float can hold exactly. */
double hasa_widen_float(float value);
float hasa_narrow_float(double value);

#endif
