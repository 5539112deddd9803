/* What the hasa command, unlike the libraries, asks of the system about itself. */
#ifndef HASA_CLI_PROCESS_H
#define HASA_CLI_PROCESS_H

#include "base/arena.h"

#include <stdio.h>

/* The running program's absolute path, with links followed and '/' between its parts, or NULL. Where the system does
 * not tell, it is the first "hasa" on PATH. */
const char *hasa_os_own_path(Arena *arena);

/* Stops Windows from writing "\r\n" for "\n". */
void hasa_os_keep_line_ends(FILE *stream);

#endif
