/* As much Markdown as the manual's tests need. */
#ifndef HASA_TESTS_DOCS_MARKDOWN_H
#define HASA_TESTS_DOCS_MARKDOWN_H

#include <stdbool.h>
#include <stddef.h>

/* A fenced block, or the prose between two. */
typedef struct Block {
    const char *language; /* NULL for prose */
    char *text;           /* whole lines, without the last newline */
} Block;

/* Cuts the next block out of the text at *rest, in place. */
bool next_block(char **rest, Block *block);
/* The same for a line. NULL at the end. */
char *next_line(char **rest);

#endif
