/* A library's array type that is aligned more strictly than its items. */
typedef float WideNumbers[4] __attribute__((aligned(16)));
