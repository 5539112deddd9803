/* Types that a library declares, and the assertions that hold them against what the schema says of them. */
#ifndef HASA_VIEW_FOREIGN_TYPES_H
#define HASA_VIEW_FOREIGN_TYPES_H

#include "view/context.h"

/* By a declared type's index: whether some method takes or returns it by value. */
const bool *hasa_types_passed_by_value(const View *view);
void hasa_view_set_foreign(const View *view, Data *object, const Type *type, bool passed_by_value);

#endif
