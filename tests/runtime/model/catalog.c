#include "catalog.h"

#define STATE(name) TOY_STATE_##name
#define WET TOY_CONDITION_WET
#define HOT TOY_CONDITION_HOT

const char toy_mod[] = "mod: toy\n"
                       "entities:\n"
                       "  Whelp: {extends: Cub, initial: idle, props: {code: 114}, parts: {core: {set: {value: 13}}}}\n"
                       "  Bale:\n"
                       "    extends: Tent\n"
                       "    common: {mark: 3}\n"
                       "    parts: {anchor: {set: {grade: 7}}, tag: {enabled: false}, tool: {set: {grade: 8}}}\n"
                       "data:\n"
                       "  Weapon: {entries: {icicle: {extends: rifle, range: 3}}}\n";

static const TypeSpec types[TYPE_COUNT + 1] = {
    [TOY_TYPE_HUSK] = {"Husk", 100, 1, .states = {STATE(DEFAULT)}},
    [TOY_TYPE_DUST] = {"Dust", 101, 1, .states = {STATE(DEFAULT)}, .parts = {{TOY_PART_ANCHOR, PLAIN, .value = 40}}},
    [TOY_TYPE_MOTE] = {"Mote", 102, 1, .states = {STATE(CALM), STATE(BUSY)}, .conditions = {[WET] = true},
                       .parts = {{TOY_PART_ANCHOR, PLAIN, .value = 41, .grade = 2, .keep = true},
                                 {TOY_PART_SPARE, PLAIN, .value = 40, .only_in = STATE(BUSY)},
                                 {TOY_PART_TAG, TAG, .when = WET, .keep = true},
                                 {TOY_PART_PELT, .component = PELT}}},
    [TOY_TYPE_SPARK] = {"Spark", 103, 1, .states = {STATE(BUSY), STATE(CALM), STATE(SPENT)},
                        .parts = {{TOY_PART_ANCHOR, PLAIN, .value = 40, .never_in = STATE(SPENT)},
                                  {TOY_PART_TAG, TAG, .only_in = STATE(CALM)}}},
    [TOY_TYPE_POD] = {"Pod", 104, 1, .states = {STATE(DEFAULT)},
                      .parts = {{TOY_PART_TOOL, .slot = PLAIN, .keep = true}},
                      .children = {{TOY_CHILD_LEFT, TOY_TYPE_DUST, .mark = 1},
                                   {TOY_CHILD_RIGHT, TOY_TYPE_MOTE, .mark = 1}}},
    [TOY_TYPE_WISP] = {"Wisp", 110, 1, .states = {STATE(CALM), STATE(BUSY), STATE(SPENT)},
                       .parts = {{TOY_PART_NEEDY, NEEDY, .value = 30, .never_in = STATE(SPENT), .keep = true},
                                 {TOY_PART_ANCHOR, PLAIN, .value = 40, .keep = true},
                                 {TOY_PART_SPARE, NEEDY, .value = 30, .only_in = STATE(BUSY)},
                                 {TOY_PART_CORE, NEEDY, .value = 30, .never_in = STATE(CALM)},
                                 {TOY_PART_TOOL, PLAIN, .slot = PLAIN, .value = 40},
                                 {TOY_PART_LINKER, NEEDY, .value = 30}}},
    [TOY_TYPE_GHOST] = {"Ghost", 111, 1, .states = {STATE(BUSY), STATE(IDLE), STATE(SPENT)},
                        .transitions = {{STATE(BUSY), STATE(IDLE)},
                                        {STATE(BUSY), STATE(SPENT)},
                                        {STATE(IDLE), STATE(SPENT)},
                                        {STATE(SPENT), STATE(BUSY)}},
                        .parts = {{TOY_PART_CORE, NEEDY, .value = 31, .never_in = STATE(SPENT)},
                                  {TOY_PART_ANCHOR, PLAIN, .value = 40},
                                  {TOY_PART_NEEDY, NEEDY, .value = 30, .only_in = STATE(IDLE), .keep = true},
                                  {TOY_PART_SPARE, NEEDY, .value = 30, .never_in = STATE(BUSY)},
                                  {TOY_PART_PEER, PLAIN, .slot = PLAIN, .value = 42, .grade = 3},
                                  {TOY_PART_BELL, NEEDY, .value = 30}}},
    [TOY_TYPE_CHIME] = {"Chime", 109, 1, .states = {STATE(DEFAULT)}, .parts = {{TOY_PART_BELL, BELL, .keep = true}}},
    [TOY_TYPE_CUB] = {"Cub", 105, 1, .states = {STATE(CALM), STATE(IDLE)},
                      .parts = {{TOY_PART_CORE, BASE, .value = 10, .keep = true},
                                {TOY_PART_SPARE, BASE, .value = 11, .only_in = STATE(IDLE)},
                                {TOY_PART_LINKER, LINKER, .value = 20, .link = TOY_PART_SPARE, .keep = true}},
                      .children = {{TOY_CHILD_LEFT, TOY_TYPE_DUST, .mark = 1}}},
    [TOY_TYPE_BEAST] = {"Beast", 106, 2, .states = {STATE(CALM), STATE(BUSY), STATE(SPENT)},
                        .conditions = {[WET] = true, [HOT] = true},
                        .parts = {{TOY_PART_CORE, DERIVED, .value = 10, .keep = true},
                                  {TOY_PART_ANCHOR, PLAIN, .value = 40, .keep = true},
                                  {TOY_PART_LINKER, LINKER, .value = 20, .unless = HOT, .keep = true},
                                  {TOY_PART_PEER, BASE, .slot = BASE, .value = 12, .never_in = STATE(SPENT)},
                                  {TOY_PART_TOOL, .slot = TICKING, .keep = true},
                                  {TOY_PART_BELL, BELL, .when = WET, .keep = true},
                                  {TOY_PART_SPARE, BASE, .value = 10, .keep = true, .disabled = true},
                                  {TOY_PART_TAG, TAG, .only_in = STATE(BUSY)},
                                  {TOY_PART_NEEDY, NEEDY, .value = 30, .only_in = STATE(CALM), .when = HOT},
                                  {TOY_PART_PELT, .component = PELT}}},
    [TOY_TYPE_ROBOT] =
        {"Robot", 107, 1, .states = {STATE(BUSY), STATE(SPENT), STATE(IDLE)},
         .transitions = {{STATE(BUSY), STATE(SPENT)}, {STATE(BUSY), STATE(IDLE)}, {STATE(IDLE), STATE(BUSY)}},
         .conditions = {[HOT] = true},
         .parts = {{TOY_PART_TOOL, LINKER, .slot = TICKING, .value = 20, .never_in = STATE(SPENT), .keep = true},
                   {TOY_PART_CORE, DERIVED, .slot = BASE, .value = 10, .unless = HOT, .keep = true},
                   {TOY_PART_NEEDY, NEEDY, .value = 30, .only_in = STATE(BUSY)},
                   {TOY_PART_ANCHOR, PLAIN, .value = 40}},
         .children = {{TOY_CHILD_LEFT, TOY_TYPE_CUB, .mark = 1}}},
    [TOY_TYPE_QUEEN] = {"Queen", 108, 1, .states = {STATE(CALM), STATE(SPENT)},
                        .conditions = {[WET] = true, [HOT] = true},
                        .parts = {{TOY_PART_BELL, BELL, .when = HOT, .unless = WET},
                                  {TOY_PART_TOOL, PLAIN, .slot = TICKING, .value = 40, .disabled = true},
                                  {TOY_PART_TAG, TAG, .slot = TAG, .keep = true}},
                        .children = {{TOY_CHILD_LEFT, TOY_TYPE_CUB, .mark = 1},
                                     {TOY_CHILD_RIGHT, TOY_TYPE_BEAST, .mark = 7}}},
    [TOY_TYPE_TENT] = {"Tent", 112, 1, .states = {STATE(CALM), STATE(BUSY)}, .conditions = {[WET] = true},
                       .parts = {{TOY_PART_CORE, SACK, .value = 50, .only_in = STATE(CALM), .keep = true},
                                 {TOY_PART_ANCHOR, PLAIN, .value = 40},
                                 {TOY_PART_TAG, .component = TAG},
                                 {TOY_PART_SPARE, SACK, .value = 50, .grade = 4, .when = WET},
                                 {TOY_PART_TOOL, SACK, .slot = TICKING, .value = 50, .grade = 5, .keep = true},
                                 {TOY_PART_PELT, .component = PELT}}},
    [TOY_TYPE_PACK] = {"Pack", 113, 1, .states = {STATE(CALM), STATE(BUSY), STATE(SPENT)},
                       .conditions = {[WET] = true, [HOT] = true},
                       .parts = {{TOY_PART_CORE, SACK, .value = 51, .grade = 6, .unless = HOT, .keep = true},
                                 {TOY_PART_ANCHOR, PLAIN, .value = 40, .keep = true},
                                 {TOY_PART_BELL, BELL, .when_any = true},
                                 {TOY_PART_TAG, .component = TAG},
                                 {TOY_PART_TOOL, .slot = TICKING, .keep = true},
                                 {TOY_PART_PELT, .component = PELT}},
                       .children = {{TOY_CHILD_LEFT, TOY_TYPE_TENT, 1, STATE(BUSY), 55, TOY_PART_ANCHOR}}},
    [TOY_TYPE_QUILL] = {"Quill", 115, 1, .states = {STATE(DEFAULT)},
                        .parts = {{TOY_PART_ANCHOR, PLAIN, .value = 40, .keep = true},
                                  {TOY_PART_TAG, INK, .keep = true}}},
    [WHELP] = {"Whelp", 114, 1, TOY_TYPE_CUB, .states = {STATE(IDLE), STATE(CALM)},
               .parts = {{TOY_PART_CORE, BASE, .value = 13, .keep = true},
                         {TOY_PART_SPARE, BASE, .value = 11, .only_in = STATE(IDLE)},
                         {TOY_PART_LINKER, LINKER, .value = 20, .link = TOY_PART_SPARE, .keep = true}},
               .children = {{TOY_CHILD_LEFT, TOY_TYPE_DUST, .mark = 1}}},
    [BALE] = {"Bale", 112, 3, TOY_TYPE_TENT, .states = {STATE(CALM), STATE(BUSY)}, .conditions = {[WET] = true},
              .parts = {{TOY_PART_CORE, SACK, .value = 50, .only_in = STATE(CALM), .keep = true},
                        {TOY_PART_ANCHOR, PLAIN, .value = 40, .grade = 7},
                        {TOY_PART_TAG, TAG, .disabled = true},
                        {TOY_PART_SPARE, SACK, .value = 50, .grade = 4, .when = WET},
                        {TOY_PART_TOOL, SACK, .slot = TICKING, .value = 50, .grade = 8, .keep = true},
                        {TOY_PART_PELT, .component = PELT}}},
};

const TypeSpec *type_spec(HasaType type)
{
    return type >= 1 && type <= TYPE_COUNT ? &types[type] : NULL;
}

HasaType base_type(HasaType type)
{
    return type_spec(type) && types[type].base ? types[type].base : type;
}

bool has_containers(HasaType type)
{
    return base_type(type) == TOY_TYPE_TENT || type == TOY_TYPE_PACK || type == TOY_TYPE_QUILL;
}

uint32_t family_size(HasaType type)
{
    if (!type_spec(type))
        return 0;
    uint32_t size = 1;
    for (const ChildSpec *child = types[type].children; child->name; child++)
        size += family_size(child->type);
    return size;
}

int part_count(HasaType type)
{
    int count = 0;
    while (types[type].parts[count].name)
        count++;
    return count;
}

int part_position(HasaType type, HasaPart name)
{
    for (int i = 0; types[type].parts[i].name; i++)
        if (types[type].parts[i].name == name)
            return i;
    return NO_POSITION;
}

bool type_has_state(HasaType type, HasaState state)
{
    for (const HasaState *each = types[type].states; *each; each++)
        if (*each == state)
            return true;
    return false;
}

bool type_has_condition(HasaType type, HasaCondition condition)
{
    return condition <= CONDITION_COUNT && types[type].conditions[condition];
}

bool type_allows_change(HasaType type, HasaState from, HasaState to)
{
    const TypeSpec *spec = &types[type];
    for (int i = 0; spec->transitions[i][0]; i++)
        if (spec->transitions[i][0] == from && spec->transitions[i][1] == to)
            return true;
    return !spec->transitions[0][0];
}

bool mask_has_state(const PartSpec *part, HasaState state)
{
    return (!part->only_in || part->only_in == state) && part->never_in != state;
}

static bool could_hold(const PartSpec *part, Trait wanted)
{
    if (!part->slot)
        return component_fits(part->component, wanted);
    for (Trait component = BASE; component <= TAG; component++)
        if (component_fits(component, part->slot) && component_fits(component, wanted))
            return true;
    return false;
}

int link_target(HasaType type, int position, Trait component)
{
    const PartSpec *parts = types[type].parts;
    if (parts[position].link)
        return part_position(type, parts[position].link);
    int found = NO_POSITION;
    for (int i = 0; parts[i].name; i++) {
        if (i == position || !could_hold(&parts[i], component_link(component)))
            continue;
        if (parts[i].name == (component == LINKER ? TOY_PART_PEER : TOY_PART_ANCHOR))
            return i;
        found = found == NO_POSITION ? i : AMBIGUOUS;
    }
    return found;
}

bool can_plug(HasaType type, int position, Trait component)
{
    const PartSpec *parts = types[type].parts;
    if (!parts[position].slot || !component_fits(component, parts[position].slot))
        return false;
    if (!component_link(component))
        return true;
    int target = link_target(type, position, component);
    if (component == NEEDY)
        return type_has_state(type, STATE(SPENT)) && target >= 0 && !parts[target].slot;
    return target != AMBIGUOUS;
}

bool can_be_target(HasaType type)
{
    return part_position(type, TOY_PART_PELT) != NO_POSITION;
}

bool can_be_source(HasaType type, HasaRelation relation)
{
    return relation == TOY_RELATION_RIDES || can_be_target(type);
}

int part_grade(const PartSpec *part, Trait component)
{
    return component == part->component && part->grade ? part->grade : 1;
}

const char *trait_name(Trait trait)
{
    static const char *const names[] = {"nothing", "Base", "Derived", "Linker", "Needy",   "Plain", "Bell",
                                        "Sack",    "Pelt", "Ink",     "Tag",    "Ticking", "Asking"};
    return names[trait];
}

bool component_fits(Trait component, Trait trait)
{
    if (trait == TICKING)
        return component != NOTHING && component < PELT;
    if (trait == ASKING)
        return component == BASE || component == DERIVED || component == NEEDY;
    return component == trait || (component == DERIVED && trait == BASE);
}

bool component_has_hook(Trait component, Site hook)
{
    if (component == SACK || hook == ON_RESTORE)
        return component == SACK;
    if (component == NEEDY)
        return hook != ON_CREATE;
    return component == BASE || component == DERIVED || component == LINKER || component == BELL;
}

bool component_has_value(Trait component)
{
    return component_default(component) != 0;
}

int component_default(Trait component)
{
    static const int defaults[TAG + 1] = {
        [BASE] = 10, [DERIVED] = 10, [LINKER] = 20, [NEEDY] = 30, [PLAIN] = 40, [SACK] = 50};
    return defaults[component];
}

Trait component_link(Trait component)
{
    static const Trait links[TAG + 1] = {[LINKER] = BASE, [NEEDY] = PLAIN};
    return links[component];
}
