/* C types for the random schemas to name. */
#ifndef FUZZ_FOREIGN_H
#define FUZZ_FOREIGN_H

#include <stdint.h>

typedef int32_t ForeignFixed;
typedef float ForeignVector[3];

typedef struct ForeignPoint {
    double x, y;
} ForeignPoint;

typedef struct ForeignGrid {
    struct {
        int cells[3];
    } rows[2];
} ForeignGrid;

union ForeignChoice {
    float real;
    char bytes[5];
};

enum ForeignMode { FOREIGN_MODE_OFF, FOREIGN_MODE_ON };

typedef void (*ForeignCallback)(void);

#endif
