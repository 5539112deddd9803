#include "cli/arguments.h"

#include <string.h>

typedef struct Parser {
    Job *job;
    const Command *command;
    const char *const *next;
    const char *const *end;
} Parser;

bool hasa_is_help_option(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

bool hasa_asks_for_help(const char *const *words, size_t count)
{
    for (size_t i = 0; i < count && strcmp(words[i], "--") != 0; i++)
        if (hasa_is_help_option(words[i]))
            return true;
    return false;
}

static bool refuse(const Parser *parser, const char *format, ...) PRINTF_LIKE(2, 3);

static bool refuse(const Parser *parser, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = hasa_arena_vformat(parser->job->arena, format, arguments);
    va_end(arguments);
    hasa_error(parser->job->diagnostics, (Location){0}, "%s", message);
    return false;
}

static void add_word(Arena *arena, Words *words, const char *word)
{
    *ARENA_PUSH(arena, const char *, words->items, words->count) = word;
}

static const char *long_form(Arena *arena, const Option *option)
{
    return hasa_arena_format(arena, "--%s", option->name);
}

static const char *with_value(Arena *arena, const char *form, const Option *option)
{
    return option->value ? hasa_arena_format(arena, "%s %s", form, option->value) : form;
}

static const char *shortest_form(Arena *arena, const Option *option)
{
    const char *form = option->letter ? hasa_arena_format(arena, "-%c", option->letter) : long_form(arena, option);
    return with_value(arena, form, option);
}

static const Option *find_option(const Parser *parser, const char *typed)
{
    Arena *arena = parser->job->arena;
    Suggestion suggestion = {.typed = typed};
    for (size_t i = 0; i < parser->command->option_count; i++) {
        const Option *option = &parser->command->options[i];
        const char *form = long_form(arena, option);
        if (strcmp(typed, form) == 0 || typed[1] == option->letter)
            return option;
        hasa_suggest(&suggestion, form);
    }
    hasa_suggest(&suggestion, "--help");
    refuse(parser, "'%s' has no option '%s'%s", parser->command->name, typed, hasa_did_you_mean(arena, &suggestion));
    return NULL;
}

static bool is_option(const char *word)
{
    return word[0] == '-' && word[1] != '\0';
}

/* Takes `--name value`, `--name=value`, `-n value` and `-nvalue`. */
static bool parse_option(Parser *parser, const char *word)
{
    bool is_long = word[1] == '-';
    size_t length = is_long ? strcspn(word, "=") : 2;
    const char *typed = hasa_arena_copy(parser->job->arena, word, length);
    const Option *option = find_option(parser, typed);
    if (!option)
        return false;

    const char *value = word[length] ? word + length + is_long : NULL;
    if (value && !option->value)
        return refuse(parser, "'%s' takes no value", typed);
    if (!value && option->value && parser->next < parser->end && !is_option(*parser->next))
        value = *parser->next++;
    if (option->value && (!value || !*value))
        return refuse(parser, "'%s' needs a %s", typed, option->value);

    Words *values = &parser->job->arguments.options[option - parser->command->options];
    if (values->count && option->value && !option->repeats)
        return refuse(parser, "'%s' is given twice", typed);
    add_word(parser->job->arena, values, value ? value : "");
    return true;
}

static bool is_complete(const Parser *parser)
{
    const Command *command = parser->command;
    const Arguments *arguments = &parser->job->arguments;
    if (arguments->operands.count < command->fewest_operands)
        return refuse(parser, "'%s' needs %s", command->name, command->operands);
    if (arguments->operands.count > command->most_operands)
        return refuse(parser, "unexpected argument '%s'", arguments->operands.items[command->most_operands]);
    for (size_t i = 0; i < command->option_count; i++)
        if (command->options[i].required && !arguments->options[i].count)
            return refuse(parser, "'%s' needs %s", command->name,
                          shortest_form(parser->job->arena, &command->options[i]));
    return true;
}

bool hasa_parse_arguments(Job *job, const Command *command, const char *const *words, size_t count)
{
    Parser parser = {.job = job, .command = command, .next = words, .end = words + count};
    job->arguments = (Arguments){.options = ARENA_ARRAY(job->arena, Words, command->option_count)};
    bool options_ended = false;
    while (parser.next < parser.end) {
        const char *word = *parser.next++;
        if (!*word)
            return refuse(&parser, "an argument is empty");
        if (options_ended || !is_option(word))
            add_word(job->arena, &job->arguments.operands, word);
        else if (strcmp(word, "--") == 0)
            options_ended = true;
        else if (!parse_option(&parser, word))
            return false;
    }
    return is_complete(&parser);
}

void hasa_print_usage(Arena *arena, const Command *command, FILE *stream)
{
    fprintf(stream, "usage: hasa %s %s", command->name, command->operands);
    for (size_t i = 0; i < command->option_count; i++) {
        const Option *option = &command->options[i];
        fprintf(stream, option->required ? " %s%s" : " [%s]%s", shortest_form(arena, option),
                option->repeats ? "..." : "");
    }
    fputc('\n', stream);
}

void hasa_print_help(Arena *arena, const Command *command, FILE *stream)
{
    hasa_print_usage(arena, command, stream);
    fprintf(stream, "\n%s\n%s\noptions:\n", command->summary, command->details ? command->details : "");
    for (size_t i = 0; i < command->option_count; i++) {
        const Option *option = &command->options[i];
        const char *letter = option->letter ? hasa_arena_format(arena, "-%c,", option->letter) : "";
        fprintf(stream, "  %-3s %-16s %s\n", letter, with_value(arena, long_form(arena, option), option), option->help);
    }
    fprintf(stream, "  %-3s %-16s %s\n", "-h,", "--help", "Show this text.");
}
