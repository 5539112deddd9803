/* Include values/fields.h instead. */
#include "values/fields.h"
