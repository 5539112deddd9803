/* Works out which interfaces a component implements, and whose function runs for each method. */
#include "schema/loader.h"

enum { COST = 8 };

/* A method of the component at hand. */
typedef struct Offered {
    const Method *method;
    const Component **provider;
} Offered;

typedef struct MethodTable {
    Loader *loader;
    Component *component;
    Place place;
    Implementation *implementations;
    Offered *methods;
    size_t count;
    NameMap by_name;
} MethodTable;

/* `inherited` are the providers of a parent's implementation, or NULL for a new one that is named at `at`. */
static void add_implementation(MethodTable *table, const Interface *interface, const Component *const *inherited,
                               Location at)
{
    Loader *loader = table->loader;
    if (!hasa_spend(loader, COST * (interface->method_count + 1)))
        return;
    const Component **providers = ARENA_ARRAY(loader->arena, const Component *, interface->method_count);
    table->implementations[table->component->implementation_count++] = (Implementation){interface, providers};
    table->component->incomplete |= interface->incomplete;
    for (size_t i = 0; i < interface->method_count; i++) {
        const Method *method = &interface->methods[i];
        providers[i] = inherited ? inherited[i] : table->component;
        size_t position = hasa_name_map_add(loader->arena, &table->by_name, method->header.name, table->count);
        if (position == table->count) {
            *ARENA_PUSH(loader->arena, Offered, table->methods, table->count) = (Offered){method, &providers[i]};
        } else if (!inherited) {
            const Method *other = table->methods[position].method;
            hasa_fault(loader->reader, at, &table->place,
                       "would have one function for the method '%s' of both %s and %s", method->header.name,
                       other->interface->header.name, interface->header.name);
            hasa_note(loader->diagnostics, other->header.at, "one is defined here");
            hasa_note(loader->diagnostics, method->header.at, "and the other here");
        }
    }
}

/* Listing a parent's interface again changes nothing, which its writer may not expect if nothing is overridden. */
static void check_listed_again(const MethodTable *table, Name name, const Interface *interface, Names replaced)
{
    Loader *loader = table->loader;
    if (interface->method_count == 0 || !hasa_spend(loader, COST * replaced.count))
        return;
    for (size_t i = 0; i < replaced.count; i++) {
        size_t position = hasa_name_map_find(&table->by_name, replaced.items[i].text);
        if (position == NAME_NOT_FOUND || table->methods[position].method->interface == interface)
            return;
    }
    hasa_warning(loader->diagnostics, name.at,
                 "%s already implements '%s' through %s, whose functions run; list the methods that it replaces under "
                 "'overrides'",
                 table->component->header.name, name.text, table->component->parent->header.name);
}

static void implement(MethodTable *table, Name name, Names replaced)
{
    Loader *loader = table->loader;
    const Component *parent = table->component->parent;
    const Definition *definition =
        hasa_resolve(loader, name, KIND(DEFINITION_INTERFACE), KEY_OF("implements", &table->place));
    const Interface *interface = definition ? &loader->interfaces[definition->position] : NULL;
    if (!interface)
        table->component->incomplete = true;
    else if (parent && hasa_spend(loader, parent->implementation_count) && hasa_implements(parent, interface))
        check_listed_again(table, name, interface, replaced);
    else
        add_implementation(table, interface, NULL, name.at);
}

static const char *override_hint(const MethodTable *table, Name name, const Choices *choices)
{
    if (hasa_name_map_find(&table->by_name, name.text) != NAME_NOT_FOUND)
        return "; it implements that interface itself, and so has its own function already";
    if (hasa_find_hook(name.text) < HOOK_COUNT)
        return "; list a hook under 'hooks', and it runs as well as the parent's";
    return hasa_did_you_mean(table->loader->arena, &choices->suggestion);
}

static void override(MethodTable *table, Name name)
{
    Loader *loader = table->loader;
    const Component *component = table->component;
    size_t position = hasa_name_map_find(&table->by_name, name.text);
    if (position != NAME_NOT_FOUND && *table->methods[position].provider != component) {
        *table->methods[position].provider = component;
        return;
    }
    if (component->incomplete || loader->exhausted)
        return;
    Choices choices = {.suggestion.typed = name.text};
    for (size_t i = 0; i < table->count && hasa_wants_hints(loader->reader); i++)
        if (*table->methods[i].provider != component)
            hasa_offer(&choices, table->methods[i].method->header.name);
    hasa_fault(loader->reader, name.at, &table->place, "inherits no method '%s' to override%s", name.text,
               override_hint(table, name, &choices));
    if (component->parent)
        hasa_note_choices(loader->reader, component->parent->header.at, component->parent->header.name, "method",
                          &choices);
}

static void check_hook(const MethodTable *table, Name hook)
{
    size_t position = hasa_name_map_find(&table->by_name, hook.text);
    if (position == NAME_NOT_FOUND)
        return;
    const Method *method = table->methods[position].method;
    hasa_fault(table->loader->reader, hook.at, &table->place,
               "would have one function for the hook '%s' and the method of %s", hook.text,
               method->interface->header.name);
    hasa_note(table->loader->diagnostics, method->header.at, "the method is defined here");
}

void hasa_implement(Loader *loader, Component *component, const Node *implements, const Node *overrides, Names hooks)
{
    MethodTable table = {.loader = loader, .component = component, .place = {.name = component->header.name}};
    Names interfaces =
        hasa_read_names(loader->reader, implements, KEY_OF("implements", &table.place), &component->incomplete);
    Names replaced = hasa_read_names(loader->reader, overrides, KEY_OF("overrides", &table.place), NULL);
    const Component *parent = component->parent;
    size_t inherited = parent ? parent->implementation_count : 0;
    if (parent && interfaces.count + replaced.count + hooks.count == 0) {
        component->implementations = parent->implementations;
        component->implementation_count = inherited;
        return;
    }
    table.implementations = ARENA_ARRAY(loader->arena, Implementation, inherited + interfaces.count);
    component->implementations = table.implementations;
    for (size_t i = 0; i < inherited; i++)
        add_implementation(&table, parent->implementations[i].interface, parent->implementations[i].providers,
                           component->header.at);
    for (size_t i = 0; i < interfaces.count; i++)
        implement(&table, interfaces.items[i], replaced);
    for (size_t i = 0; i < replaced.count; i++)
        override(&table, replaced.items[i]);
    for (size_t i = 0; i < hooks.count; i++)
        check_hook(&table, hooks.items[i]);
}

/* Adds the interface to the families of a component and its ancestors. Ids must come in ascending order. */
static void add_to_families(Loader *loader, uint16_t **families, const Component *member, uint16_t id)
{
    for (; member; member = member->parent) {
        size_t position = (size_t)(member - loader->components);
        Component *component = &loader->components[position];
        size_t count = component->family_interface_count;
        if (count > 0 && families[position][count - 1] == id)
            return;
        *ARENA_PUSH(loader->arena, uint16_t, families[position], component->family_interface_count) = id;
        component->family_interfaces = families[position];
    }
}

void hasa_index_implementers(Loader *loader)
{
    const Model *model = loader->model;
    const Component ***lists = ARENA_ARRAY(loader->arena, const Component **, model->interface_count);
    for (size_t c = 0; c < model->component_count; c++) {
        const Component *component = model->components[c];
        loader->current = &component->header;
        if (!hasa_spend(loader, COST * component->implementation_count))
            return;
        for (size_t i = 0; i < component->implementation_count; i++) {
            size_t position = (size_t)component->implementations[i].interface->id - 1;
            Interface *interface = &loader->interfaces[position];
            *ARENA_PUSH(loader->arena, const Component *, lists[position], interface->implementer_count) = component;
            interface->implementers = lists[position];
        }
    }
    uint16_t **families = ARENA_ARRAY(loader->arena, uint16_t *, model->component_count);
    for (size_t i = 0; i < model->interface_count; i++)
        for (size_t c = 0; c < model->interfaces[i]->implementer_count; c++)
            add_to_families(loader, families, model->interfaces[i]->implementers[c], model->interfaces[i]->id);
}
