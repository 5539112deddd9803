/* The identifiers that the templates make from a schema's names. Keep it in step with them.
 *
 * In a pattern, `prefix`, `name` and `member` stand for the schema's words, in the case that they are written in.
 * What follows a `=` stands for itself.
 * Names that give way to the schema's are not listed: see hasa_c_unless_taken. */
#ifndef HASA_C_PATTERNS_H
#define HASA_C_PATTERNS_H

/* At file scope. Names that start with prefix_world, PrefixWorld, PREFIX_WORLD or hasa are reserved, and not listed. */
#define SCHEMA_PATTERNS                                                                                              \
    "prefix_globals prefix_globals_defaults prefix_common prefix_common_defaults prefix_props prefix_props_of_type " \
    "prefix_new prefix_morph prefix_iter prefix_next "                                                               \
    "PrefixSelf PrefixCommon PrefixProps PrefixGlobals PrefixIter PREFIX_GEN_H"
#define STATE_PATTERNS "PREFIX_STATE_NAME"
#define PART_PATTERNS "PREFIX_PART_NAME"
#define CONDITION_PATTERNS "PREFIX_CONDITION_NAME"
#define CHILD_PATTERNS "PREFIX_CHILD_NAME"
#define TYPE_PATTERNS "PrefixName"
#define CONSTANT_PATTERNS "PREFIX_NAME_MEMBER"
#define ONE_OF_PATTERNS "PrefixNameKind"
#define LIST_PATTERNS "PrefixName"
#define BUFFER_PATTERNS                                                                                        \
    "PrefixName prefix_name_push prefix_name_insert prefix_name_remove prefix_name_resize prefix_name_assign " \
    "prefix_name_swap"
#define MAP_PATTERNS "PrefixName PrefixNameItem prefix_name_find"
#define CHANGING_MAP_PATTERNS "prefix_name_put prefix_name_erase prefix_name_assign prefix_name_swap"
#define TABLE_PATTERNS \
    "PrefixName PrefixNameId prefix_name prefix_name_find prefix_name_=name prefix_name_count PREFIX_NAME_NONE"
#define INTERFACE_PATTERNS "PrefixNameVtable prefix_name_vtable"
#define METHOD_PATTERNS "prefix_name_member prefix_name_member_at"
#define METHOD_WITHOUT_RESULT_PATTERNS "prefix_name_member_all"
#define COMPONENT_PATTERNS                                                                            \
    "PrefixName PrefixNameIter prefix_name_get prefix_name_at prefix_name_defaults prefix_name_plug " \
    "prefix_name_iter prefix_name_next"
#define PROPS_PATTERNS "PrefixNameProps prefix_name_props prefix_name_props_at"
#define OWN_METHOD_OR_HOOK_PATTERNS "prefix_name_on_member"
#define IMPLEMENTATION_PATTERNS "prefix_name_member_vtable"
#define ENTITY_TYPE_PATTERNS                                                                                \
    "PrefixNameDef PrefixNameIter prefix_name_defaults prefix_name_new prefix_name_morph prefix_name_iter " \
    "prefix_name_next PREFIX_TYPE_NAME"
#define QUERY_PATTERNS "PrefixNameIter prefix_name_iter prefix_name_next"
#define SPANS_PATTERNS "PrefixNameSpan prefix_name_spans prefix_name_span_entity"
#define RELATION_PATTERNS "PREFIX_RELATION_NAME"
#define EVENT_PATTERNS \
    "PrefixName PrefixNameIter prefix_name_emit prefix_name_iter prefix_name_next prefix_name_cancelled_iter"

/* Members that stand beside those named after parts and components. */
#define ITERATOR_MEMBERS "entity common props"
#define COMPONENT_ITERATOR_MEMBERS ITERATOR_MEMBERS " part"
#define SPAN_MEMBERS "count"
#define DEF_MEMBERS "common state"
#define STORAGE_MEMBERS "common"

#endif
