/* Says what keeps a part from being active. */
#include "core/activation.h"

#include <stdarg.h>
#include <stdio.h>

typedef struct Sentence {
    char *buffer;
    size_t size;
    size_t length;
    size_t reason_count;
} Sentence;

static void say(Sentence *sentence, const char *format, ...) HASA_PRINTF(2, 3);

static void say(Sentence *sentence, const char *format, ...)
{
    size_t room = sentence->length < sentence->size ? sentence->size - sentence->length : 0;
    va_list arguments;
    va_start(arguments, format);
    sentence->length += (size_t)vsnprintf(room ? sentence->buffer + sentence->length : NULL, room, format, arguments);
    va_end(arguments);
}

static void begin_reason(Sentence *sentence, const char *words)
{
    say(sentence, "%s%s", sentence->reason_count++ ? ", and " : "", words);
}

/* Lists those of a type's states or conditions that are in `mask`, as in 'a', 'b' or 'c'. */
static void say_names(Sentence *sentence, HasaNames names, const uint16_t *numbers, uint64_t mask,
                      const char *last_joint)
{
    for (const char *joint = ""; mask; mask &= mask - 1) {
        say(sentence, "%s'%s'", joint, names.items[numbers[hasa_lowest_bit(mask)]]);
        uint64_t rest = mask & (mask - 1);
        joint = rest & (rest - 1) ? ", " : last_joint;
    }
}

static void explain_conditions(Sentence *sentence, const HasaWorld *world, const HasaTypeInfo *type,
                               const HasaPartInfo *part, uint64_t held)
{
    HasaNames names = world->head.schema->conditions;
    if (part->when & ~held) {
        begin_reason(sentence, "it needs ");
        say_names(sentence, names, type->conditions, part->when & ~held, " and ");
        say(sentence, " to hold");
    }
    if (part->when_any && !(part->when_any & held)) {
        begin_reason(sentence, "it needs ");
        say_names(sentence, names, type->conditions, part->when_any, " or ");
        say(sentence, " to hold");
    }
    if (part->unless & held) {
        begin_reason(sentence, "it is ruled out by ");
        say_names(sentence, names, type->conditions, part->unless & held, " and ");
    }
}

static void explain_part(Sentence *sentence, const HasaWorld *world, HasaRow row, size_t position)
{
    const HasaTypeInfo *type = row.chunk->table->info;
    const HasaPartInfo *part = &type->parts[position];
    HasaSituation now = hasa_situation(world, row);
    if (!hasa_component_of(row, position))
        begin_reason(sentence, "the slot is empty");
    if (hasa_is_disabled(row, position))
        begin_reason(sentence, "it is disabled");
    if (part->inactive_in >> now.state & 1) {
        begin_reason(sentence, "it is active only in ");
        uint64_t states = UINT64_MAX >> (64 - type->state_count);
        say_names(sentence, world->head.schema->states, type->states, states & ~part->inactive_in, " or ");
        say(sentence, " but the state is '%s'", hasa_state_name(world, type->states[now.state]));
    }
    explain_conditions(sentence, world, type, part, now.conditions);
    if (!sentence->reason_count)
        begin_reason(sentence, "it waits for the entity to settle");
}

size_t hasa_why_inactive(const HasaWorld *world, HasaEntity entity, HasaPart part, char *buffer, size_t size)
{
    Sentence sentence = {.size = size};
    sentence.buffer = buffer;
    HasaRow row = hasa_find_living(world, entity);
    uint32_t position = row.chunk ? hasa_part_position(row.chunk->table, part) : HASA_NOT_FOUND;
    if (!row.chunk)
        say(&sentence, "the handle is %s", hasa_is_null(entity) ? "null" : "stale");
    else if (position == HASA_NOT_FOUND && hasa_part_name(world, part))
        say(&sentence, "%s has no part '%s'", row.chunk->table->info->name, hasa_part_name(world, part));
    else if (position == HASA_NOT_FOUND)
        say(&sentence, "no part has the number %u", (unsigned)part);
    else if (!hasa_row_has(row, HASA_WORD_ACTIVE + position))
        explain_part(&sentence, world, row, position);
    else if (size)
        buffer[0] = '\0';
    return sentence.length;
}
