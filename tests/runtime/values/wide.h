/* A type that needs more alignment than hasa asks of an allocator. */
#ifndef HASA_TESTS_VALUES_WIDE_H
#define HASA_TESTS_VALUES_WIDE_H

typedef struct CampWideNumber {
    _Alignas(16) double lanes[8];
} CampWideNumber;

#endif
