#include "schema/loader.h"

#include <string.h>

enum { FREE_STEPS = 100 * 1000 * 1000, MEGABYTE = 1 << 20, FREE_MEMORY = 512 * MEGABYTE };

void hasa_set_budget(Loader *loader, size_t tree_size)
{
    loader->step_limit = FREE_STEPS + (uint64_t)tree_size;
    loader->memory_limit = (uint64_t)loader->arena->total + FREE_MEMORY + (uint64_t)tree_size;
}

bool hasa_spend(Loader *loader, uint64_t steps)
{
    loader->steps += steps;
    if (loader->exhausted)
        return false;
    bool slow = loader->steps > loader->step_limit;
    if (!slow && loader->arena->total <= loader->memory_limit)
        return true;
    hasa_error(loader->diagnostics, loader->current->at,
               "the schema is too large once inheritance is multiplied out: at '%s' it has taken over %d %s",
               loader->current->name, slow ? FREE_STEPS : FREE_MEMORY / MEGABYTE, slow ? "steps" : "MB");
    loader->exhausted = true;
    return false;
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
