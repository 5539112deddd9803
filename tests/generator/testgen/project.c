#include "project.h"

#define SCRIPT                                                                                               \
    "root=$PWD hasa='%s' library='%s' && cd '%s' && "                                                        \
    "compile() { %s -std=c11 -Wall -Wextra -Wpedantic -Wconversion -Werror -I. -I\"$root/runtime/include\" " \
    "$CFLAGS -c \"$@\"; } && "                                                                               \
    "link_suite() { ${CC:-cc} $CFLAGS $LDFLAGS \"$@\" \"$library\" -lcmocka -o suite; } && %s"

void project_do_with(const char *folder, const char *compiler, const char *command)
{
    test_run_ok(SCRIPT, test_built("hasa").text, test_built("libhasa.a").text, folder, compiler, command);
}

void project_do(const char *folder, const char *command)
{
    project_do_with(folder, OWN_COMPILER, command);
}

TestRun project_try(const char *folder, const char *command)
{
    return test_run(SCRIPT, test_built("hasa").text, test_built("libhasa.a").text, folder, OWN_COMPILER, command);
}
