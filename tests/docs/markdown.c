#include "markdown.h"

#include "support/test.h"

char *next_line(char **rest)
{
    char *line = *rest, *end = line + strcspn(line, "\n");
    if (!*line)
        return NULL;
    *rest = *end ? end + 1 : end;
    *end = '\0';
    return line;
}

bool next_block(char **rest, Block *block)
{
    if (!**rest)
        return false;
    block->language = strncmp(*rest, "```", 3) == 0 ? next_line(rest) + 3 : NULL;
    block->text = *rest;
    char *fence = strstr(*rest, "\n```");
    assert_true(fence || !block->language);
    *rest = fence ? fence + 1 : *rest + strlen(*rest);
    if (fence)
        *fence = '\0';
    if (block->language)
        next_line(rest);
    return true;
}
