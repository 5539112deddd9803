/* Chooses the loops that `_all` calls get: one for each component that can take the call outside a slot, and fused
 * ones for the few pairs of components that most often follow each other on an entity type. */
#include "view/loops.h"

/* Bounds on the code that fusing adds, and on the pairs that are counted to choose from. */
enum { MOST_FUSED = 4, MOST_COUNTED = 32 };
/* The most functions that a method may have for the choice among them to be copied into each caller. */
enum { MOST_INLINED = 8 };

/* The latest part that took an interface's calls. */
typedef struct Latest {
    const EntityType *type;
    Implementer implementer;
} Latest;

static void count_pair(Arena *arena, Implementers *list, Implementer first, Implementer second)
{
    for (size_t i = 0; i < list->pair_count; i++) {
        if (list->pairs[i].first.component == first.component && list->pairs[i].second.component == second.component) {
            list->pairs[i].uses++;
            return;
        }
    }
    if (list->pair_count < MOST_COUNTED)
        *ARENA_PUSH(arena, Neighbours, list->pairs, list->pair_count) = (Neighbours){first, second, 1};
}

static void count_pairs(const View *view, Implementers *lists, Latest *latest, const EntityType *type)
{
    for (const Part *part = type->parts; part && part < type->parts + type->part_count; part++) {
        bool is_slot = hasa_part_is_slot(part);
        for (size_t i = 0; !is_slot && i < part->component->implementation_count; i++) {
            Implementer implementer = {part->component, &part->component->implementations[i]};
            uint16_t id = implementer.implementation->interface->id;
            if (latest[id].type == type)
                count_pair(view->arena, &lists[id], latest[id].implementer, implementer);
            latest[id] = (Latest){type, implementer};
        }
    }
}

static void keep_commonest_pairs(Implementers *list)
{
    for (size_t i = 1; i < list->pair_count; i++) {
        Neighbours pair = list->pairs[i];
        size_t place = i;
        for (; place > 0 && list->pairs[place - 1].uses < pair.uses; place--)
            list->pairs[place] = list->pairs[place - 1];
        list->pairs[place] = pair;
    }
    if (list->pair_count > MOST_FUSED)
        list->pair_count = MOST_FUSED;
}

/* What slots are declared to accept, by id. */
typedef struct Accepted {
    bool *components;
    bool *interfaces;
} Accepted;

static Accepted find_accepted(const View *view)
{
    const Model *model = view->model;
    Accepted accepted = {ARENA_ARRAY(view->arena, bool, model->component_count + 1),
                         ARENA_ARRAY(view->arena, bool, model->interface_count + 1)};
    for (size_t i = 0; i < model->entity_type_count; i++) {
        for (size_t j = 0; j < model->entity_types[i]->part_count; j++) {
            const Part *part = &model->entity_types[i]->parts[j];
            if (part->slot_component)
                accepted.components[part->slot_component->id] = true;
            if (part->slot_interface)
                accepted.interfaces[part->slot_interface->id] = true;
        }
    }
    return accepted;
}

static bool fits_a_slot(Accepted accepted, const Component *component)
{
    for (size_t i = 0; i < component->implementation_count; i++)
        if (accepted.interfaces[component->implementations[i].interface->id])
            return true;
    for (; component; component = component->parent)
        if (accepted.components[component->id])
            return true;
    return false;
}

const Implementers *hasa_view_implementers(const View *view)
{
    const Model *model = view->model;
    Implementers *lists = ARENA_ARRAY(view->arena, Implementers, model->interface_count + 1);
    Accepted accepted = find_accepted(view);
    for (size_t i = 0; i < model->component_count; i++) {
        const Component *component = model->components[i];
        bool in_slots = fits_a_slot(accepted, component);
        for (size_t j = 0; j < component->implementation_count; j++) {
            Implementers *list = &lists[component->implementations[j].interface->id];
            *ARENA_PUSH(view->arena, Implementer, list->items, list->count) =
                (Implementer){component, &component->implementations[j]};
            list->in_slots |= in_slots;
        }
    }
    Latest *latest = ARENA_ARRAY(view->arena, Latest, model->interface_count + 1);
    for (size_t i = 0; i < model->entity_type_count; i++)
        count_pairs(view, lists, latest, model->entity_types[i]);
    for (size_t id = 1; id <= model->interface_count; id++)
        keep_commonest_pairs(&lists[id]);
    return lists;
}

static const Component *provider_of(Implementer implementer, const Method *method)
{
    return implementer.implementation->providers[method - method->interface->methods];
}

static const char *step_name(const View *view, Implementer implementer, const Method *method)
{
    return hasa_view_private_name(view, "step",
                                  hasa_view_user_function(view, provider_of(implementer, method), method));
}

static bool takes_array(const Method *method)
{
    for (size_t i = 0; i < method->arguments.count; i++)
        if (hasa_c_is_array(method->arguments.items[i].type))
            return true;
    return false;
}

/* The user's own function, unless the vtable's entry has an array to copy first. */
static const char *function_to_call(const View *view, const Component *provider, const Method *method, bool copies)
{
    if (copies)
        return hasa_view_entry_name(view, provider, method);
    return hasa_view_join(view, view->spelling->function_prefix, hasa_view_user_function(view, provider, method));
}

static const char *size_text(const View *view, const Component *component)
{
    return component->is_tag ? "0"
                             : hasa_arena_format(view->arena, "sizeof(%s)", view->components[component->id].c_type);
}

static void add_pair(const View *view, Data *pairs, const Neighbours *pair, const Method *method)
{
    Data *item = hasa_data_push_object(pairs);
    const char *name = hasa_arena_format(view->arena, "%zu_%s", hasa_data_count(pairs),
                                         hasa_view_user_function(view, pair->first.component, method));
    hasa_data_set_string(item, "loop", hasa_view_private_name(view, "pair", name));
    hasa_data_set_string(item, "first_id", view->components[pair->first.component->id].id);
    hasa_data_set_string(item, "first_size", size_text(view, pair->first.component));
    hasa_data_set_string(item, "first_step", step_name(view, pair->first, method));
    hasa_data_set_string(item, "second_id", view->components[pair->second.component->id].id);
    hasa_data_set_string(item, "second_size", size_text(view, pair->second.component));
    hasa_data_set_string(item, "second_step", step_name(view, pair->second, method));
}

typedef struct Provider {
    Data *data;
    Data *ids;
    bool has_step;
} Provider;

void hasa_view_set_loops(const View *view, Data *object, const Method *method, const Implementers *implementers)
{
    Data *list = hasa_data_set_list(object, "providers"), *steps = hasa_data_set_list(object, "steps");
    Data *loops = hasa_data_set_list(object, "loops"), *pairs = hasa_data_set_list(object, "pairs");
    bool has_passes = !method->returns && !method->birth_order, copies = takes_array(method);
    Provider *providers = ARENA_ARRAY(view->arena, Provider, implementers->count);
    NameMap positions = {0};
    for (size_t i = 0; i < implementers->count; i++) {
        Implementer implementer = implementers->items[i];
        const ComponentNames *names = &view->components[implementer.component->id];
        const char *step = step_name(view, implementer, method);
        Provider *provider = &providers[hasa_name_map_add(view->arena, &positions, step, positions.count)];
        if (!provider->data) {
            provider->data = hasa_data_push_object(list);
            provider->ids = hasa_data_set_list(provider->data, "ids");
            hasa_data_set_string(provider->data, "function",
                                 function_to_call(view, provider_of(implementer, method), method, copies));
            hasa_data_set_string(provider->data, "step", step);
        }
        hasa_data_push_string(provider->ids, names->id);
        if (!has_passes || !names->is_fixed_part)
            continue;
        if (!provider->has_step)
            hasa_data_push(steps, provider->data);
        provider->has_step = true;
        Data *loop = hasa_data_push_object(loops);
        hasa_data_set_string(
            loop, "loop",
            hasa_view_private_name(view, "loop", hasa_view_user_function(view, implementer.component, method)));
        hasa_data_set_string(loop, "id", names->id);
        hasa_data_set_string(loop, "size", size_text(view, implementer.component));
        hasa_data_set_string(loop, "step", step);
    }
    for (size_t i = 0; has_passes && i < implementers->pair_count; i++)
        add_pair(view, pairs, &implementers->pairs[i], method);
    hasa_data_set_bool(object, "is_small", positions.count <= MOST_INLINED);
    hasa_data_set_string(object, "packed_copy", method->arguments.count ? "&arguments" : "NULL");
    hasa_data_set_bool(object, "has_relay", implementers->in_slots || method->birth_order);
    hasa_data_set_bool(object, "by_birth", method->birth_order);
}
