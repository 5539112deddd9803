#include "game.h"

int main(int count, char **arguments)
{
    return platform_run(&cubes_app, count, arguments);
}
