#include "game.h"

int main(int count, char **arguments)
{
    return platform_run(&carts_app, count, arguments);
}
