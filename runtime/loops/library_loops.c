/* The loops of `_all` calls, for a game that is compiled without optimisation. */
#include "hasa_passes.h"

void hasa_library_loop_part(const HasaPass *pass, HasaLane lane, size_t common_size, const void *arguments)
{
    hasa_loop_part(pass, lane, common_size, arguments);
}

void hasa_library_loop_pair(const HasaPass *pass, HasaLane first, HasaLane second, size_t common_size,
                            const void *arguments)
{
    hasa_loop_pair(pass, first, second, common_size, arguments);
}
