#include "schema/c_text.h"

#include "base/text.h"

#include <string.h>

#define WORD_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789"

#define IS_AMONG(word, words) is_among(word, words, COUNT_OF(words))

static bool is_among(const char *word, const char *const *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(words[i], word) == 0)
            return true;
    return false;
}

static const char *after(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0 ? text + strlen(start) : NULL;
}

static bool is_identifier(const char *word)
{
    static const char *const keywords[] = {
        "auto",     "break",    "case",     "char",  "continue", "default", "do",     "double", "else",
        "enum",     "extern",   "float",    "for",   "goto",     "if",      "inline", "int",    "long",
        "register", "restrict", "return",   "short", "signed",   "sizeof",  "static", "struct", "switch",
        "typedef",  "union",    "unsigned", "void",  "volatile", "while",
    };
    return *word && !strchr(word, ' ') && !IS_AMONG(word, keywords);
}

/* Takes words with one space between them. */
static bool is_specifier(const char *words, bool pointed_to)
{
    static const char *const tags[] = {"struct ", "union ", "enum "};
    static const char *const integers[] = {"char", "short",    "short int", "int",
                                           "long", "long int", "long long", "long long int"};
    static const char *const others[] = {"signed", "unsigned", "float", "double", "long double"};
    for (size_t i = 0; i < COUNT_OF(tags); i++)
        if (after(words, tags[i]))
            return is_identifier(after(words, tags[i]));
    const char *without_sign = after(words, "signed ") ? after(words, "signed ") : after(words, "unsigned ");
    return IS_AMONG(without_sign ? without_sign : words, integers) || IS_AMONG(words, others) || is_identifier(words) ||
           (pointed_to && strcmp(words, "void") == 0);
}

bool hasa_is_c_type(Arena *arena, const char *text)
{
    Text words = {.arena = arena};
    bool pointer = false;
    bool constant = false; /* the level that was read last */
    for (text += strspn(text, " "); *text; text += strspn(text, " ")) {
        size_t length = strspn(text, WORD_CHARACTERS);
        if (*text == '*') {
            pointer = true;
            constant = false;
            length = 1;
        } else if (length == strlen("const") && after(text, "const") && !constant) {
            constant = true;
        } else if (length > 0 && *text > '9' && !pointer) {
            if (words.length > 0)
                hasa_text_add_char(&words, ' ');
            hasa_text_append(&words, text, length);
        } else {
            return false;
        }
        text += length;
    }
    return !constant && is_specifier(hasa_text_string(&words), pointer);
}

bool hasa_is_include_path(const char *text)
{
    enum { FIRST_NON_ASCII = 0x80 };
    size_t length = strlen(text);
    for (size_t i = 0; i < length; i++)
        if ((unsigned char)text[i] < FIRST_NON_ASCII && !strchr(WORD_CHARACTERS "./+-@~ ", text[i]))
            return false;
    return length > 0 && text[0] != ' ' && !strchr("/ ", text[length - 1]) && !strstr(text, "//");
}
