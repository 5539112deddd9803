#include "view/foreign_types.h"

#include <inttypes.h>
#include <string.h>

const bool *hasa_types_passed_by_value(const View *view)
{
    const Model *model = view->model;
    bool *passed = ARENA_ARRAY(view->arena, bool, model->type_count);
    for (size_t i = 0; i < model->interface_count; i++) {
        for (size_t j = 0; j < model->interfaces[i]->method_count; j++) {
            const Method *method = &model->interfaces[i]->methods[j];
            if (method->returns && method->returns->c_type)
                passed[method->returns->index] = true;
            for (size_t k = 0; k < method->arguments.count; k++) {
                const Field *argument = &method->arguments.items[k];
                if (argument->type->c_type && argument->pass == PASS_BY_VALUE && !hasa_has_items(argument))
                    passed[argument->type->index] = true;
            }
        }
    }
    return passed;
}

/* The forms of C number that can stand for a kind, as HASA_C_FORM gives them; NULL if only its size matters. */
static const char *forms_of(HasaKind kind)
{
    switch (kind) {
    case HASA_KIND_BOOL:
        return "HASA_C_BOOL | HASA_C_INTEGER";
    case HASA_KIND_ENUM:
    case HASA_KIND_FLAGS:
    case HASA_KIND_STATE:
    case HASA_KIND_CONDITION:
    case HASA_KIND_PART:
    case HASA_KIND_ENTITY_TYPE:
    case HASA_KIND_ENTRY:
        return "HASA_C_INTEGER";
    case HASA_KIND_STRING:
        return "HASA_C_STRING";
    default:
        break;
    }
    static const char *const forms[] = {[HASA_NOT_A_NUMBER] = NULL,
                                        [HASA_SIGNED] = "HASA_C_SIGNED",
                                        [HASA_UNSIGNED] = "HASA_C_UNSIGNED",
                                        [HASA_REAL] = "HASA_C_REAL"};
    return forms[hasa_number_form(kind)];
}

/* What lies inside all the arrays of a value. */
typedef struct Innermost {
    const Type *type;
    const char *lengths; /* [4][4] */
    const char *zeros;   /* [0][0] */
} Innermost;

static void add_length(Text *lengths, Text *zeros, uint32_t length)
{
    if (length == 0)
        return;
    hasa_text_add(lengths, hasa_arena_format(lengths->arena, "[%" PRIu32 "]", length));
    hasa_text_add(zeros, "[0]");
}

static Innermost innermost(const View *view, const Type *type, uint32_t length)
{
    Text lengths = {.arena = view->arena}, zeros = {.arena = view->arena};
    add_length(&lengths, &zeros, length);
    for (; type->as; type = type->as)
        add_length(&lengths, &zeros, type->array);
    return (Innermost){type, hasa_text_string(&lengths), hasa_text_string(&zeros)};
}

static void set_expectation(const View *view, Data *check, Innermost inside, const char *forms)
{
    hasa_data_set_string(check, "forms", forms);
    hasa_data_set_string(check, "lengths", inside.lengths);
    hasa_data_set_string(check, "expected",
                         hasa_arena_format(view->arena, "%s%s", inside.type->header.name, inside.lengths));
}

/* A struct is compared member by member, at every depth, with one that is declared as the schema says. */
static void add_checks(const View *view, Data *checks, const Fields *fields, const char *outer)
{
    for (size_t i = 0; i < fields->count; i++) {
        const Field *field = &fields->items[i];
        const char *path = hasa_arena_format(view->arena, "%s%s", outer, field->header.name);
        Innermost inside = innermost(view, field->type, field->array);
        Data *check = hasa_data_push_object(checks);
        hasa_data_set_string(check, "path", path);
        set_expectation(view, check, inside, field->list ? NULL : forms_of(inside.type->kind));
        if (inside.type->kind == HASA_KIND_STRUCT && !field->list)
            add_checks(view, checks, &inside.type->fields, hasa_arena_format(view->arena, "%s%s.", path, inside.zeros));
    }
}

void hasa_view_set_foreign(const View *view, Data *object, const Type *type, bool passed_by_value)
{
    bool is_pointer = type->c_type[strlen(type->c_type) - 1] == '*';
    hasa_data_set_string(object, "foreign", type->c_type);
    hasa_data_set_bool(object, "is_pointer", is_pointer);
    hasa_data_set_bool(object, "must_be_assignable", passed_by_value && type->kind == HASA_KIND_OPAQUE && !is_pointer);
    if (type->as) {
        Innermost inside = innermost(view, type, 0);
        Data *as = hasa_data_set_object(object, "as");
        hasa_data_set_string(as, "number", hasa_c_type(view->spelling, inside.type));
        set_expectation(view, as, inside, forms_of(inside.type->kind));
    } else {
        hasa_data_set_null(object, "as");
    }
    hasa_data_set_bool(object, "has_layout", !type->as && type->fields.count > 0);
    hasa_data_set_string(object, "mirror",
                         hasa_arena_format(view->arena, "%sWorldLayoutOf%s", view->spelling->type_prefix,
                                           hasa_pascal_case(view->arena, type->header.name)));
    Data *checks = hasa_data_set_list(object, "checks");
    if (!type->as)
        add_checks(view, checks, &type->fields, "");
}
