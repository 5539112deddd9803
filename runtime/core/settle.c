#include "core/settle.h"

#include "core/activation.h"
#include "core/destroy.h"
#include "core/morph.h"
#include "core/slots.h"

enum {
    LONGEST_QUEUE = 32768,
    /* Settling is cut short after this many rounds, plus some for each entity that it started with... */
    BASE_ROUNDS = 10000,
    ROUNDS_PER_ENTITY = 4,
    /* ...or after this many steps, plus some for each entity that there has been. */
    BASE_STEPS = 100000,
    STEPS_PER_ENTITY = 64,
};

size_t hasa_queue_limit(size_t row_count)
{
    return row_count < LONGEST_QUEUE / 2 ? 2 * row_count : LONGEST_QUEUE;
}

bool hasa_grow_queue(HasaWorld *world, size_t row_count)
{
    HasaQueue *queue = &world->queue;
    size_t old = queue->capacity;
    HasaEntity *items = hasa_grow(world, queue->items, &queue->capacity, hasa_queue_limit(row_count), sizeof *items);
    if (!items)
        return false;
    queue->items = items;
    if (queue->capacity > old && queue->head + queue->count > old)
        memcpy(items + old, items, (queue->head + queue->count - old) * sizeof *items);
    return true;
}

void hasa_enqueue(HasaWorld *world, HasaRow row)
{
    if (world->modes & HASA_MODE_PARALLEL) {
        hasa_words(row)[HASA_WORD_TOUCHED] |= hasa_bit(row);
        return;
    }
    if (*hasa_tag(row) & HASA_TAG_QUEUED)
        return;
    *hasa_tag(row) |= HASA_TAG_QUEUED;
    world->head.unsettled = true;
    HasaQueue *queue = &world->queue;
    if (queue->count < queue->limit)
        queue->items[(queue->head + queue->count++) & (queue->capacity - 1)] = hasa_handle(*hasa_tag(row));
    else
        queue->overflowed = true;
}

bool hasa_reserve_command(HasaWorld *world, size_t value_size)
{
    HasaCommands *commands = &world->commands;
    size_t size = sizeof(HasaCommand) + value_size;
    if (commands->capacity - commands->end < size && commands->head > commands->capacity / 2) {
        memmove(commands->bytes, commands->bytes + commands->head, commands->end - commands->head);
        commands->end -= commands->head;
        commands->head = 0;
    }
    unsigned char *bytes = hasa_grow(world, commands->bytes, &commands->capacity, commands->end + size, 1);
    if (bytes)
        commands->bytes = bytes;
    return bytes != NULL;
}

void hasa_add_command(HasaWorld *world, HasaCommand command, const void *value)
{
    HasaCommands *commands = &world->commands;
    memcpy(commands->bytes + commands->end, &command, sizeof command);
    if (command.size)
        memcpy(commands->bytes + commands->end + sizeof command, value, command.size);
    commands->end += sizeof command + command.size;
    commands->count++;
    world->head.unsettled = true;
}

const void *hasa_command_value(const HasaWorld *world)
{
    return world->commands.bytes + world->commands.head + sizeof(HasaCommand);
}

HasaResult hasa_run_command(HasaWorld *world)
{
    HasaCommands *commands = &world->commands;
    HasaCommand command;
    memcpy(&command, commands->bytes + commands->head, sizeof command);
    HasaRow row = hasa_find_living(world, command.entity);
    HasaResult result = HASA_STALE;
    if (command.location)
        result = hasa_finish_morph(world, row, hasa_row_at(world, command.location));
    else if (row.chunk)
        result = hasa_finish_plug(world, row, command.slot, command.component);
    commands->head += sizeof command + command.size;
    if (--commands->count == 0)
        commands->head = commands->end = 0;
    return result;
}

static void settle_entity(HasaWorld *world, HasaRow row)
{
    if (!row.chunk || !(*hasa_tag(row) & HASA_TAG_QUEUED))
        return;
    *hasa_tag(row) &= ~HASA_TAG_QUEUED;
    if (*hasa_tag(row) & HASA_TAG_DOOMED) {
        hasa_bury(world, row);
    } else {
        hasa_words(row)[HASA_WORD_LISTED] |= hasa_bit(row);
        hasa_reconcile(world, row, row.chunk->table->all);
    }
}

static void settle_next_entity(HasaWorld *world)
{
    HasaQueue *queue = &world->queue;
    HasaEntity entity = queue->items[queue->head];
    queue->head = (queue->head + 1) & (queue->capacity - 1);
    queue->count--;
    HasaRow row;
    settle_entity(world, hasa_find_at_home(world, entity, &row) ? row : hasa_search_present(world, entity));
}

/* Gives the number of entities that it found. */
static size_t settle_overflow(HasaWorld *world)
{
    size_t found = 0;
    world->queue.overflowed = false;
    for (size_t i = 0; i < world->chunk_count; i++) {
        for (HasaRow row = {world->chunks[i], 0}; row.number < row.chunk->capacity; row.number++) {
            found += (*hasa_tag(row) & HASA_TAG_QUEUED) != 0;
            settle_entity(world, row);
        }
    }
    return found;
}

/* A round is as many steps as were waiting when it began. */
typedef struct Budget {
    uint64_t steps;
    uint64_t rounds_left;
    size_t left_in_round;
    size_t peak; /* of entities, with the commands that waited at the start */
    size_t commands;
} Budget;

static void spend(HasaWorld *world, Budget *budget)
{
    budget->steps++;
    if (budget->left_in_round-- > 0)
        return;
    budget->left_in_round = world->queue.count + world->commands.count;
    if (world->living + budget->commands > budget->peak)
        budget->peak = world->living + budget->commands;
    if (budget->rounds_left-- == 0 || budget->steps > BASE_STEPS + (uint64_t)STEPS_PER_ENTITY * budget->peak)
        world->modes |= HASA_MODE_FROZEN;
}

/* Once frozen, hooks can only destroy, so what waits comes to an end and every rule still holds. */
HasaResult hasa_settle(HasaWorld *world)
{
    Budget budget = {.commands = world->commands.count, .left_in_round = world->queue.count + world->commands.count};
    budget.peak = world->living + budget.left_in_round;
    budget.rounds_left = BASE_ROUNDS + (uint64_t)ROUNDS_PER_ENTITY * budget.peak;
    world->head.depth++;
    world->head.changes++;
    for (;; spend(world, &budget)) {
        if (world->queue.count) {
            settle_next_entity(world);
        } else if (world->queue.overflowed) {
            size_t found = settle_overflow(world);
            budget.steps += found;
            budget.peak = budget.peak > found ? budget.peak : found;
        } else if (world->commands.count) {
            hasa_run_command(world);
        } else {
            break;
        }
    }
    world->head.depth--;
    world->head.unsettled = false;
    world->modes &= ~(uint32_t)HASA_MODE_FROZEN;
    bool ran_away = world->ran_away;
    world->ran_away = false;
    return ran_away ? HASA_RUNAWAY : HASA_OK;
}
