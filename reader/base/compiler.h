/* Compiler extensions, each with its fallback. */
#ifndef HASA_BASE_COMPILER_H
#define HASA_BASE_COMPILER_H

#if defined(__GNUC__) && !defined(_WIN32)
#define PRINTF_LIKE(format_index, first_index) __attribute__((format(printf, format_index, first_index)))
#else
#define PRINTF_LIKE(format_index, first_index)
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#endif
