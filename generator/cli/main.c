#include "cli/cli.h"

int main(int argc, char **argv)
{
    return (int)hasa_main(argc, (const char *const *)argv, stdout, stderr);
}
