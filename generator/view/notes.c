/* The members that most rows of a generated table leave out: docs, earlier names and the like. */
#include "view/context.h"

const char *hasa_view_old_names(View *view, Names names)
{
    if (names.count == 0)
        return NULL;
    Text text = {.arena = view->arena};
    for (size_t i = 0; i < names.count; i++) {
        hasa_text_add(&text, i ? ", " : "HASA_OLD_NAMES(");
        hasa_text_add(&text, hasa_c_text(&view->literals, names.items[i].text, "name"));
    }
    hasa_text_add_char(&text, ')');
    return hasa_text_string(&text);
}

const char *hasa_view_old_names_of_each(View *view, const Names *lists, size_t count)
{
    size_t names = 0;
    for (size_t i = 0; i < count; i++)
        names += lists[i].count;
    if (names == 0)
        return NULL;
    Text text = {.arena = view->arena};
    for (size_t i = 0; i < count; i++) {
        hasa_text_add(&text, i ? ", " : "(const HasaOldNames[]){");
        hasa_text_add(&text, lists[i].count ? hasa_view_old_names(view, lists[i]) : "NULL");
    }
    hasa_text_add_char(&text, '}');
    return hasa_text_string(&text);
}

void hasa_view_push_note(const View *view, Data *notes, const char *member, const char *value)
{
    if (value)
        hasa_data_push_string(notes, hasa_arena_format(view->arena, ".%s = %s", member, value));
}

void hasa_view_push_notes(View *view, Data *notes, const Header *header)
{
    hasa_view_push_note(view, notes, "doc", header->doc ? hasa_c_text(&view->literals, header->doc, "doc") : NULL);
    hasa_view_push_note(view, notes, "was", hasa_view_old_names(view, header->was));
    hasa_view_push_note(view, notes, "retired", hasa_view_old_names(view, header->retired));
}

void hasa_view_set_notes(View *view, Data *object, const Header *header)
{
    hasa_view_push_notes(view, hasa_data_set_list(object, "notes"), header);
}
