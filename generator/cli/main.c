#include "cli/cli.h"
#include "cli/process.h"

int main(int argc, char **argv)
{
    hasa_os_keep_line_ends(stdout);
    return (int)hasa_main(argc, (const char *const *)argv, stdout, stderr);
}
