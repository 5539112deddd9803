/* build: needs delve-rooms */
#include "app.h"

int main(int count, char **arguments)
{
    return platform_run(&delve_app, count, arguments);
}
