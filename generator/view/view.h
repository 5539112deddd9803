/* Turns a checked model into the finished names and literals that the C templates lay out. */
#ifndef HASA_VIEW_VIEW_H
#define HASA_VIEW_VIEW_H

#include "c/spelling.h"
#include "template/data.h"

/* With `split`, the full header may be included together with the two smaller ones. */
Data *hasa_c_view(const Spelling *spelling, bool split);

#endif
