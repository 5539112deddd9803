/* Builds the program on docs/content.md, and holds it to the output that the page shows. */
/* build: plain */
#include "support/command.h"
#include "support/files.h"
#include "support/test.h"

static void the_page_works_as_written(void **state)
{
    test_run_ok(
        "root=$PWD && cd '%s' && "
        "awk '/^```$/ { file = \"\"; next } /^```/ { file = \"game.\" substr($0, 4); next } file { print > file }' "
        "\"$root/docs/content.md\" && '%s' gen game.yaml -o . && "
        "${CC:-cc} -std=c11 -Wall -Wextra -Werror $CFLAGS $LDFLAGS -I\"$root/runtime/include\" "
        "-include game.gen.c game.c '%s' -o game && ./game | diff game.text -",
        (const char *)*state, test_built("hasa").text, test_built("libhasa.a").text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {test_in_folder(the_page_works_as_written)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
