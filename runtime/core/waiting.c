#include "core/waiting.h"

void hasa_enqueue(HasaWorld *world, uint32_t index)
{
    if (HASA_UNLIKELY(hasa_is_parallel(world)))
        hasa_row_put(hasa_row_of_index(world, index), HASA_WORD_TOUCHED, true);
    else
        hasa_push_waiting(world, index);
}

bool hasa_grow_commands(HasaWorld *world, size_t size)
{
    HasaCommands *commands = &world->commands;
    if (commands->head > commands->capacity / 2) {
        memmove(commands->bytes, commands->bytes + commands->head, commands->end - commands->head);
        commands->end -= commands->head;
        commands->head = 0;
    }
    unsigned char *bytes = hasa_grow(world, commands->bytes, &commands->capacity, commands->end + size, 1);
    if (bytes)
        commands->bytes = bytes;
    return bytes != NULL;
}
