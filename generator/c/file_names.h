/* The types, functions and constants that a schema gives at file scope. */
#ifndef HASA_C_FILE_NAMES_H
#define HASA_C_FILE_NAMES_H

#include "c/identifiers.h"

/* Fills checker->file, and reports the names that cannot have their identifiers. */
void hasa_declare_file_names(NameChecker *checker);

#endif
