#include "app.h"

int main(int count, char **arguments)
{
    return platform_run(&arcade_app, count, arguments);
}
