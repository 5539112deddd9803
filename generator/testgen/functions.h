/* What the mocks, the suite and the stubs share: the functions that a user writes, and their methods. */
#ifndef HASA_TESTGEN_FUNCTIONS_H
#define HASA_TESTGEN_FUNCTIONS_H

#include "view/context.h"

/* A component's own hook or method. */
typedef struct UserFunction {
    const Component *component;
    const Method *method; /* NULL for a hook */
    Hook hook;
} UserFunction;

typedef struct UserFunctions {
    UserFunction *items;
    size_t count;
} UserFunctions;

/* A view whose root has the notice, the stem and the prefixes. The second adds the arrays that its literals need. */
View hasa_testgen_start(const Spelling *spelling, const char *file);
Data *hasa_testgen_finish(View *view);

/* A string literal that cites a place in the schema, from the root file's folder: "monsters/orc.yaml:12". */
const char *hasa_citation(const View *view, Location at);

/* The hooks, then the methods. */
UserFunctions hasa_user_functions(Arena *arena, const Component *component);
/* ARCADE_WORLD_MOCK_MOVER_ON_MOVE */
const char *hasa_mock_constant(const View *view, UserFunction function);
/* Adds an item with the function's names and signature. */
Data *hasa_push_user_function(const View *view, Data *list, UserFunction function);
/* Adds an item with the method's names and signature, and the struct in which a mock records its arguments. */
Data *hasa_push_method(const View *view, Data *list, const Method *method);
/* moving_move */
const char *hasa_method_words(const View *view, const Method *method);
/* The initialiser of what the method gives by default, or NULL if it returns nothing. */
const char *hasa_method_fallback(View *view, const Method *method);

#endif
