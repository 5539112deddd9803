/* A type that needs more alignment than an allocator gives. */
#ifndef HASA_TESTS_VALUES_WIDE_H
#define HASA_TESTS_VALUES_WIDE_H

typedef struct CampWideNumber {
    _Alignas(64) double lanes[8];
} CampWideNumber;

#endif
