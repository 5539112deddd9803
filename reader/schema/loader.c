#include "schema/loader.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_STEPS = 50 * 1000 * 1000, MEGABYTE = 1 << 20 };

static void report_too_large(const Loader *loader, int amount, const char *unit)
{
    hasa_error(loader->diagnostics, loader->current->at,
               "the %s is too large once inheritance is multiplied out: at '%s' it has taken over %d %s",
               loader->is_mod ? "mod" : "schema", loader->current->name, amount, unit);
}

bool hasa_run_within_limits(Loader *loader, void (*work)(void *context), void *context)
{
    Arena *arena = loader->arena;
    bool keeps_limit = arena->limit != 0;
    hasa_arena_allow(arena, MAX_MEMORY);
    bool had_memory = hasa_arena_try(arena, work, context);
    if (!keeps_limit || !had_memory)
        arena->limit = 0; /* a message needs room */
    if (!had_memory && !arena->is_over_limit)
        hasa_arena_fail(arena);
    if (!had_memory)
        report_too_large(loader, MAX_MEMORY / MEGABYTE, "MB");
    return had_memory;
}

bool hasa_spend(Loader *loader, uint64_t steps)
{
    loader->steps += steps;
    if (loader->steps > MAX_STEPS && !loader->exhausted) {
        report_too_large(loader, MAX_STEPS, "steps");
        loader->exhausted = true;
    }
    return !loader->exhausted;
}

const char *hasa_location_key(Loader *loader, Location at, const char *topic, const char *detail)
{
    enum { COST = 100 };
    hasa_spend(loader, COST);
    return hasa_arena_format(loader->arena, "%s:%lu:%lu:%s:%s", at.source ? at.source->path : "",
                             (unsigned long)at.line, (unsigned long)at.column, topic, detail);
}

bool hasa_first_time(Loader *loader, Location at, const char *topic, const char *detail)
{
    if (loader->exhausted || loader->is_quiet || hasa_diagnostics_full(loader->diagnostics))
        return false;
    const char *key = hasa_location_key(loader, at, topic, detail);
    size_t count = loader->reported.count;
    return hasa_name_map_add(loader->arena, &loader->reported, key, count) == count;
}

Symbol *hasa_intern(Loader *loader, SymbolTable *table, Name name)
{
    Symbols *list = table->list;
    size_t position = hasa_name_map_find(&list->by_name, name.text);
    if (position != NAME_NOT_FOUND)
        return table->items[position];
    if (list->count == MAX_NAMES) {
        if (!table->full)
            hasa_error(loader->diagnostics, name.at, "'%s' is one %s name too many: a schema may have %d", name.text,
                       table->noun, MAX_NAMES);
        table->full = loader->model->incomplete = loader->exhausted = true;
        return NULL;
    }
    if (strcmp(name.text, "none") == 0) {
        hasa_error(loader->diagnostics, name.at, "a %s cannot be named 'none', which means no %s", table->noun,
                   table->noun);
        return NULL;
    }
    hasa_name_map_add(loader->arena, &list->by_name, name.text, list->count);
    Symbol *symbol = ARENA_NEW(loader->arena, Symbol);
    *ARENA_PUSH(loader->arena, Symbol *, table->items, list->count) = symbol;
    *symbol = (Symbol){.name = name.text, .at = name.at, .id = (uint16_t)list->count};
    list->items = (const Symbol *const *)table->items;
    return symbol;
}

static int compare_symbols(const void *left, const void *right)
{
    const char *one = (*(Symbol *const *)left)->name, *other = (*(Symbol *const *)right)->name;
    int defaults = (strcmp(one, "default") == 0) - (strcmp(other, "default") == 0);
    return defaults ? defaults : strcmp(one, other);
}

void hasa_number_by_name(Loader *loader, SymbolTable *table)
{
    Symbols *list = table->list;
    if (list->count == 0)
        return;
    qsort((void *)table->items, list->count, sizeof(Symbol *), compare_symbols);
    list->by_name = (NameMap){0};
    for (size_t i = 0; i < list->count; i++) {
        table->items[i]->id = (uint16_t)(i + 1);
        hasa_name_map_add(loader->arena, &list->by_name, table->items[i]->name, i);
    }
}

const Symbol *hasa_resolve_symbol(Loader *loader, const SymbolTable *table, Name name, const Place *place)
{
    const Symbol *symbol = hasa_find_symbol(table->list, name.text);
    if (symbol || loader->model->incomplete)
        return symbol;
    Suggestion suggestion = {.typed = name.text};
    for (size_t i = 0; i < table->list->count && hasa_wants_hints(loader->reader); i++)
        hasa_suggest(&suggestion, table->items[i]->name);
    hasa_fault(loader->reader, name.at, place, "names '%s', but no entity type has such a %s%s", name.text, table->noun,
               hasa_did_you_mean(loader->arena, &suggestion));
    return NULL;
}

Names hasa_join_names(Loader *loader, Names first, Names second)
{
    enum { COST = 8 };
    if (first.count == 0)
        return second;
    if (second.count == 0 || first.items == second.items || !hasa_spend(loader, COST * (first.count + second.count)))
        return first;
    Name *names = ARENA_ARRAY(loader->arena, Name, first.count + second.count);
    size_t count = 0;
    NameMap seen = {0};
    for (size_t i = 0; i < first.count + second.count; i++) {
        Name name = i < first.count ? first.items[i] : second.items[i - first.count];
        if (hasa_name_map_add(loader->arena, &seen, name.text, i) == i)
            names[count++] = name;
    }
    return count == first.count ? first : (Names){names, count};
}
