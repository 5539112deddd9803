/* Reads what one entity type itself says about a part, a child, its states or its values, as settings. */
#include "schema/draft.h"

/* Settings that a statement makes besides one per key: its presence, a reset, a drop, props and `when: {any}`. */
enum { IMPLIED_SETTINGS = 5 };

typedef struct Edit {
    Loader *loader;
    Draft *draft;
    Member *member;
    const Place *place;
} Edit;

static void add(const Edit *edit, Setting setting)
{
    setting.setter = edit->draft;
    hasa_add_setting(edit->loader, edit->member, setting);
}

static void set_bool(const Edit *edit, SettingKind kind, const Node *node, const char *key)
{
    if (node)
        add(edit, (Setting){.kind = kind,
                            .at = node->at,
                            .flag = hasa_read_bool(edit->loader->reader, node, KEY_OF(key, edit->place), true)});
}

static void set_names(const Edit *edit, Setting setting, const Node *node, const Place *place)
{
    if (!node)
        return;
    bool failed = hasa_is_nothing(node);
    if (failed)
        hasa_wrong_shape(edit->loader->reader, node, place, "a name or a list, such as []");
    failed |= hasa_refuse_append(edit->loader->reader, node, place, "it is replaced whole, so write all of its names");
    setting.at = setting.at.source ? setting.at : node->at;
    setting.names = failed ? (Names){0} : hasa_read_names(edit->loader->reader, node, place, &failed);
    edit->member->broken |= failed;
    add(edit, setting);
}

/* A setting of one name, or with `none` of no name. */
static void set_name(const Edit *edit, Setting setting, const Node *node, const Place *place)
{
    if (!node)
        return;
    Name *name = ARENA_NEW(edit->loader->arena, Name);
    *name = (Name){hasa_read_name(edit->loader->reader, node, place), node->at};
    edit->member->broken |= !name->text;
    bool is_none = setting.kind != SETTING_INITIAL && hasa_is_word(node, "none");
    setting.at = setting.at.source ? setting.at : node->at;
    setting.names = (Names){name, name->text && !is_none ? 1 : 0};
    add(edit, setting);
}

static void set_header(const Edit *edit, const HeaderNodes *nodes)
{
    if (!nodes->doc && !nodes->was)
        return;
    Header header = {0};
    hasa_read_header(edit->loader->reader, nodes, edit->place, &header);
    if (nodes->doc)
        add(edit, (Setting){.kind = SETTING_DOC, .key = header.doc});
    if (nodes->was)
        add(edit, (Setting){.kind = SETTING_WAS, .names = header.was});
}

/* Whether the member inherits a type, and `type` extends none that it inherits. */
static bool starts_afresh(const Edit *edit, const Definition *type)
{
    bool had_type = false;
    for (size_t i = 0; i < edit->member->count; i++) {
        const Setting *old = edit->member->settings[i];
        if (old->kind != SETTING_TYPE || !old->definition)
            continue;
        if (type && hasa_definition_is(edit->loader, type, old->definition))
            return false;
        had_type = true;
    }
    return had_type;
}

static void forget_what_does_not_apply(const Edit *edit, const Definition *type)
{
    Member *member = edit->member;
    size_t kept = 0;
    for (size_t i = 0; i < member->count; i++) {
        const Setting *setting = member->settings[i];
        if (!hasa_depends_on_type(setting) || hasa_setting_applies(edit->loader, setting, type))
            member->settings[kept++] = setting;
    }
    member->count = kept;
}

static void set_type(const Edit *edit, const Node *node, DefinitionKind kind)
{
    Member *member = edit->member;
    bool is_none = kind == DEFINITION_COMPONENT && hasa_is_word(node, "none");
    const Definition *type = is_none ? NULL : hasa_resolve_node(edit->loader, node, KIND(kind), edit->place);
    bool unchanged = type && type == hasa_type_of(member) && !member->disputed;
    member->broken |= !type && !is_none;
    if (starts_afresh(edit, type))
        add(edit, (Setting){.kind = SETTING_DROP});
    forget_what_does_not_apply(edit, type);
    add(edit, (Setting){.kind = SETTING_TYPE, .at = node->at, .definition = type});
    if (!unchanged)
        hasa_merge_values(edit->loader, member);
}

static void set_values(const Edit *edit, const Node *node, const Header *owner, const Place *place)
{
    Member *member = edit->member;
    if (node->kind == NODE_LIST) {
        hasa_wrong_shape(edit->loader->reader, node, place, "a map from fields to values");
        return;
    }
    const Value *before = member->values;
    member->values =
        hasa_read_record(&edit->loader->values, node, owner, hasa_fields_of(edit->loader, member), before, place);
    add(edit,
        (Setting){
            .kind = SETTING_VALUES, .definition = hasa_type_of(member), .before = before, .after = member->values});
}

static void set_part_values(const Edit *edit, const Node *node, const Component *component)
{
    Member *member = edit->member;
    Setting values = {.kind = SETTING_VALUES, .definition = hasa_type_of(member), .before = member->values};
    Setting props = {.kind = SETTING_VALUES, .flag = true, .definition = values.definition, .before = member->props};
    hasa_read_set(&edit->loader->values, node, component, &member->values, &member->props, edit->place);
    values.after = member->values;
    props.after = member->props;
    add(edit, values);
    if (props.after != props.before)
        add(edit, props);
}

static Edit begin(Loader *loader, Draft *draft, const Member *inherited, const Pair *pair, size_t extra,
                  const Place *place)
{
    size_t keys = pair->value->kind == NODE_MAP ? pair->value->count : 1;
    Edit edit = {loader, draft, hasa_edit_member(loader, inherited, IMPLIED_SETTINGS + keys + extra), place};
    if (inherited->absent)
        add(&edit, (Setting){.kind = SETTING_RESET});
    edit.member->absent = false;
    add(&edit, (Setting){.kind = SETTING_PRESENCE, .at = pair->key->at, .flag = true});
    return edit;
}

/* Reports a part or child with no type, which is most often a misspelling of an inherited one. `reason` ends the
 * message otherwise. */
static void report_no_type(const Edit *edit, const Node *key, bool is_part, const char *reason)
{
    Suggestion suggestion = {.typed = key->text};
    for (size_t p = 0; p < edit->draft->type.parent_count && hasa_wants_hints(edit->loader->reader); p++) {
        Members members = is_part ? edit->draft->parents[p]->parts : edit->draft->parents[p]->children;
        for (size_t i = 0; i < members.count; i++)
            if (!members.items[i]->absent && members.items[i]->symbol != edit->member->symbol)
                hasa_suggest(&suggestion, members.items[i]->symbol->name);
    }
    if (!edit->member->broken && !edit->draft->broken)
        hasa_fault(edit->loader->reader, key->at, edit->place, "needs a 'type'%s%s", is_part ? " or a 'slot'" : "",
                   suggestion.best ? hasa_did_you_mean(edit->loader->arena, &suggestion) : reason);
    edit->member->broken = true;
}

/* Whether ancestors leave the member's type open, in which case nothing can be read against it. */
static bool type_is_disputed(const Edit *edit)
{
    const Member *member = edit->member;
    const Definition *type = hasa_type_of(member);
    for (size_t i = 0; member->disputed && i < member->count; i++)
        if (member->settings[i]->kind == SETTING_TYPE && member->settings[i]->definition != type)
            return true;
    return false;
}

/* An abstract type may leave a dispute to its heirs, but then cannot say what depends on the answer. */
static bool has_known_type(const Edit *edit, const Node *node, const char *key)
{
    if (!type_is_disputed(edit))
        return hasa_type_of(edit->member) || !edit->member->broken;
    if (edit->draft->type.abstract && edit->draft->has_heirs && !edit->member->broken) {
        hasa_fault(edit->loader->reader, node->at, edit->place,
                   "needs a 'type' for its '%s': its ancestors disagree on it", key);
        edit->member->broken = true;
    }
    return false;
}

typedef struct PartNodes {
    const Node *type, *slot, *active_in, *inactive_in, *when, *unless, *enabled, *set, *link, *before, *keep;
    HeaderNodes header;
} PartNodes;

static void set_slot(const Edit *edit, const Node *node)
{
    const Definition *slot = hasa_resolve_node(
        edit->loader, node, KIND(DEFINITION_INTERFACE) | KIND(DEFINITION_COMPONENT), KEY_OF("slot", edit->place));
    edit->member->broken |= !slot;
    add(edit, (Setting){.kind = SETTING_SLOT, .at = node->at, .definition = slot});
}

/* A list of conditions, or a map of `all` and `any`. Either form replaces both. */
static void set_when(const Edit *edit, const Node *node)
{
    const Place *place = KEY_OF("when", edit->place);
    if (!node)
        return;
    const Node *all = node, *any = NULL;
    if (node->kind == NODE_MAP && !hasa_node_find(node, "append")) {
        const Key keys[] = {{"any", &any}, {"all", &all}};
        all = NULL;
        edit->member->broken |= !hasa_read_keys(edit->loader->reader, node, place, keys, COUNT_OF(keys));
    }
    if (any && any->kind == NODE_LIST && any->count == 0)
        hasa_fault(edit->loader->reader, any->at, KEY_OF("any", place), "lists no condition, so it could never hold");
    const Node no_names = {.at = node->at, .kind = NODE_LIST};
    set_names(edit, (Setting){.kind = SETTING_WHEN}, all ? all : &no_names, place);
    set_names(edit, (Setting){.kind = SETTING_WHEN_ANY}, any ? any : &no_names, KEY_OF("any", place));
}

static void set_activity(const Edit *edit, const PartNodes *nodes)
{
    const Place *place = edit->place;
    if (nodes->active_in && nodes->inactive_in) {
        hasa_fault(edit->loader->reader, nodes->inactive_in->at, place,
                   "cannot have both 'active_in' and 'inactive_in'");
        edit->member->broken = true;
    }
    set_names(edit, (Setting){.kind = SETTING_MASK, .flag = true}, nodes->inactive_in, KEY_OF("inactive_in", place));
    set_names(edit, (Setting){.kind = SETTING_MASK}, nodes->active_in, KEY_OF("active_in", place));
    set_when(edit, nodes->when);
    set_names(edit, (Setting){.kind = SETTING_UNLESS}, nodes->unless, KEY_OF("unless", place));
    set_bool(edit, SETTING_ENABLED, nodes->enabled, "enabled");
}

static void set_wires(const Edit *edit, const Node *node, const Part *shape)
{
    Loader *loader = edit->loader;
    Pairs pairs = hasa_read_pairs(loader->reader, node, KEY_OF("link", edit->place));
    edit->member->broken |= pairs.failed;
    for (size_t i = 0; i < pairs.count && hasa_spend(loader, edit->member->count); i++) {
        const Node *key = pairs.items[i].key;
        size_t errors = loader->diagnostics->error_count;
        if (hasa_read_name(loader->reader, key, &(Place){"a link", NULL, edit->place}))
            hasa_check_link_name(loader, shape, (Name){key->text, key->at}, edit->place);
        if (loader->diagnostics->error_count > errors)
            edit->member->broken = true;
        else
            set_name(
                edit,
                (Setting){
                    .kind = SETTING_WIRE, .at = key->at, .key = key->text, .definition = hasa_type_of(edit->member)},
                pairs.items[i].value, &(Place){"link", key->text, edit->place});
    }
}

static void set_contents(const Edit *edit, const PartNodes *nodes)
{
    Part shape = {0};
    if (nodes->slot || nodes->type || nodes->set || nodes->link)
        hasa_shape_part(edit->loader, edit->draft, edit->member, &shape);
    if (nodes->set && has_known_type(edit, nodes->set, "set")) {
        if (shape.component)
            set_part_values(edit, nodes->set, shape.component);
        else if (!edit->draft->broken)
            hasa_fault(edit->loader->reader, nodes->set->at, edit->place,
                       "is a slot that starts empty, so 'set' has nothing to change; give it a 'type'");
    }
    if (nodes->link && has_known_type(edit, nodes->link, "link"))
        set_wires(edit, nodes->link, &shape);
}

/* `name: Type` is short for `name: {type: Type}`, and `type` is the first of the keys. */
static bool read_statement(Loader *loader, const Node *node, const Place *place, const Key *keys, size_t count)
{
    if (node->kind != NODE_SCALAR || hasa_is_nothing(node))
        return hasa_read_keys(loader->reader, node, place, keys, count);
    *keys[0].value = node;
    return true;
}

const Member *hasa_read_part(Loader *loader, Draft *draft, const Member *inherited, const Pair *pair)
{
    const Place place = {"part", pair->key->text, &draft->place};
    PartNodes nodes = {0};
    const Key keys[] = {{"type", &nodes.type},           {"set", &nodes.set},
                        {"active_in", &nodes.active_in}, {"inactive_in", &nodes.inactive_in},
                        {"when", &nodes.when},           {"unless", &nodes.unless},
                        {"slot", &nodes.slot},           {"link", &nodes.link},
                        {"enabled", &nodes.enabled},     {"before", &nodes.before},
                        {"keep", &nodes.keep},           {"doc", &nodes.header.doc},
                        {"was", &nodes.header.was}};
    bool known = read_statement(loader, pair->value, &place, keys, COUNT_OF(keys));
    Edit edit = begin(loader, draft, inherited, pair,
                      nodes.link && nodes.link->kind == NODE_MAP ? nodes.link->count : 0, &place);
    if (nodes.slot)
        set_slot(&edit, nodes.slot);
    if (nodes.type)
        set_type(&edit, nodes.type, DEFINITION_COMPONENT);
    if (!hasa_type_of(edit.member) && !hasa_setting_of(edit.member, SETTING_SLOT)) {
        edit.member->broken |= !known;
        bool left_to_heirs = draft->type.abstract && draft->has_heirs;
        if (!left_to_heirs || nodes.set || nodes.link)
            report_no_type(&edit, pair->key, true, left_to_heirs ? ", against which to check its 'set' or 'link'" : "");
    }
    set_contents(&edit, &nodes);
    set_activity(&edit, &nodes);
    set_bool(&edit, SETTING_KEEP, nodes.keep, "keep");
    set_name(&edit, (Setting){.kind = SETTING_BEFORE}, nodes.before, KEY_OF("before", &place));
    set_header(&edit, &nodes.header);
    return hasa_end_edit(loader, edit.member);
}

const Member *hasa_read_child(Loader *loader, Draft *draft, const Member *inherited, const Pair *pair)
{
    const Place place = {"child", pair->key->text, &draft->place};
    const Node *type = NULL;
    const Node *common = NULL;
    const Node *state = NULL;
    Setting contents = {.kind = SETTING_CONTENTS, .at = pair->key->at};
    HeaderNodes header = {0};
    const Key keys[] = {{"type", &type},
                        {"common", &common},
                        {"state", &state},
                        {"parts", &contents.parts},
                        {"children", &contents.children},
                        {"doc", &header.doc},
                        {"was", &header.was}};
    bool known = read_statement(loader, pair->value, &place, keys, COUNT_OF(keys));
    Edit edit = begin(loader, draft, inherited, pair, 0, &place);
    if (type)
        set_type(&edit, type, DEFINITION_ENTITY_TYPE);
    const Definition *definition = hasa_type_of(edit.member);
    if (!definition) {
        edit.member->broken |= !known;
        report_no_type(&edit, pair->key, false, "");
    } else if (type && loader->drafts[definition->position].type.abstract) {
        hasa_fault(loader->reader, type->at, &place, "is '%s', which is abstract and so has no factory", type->text);
        hasa_note(loader->diagnostics, definition->header->at, "%s is defined here", type->text);
        edit.member->broken = true;
    }
    if (common && has_known_type(&edit, common, "common"))
        set_values(&edit, common, &loader->model->common.header, KEY_OF("common", &place));
    if (state && has_known_type(&edit, state, "state"))
        set_name(&edit, (Setting){.kind = SETTING_INITIAL, .definition = definition}, state, KEY_OF("state", &place));
    contents.definition = definition;
    const Node *inner = contents.parts ? contents.parts : contents.children;
    if (inner && has_known_type(&edit, inner, contents.parts ? "parts" : "children"))
        add(&edit, contents);
    set_header(&edit, &header);
    return hasa_end_edit(loader, edit.member);
}

const Member *hasa_read_machine(Loader *loader, Draft *draft, const Member *inherited)
{
    const DraftNodes *nodes = &draft->nodes;
    if (!nodes->initial && !nodes->transitions)
        return inherited;
    const Place *place = KEY_OF("transitions", &draft->place);
    Pairs pairs = hasa_read_pairs(loader->reader, nodes->transitions, place);
    Edit edit = {loader, draft, hasa_edit_member(loader, inherited, pairs.count + 2), &draft->place};
    edit.member->broken |= pairs.failed;
    set_name(&edit, (Setting){.kind = SETTING_INITIAL}, nodes->initial, KEY_OF("initial", &draft->place));
    if (nodes->transitions)
        add(&edit, (Setting){.kind = SETTING_TRANSITION, .key = ""});
    for (size_t i = 0; i < pairs.count && hasa_spend(loader, edit.member->count); i++) {
        const Node *key = pairs.items[i].key;
        if (hasa_read_name(loader->reader, key, &(Place){"a state", NULL, place}))
            set_names(&edit, (Setting){.kind = SETTING_TRANSITION, .at = key->at, .key = key->text},
                      pairs.items[i].value, KEY_OF(key->text, place));
        else
            edit.member->broken = true;
    }
    return hasa_end_edit(loader, edit.member);
}

const Member *hasa_read_own_values(Loader *loader, Draft *draft, const Member *inherited, const Node *node)
{
    if (!node)
        return inherited;
    const Header *record = &inherited->record->header;
    Edit edit = {loader, draft, hasa_edit_member(loader, inherited, 1), &draft->place};
    set_values(&edit, node, record, KEY_OF(record->name, &draft->place));
    return edit.member;
}
