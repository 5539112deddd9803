/* A library's type, for armoury.yaml. */
#ifndef ARMOURY_H
#define ARMOURY_H

typedef unsigned char rgb[3];

#endif
