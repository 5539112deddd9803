/* A library's types, for values.yaml. */
#ifndef HASA_TESTS_RUNTIME_FOREIGN_H
#define HASA_TESTS_RUNTIME_FOREIGN_H

typedef struct Point {
    double x, y;
} Point;

typedef struct Lanes {
    _Alignas(32) float lanes[8];
} Lanes;

typedef struct Line {
    _Alignas(256) unsigned char bytes[256];
} Line;

#endif
