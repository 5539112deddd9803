#include "yaml/diagnostics.h"

#include "yaml/excerpt.h"

#include <stdlib.h>
#include <string.h>

enum { DEFAULT_PRINT_LIMIT = 100, FEWEST_KEPT = 1000, LONGEST_MESSAGE = 1000, MOST_CANDIDATES = 500000 };

typedef enum Severity { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_NOTE } Severity;

static const char *const labels[] = {"error", "warning", "note"};
static const char *const paints[] = {"\033[1;31m", "\033[1;35m", "\033[1;36m"};

struct Diagnostic {
    Location at;
    Severity severity;
    const char *message;
    Diagnostic *notes;
    size_t note_count;
};

/* A diagnostic and what orders it. Files come in the order of their first report. */
typedef struct Ranked {
    const Diagnostic *item;
    size_t file;
    size_t position;
} Ranked;

static size_t print_limit(const Diagnostics *diagnostics)
{
    return diagnostics->print_limit ? diagnostics->print_limit : DEFAULT_PRINT_LIMIT;
}

/* More are kept than printed, because they are not reported in source order. */
static size_t keep_limit(const Diagnostics *diagnostics)
{
    return diagnostics->print_limit > FEWEST_KEPT ? diagnostics->print_limit : FEWEST_KEPT;
}

bool hasa_diagnostics_full(const Diagnostics *diagnostics)
{
    return diagnostics->error_count >= keep_limit(diagnostics);
}

bool hasa_may_search(Diagnostics *diagnostics)
{
    return !hasa_diagnostics_full(diagnostics) && ++diagnostics->candidate_count <= MOST_CANDIDATES;
}

static char *start_of_character(char *byte, const char *first)
{
    while (byte > first && ((unsigned char)*byte & 0xC0U) == 0x80)
        byte--;
    return byte;
}

/* A message that quotes a huge text loses its middle. */
static const char *shorten(Arena *arena, char *message)
{
    size_t length = strlen(message);
    if (length <= LONGEST_MESSAGE)
        return message;
    char *cut = start_of_character(message + LONGEST_MESSAGE / 3, message);
    const char *tail =
        start_of_character(message + length - LONGEST_MESSAGE / 3, message + length - LONGEST_MESSAGE / 2);
    *cut = '\0';
    return hasa_arena_format(arena, "%s...%s", message, tail);
}

static PRINTF_LIKE(4, 0) void report(Diagnostics *diagnostics, Severity severity, Location at, const char *format,
                                     va_list arguments)
{
    if (severity != SEVERITY_NOTE) {
        size_t *count = severity == SEVERITY_ERROR ? &diagnostics->error_count : &diagnostics->warning_count;
        diagnostics->dropping = ++*count > keep_limit(diagnostics);
    }
    if (diagnostics->dropping)
        return;
    Arena *arena = diagnostics->arena;
    char *message = hasa_arena_vformat(arena, format, arguments);
    const char *subject = NULL;
    if (diagnostics->relocation.move)
        at = diagnostics->relocation.move(diagnostics->relocation.user, at, &subject);
    if (subject)
        message = hasa_arena_format(arena, "%s: %s", subject, message);
    Diagnostic item = {.at = at, .severity = severity, .message = shorten(arena, message)};
    if (severity != SEVERITY_NOTE) {
        *ARENA_PUSH(arena, Diagnostic, diagnostics->items, diagnostics->count) = item;
    } else if (diagnostics->count) {
        Diagnostic *latest = &diagnostics->items[diagnostics->count - 1];
        *ARENA_PUSH(arena, Diagnostic, latest->notes, latest->note_count) = item;
    }
}

void hasa_error(Diagnostics *diagnostics, Location at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(diagnostics, SEVERITY_ERROR, at, format, arguments);
    va_end(arguments);
}

void hasa_warning(Diagnostics *diagnostics, Location at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(diagnostics, SEVERITY_WARNING, at, format, arguments);
    va_end(arguments);
}

void hasa_note(Diagnostics *diagnostics, Location at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(diagnostics, SEVERITY_NOTE, at, format, arguments);
    va_end(arguments);
}

static int compare_sizes(size_t a, size_t b)
{
    return (a > b) - (a < b);
}

static int compare_places(const Ranked *a, const Ranked *b)
{
    if (a->file != b->file)
        return compare_sizes(a->file, b->file);
    if (a->item->at.line != b->item->at.line)
        return compare_sizes(a->item->at.line, b->item->at.line);
    return compare_sizes(a->item->at.column, b->item->at.column);
}

static int compare_ranked(const void *left, const void *right)
{
    const Ranked *a = left;
    const Ranked *b = right;
    int order = compare_places(a, b);
    return order ? order : compare_sizes(a->position, b->position);
}

static const Ranked *sort(Arena *arena, const Diagnostics *diagnostics)
{
    Ranked *ranked = ARENA_ARRAY(arena, Ranked, diagnostics->count);
    const Diagnostic *items = diagnostics->items;
    for (size_t i = 0; i < diagnostics->count; i++) {
        size_t file = i > 0 && items[i - 1].at.source == items[i].at.source ? ranked[i - 1].file : 0;
        while (items[file].at.source != items[i].at.source)
            file++;
        ranked[i] = (Ranked){&items[i], file, i};
    }
    qsort(ranked, diagnostics->count, sizeof *ranked, compare_ranked);
    return ranked;
}

static bool repeats_earlier(const Ranked *ranked, size_t index)
{
    const Diagnostic *item = ranked[index].item;
    for (size_t i = index; i-- > 0 && compare_places(&ranked[i], &ranked[index]) == 0;)
        if (ranked[i].item->severity == item->severity && strcmp(ranked[i].item->message, item->message) == 0)
            return true;
    return false;
}

static void write_one(const Diagnostic *item, bool colour, Cursor *cursor, Text *out)
{
    const char *paint = colour ? paints[item->severity] : "";
    const char *reset = colour ? "\033[0m" : "";
    Location at = item->at;
    bool has_line = at.source && at.line;
    hasa_text_add(out, colour ? "\033[1m" : "");
    hasa_add_visibly(out, at.source ? at.source->path : "hasa");
    if (has_line)
        hasa_text_add(out, hasa_arena_format(out->arena, ":%lu:%lu", (unsigned long)at.line, (unsigned long)at.column));
    hasa_text_add(out, hasa_arena_format(out->arena, ":%s %s%s:%s ", reset, paint, labels[item->severity], reset));
    hasa_add_visibly(out, item->message);
    hasa_text_add_char(out, '\n');
    if (has_line && at.source->text && item->severity != SEVERITY_NOTE)
        hasa_add_excerpt(out, cursor, at, paint, reset);
}

void hasa_diagnostics_write(const Diagnostics *diagnostics, bool colour, Text *out)
{
    size_t left[] = {[SEVERITY_ERROR] = diagnostics->error_count, [SEVERITY_WARNING] = diagnostics->warning_count};
    size_t written[COUNT_OF(left)] = {0};
    Cursor cursor = {0};
    const Ranked *ranked = sort(out->arena, diagnostics);
    for (size_t i = 0; i < diagnostics->count; i++) {
        const Diagnostic *item = ranked[i].item;
        if (repeats_earlier(ranked, i)) {
            left[item->severity]--;
        } else if (written[item->severity] < print_limit(diagnostics)) {
            left[item->severity]--;
            written[item->severity]++;
            write_one(item, colour, &cursor, out);
            for (size_t note = 0; note < item->note_count; note++)
                write_one(&item->notes[note], colour, &cursor, out);
        }
    }
    for (size_t severity = 0; severity < COUNT_OF(left); severity++)
        if (left[severity])
            hasa_text_add(out, hasa_arena_format(out->arena, "hasa: note: %lu more %s%s not shown\n",
                                                 (unsigned long)left[severity], labels[severity],
                                                 left[severity] == 1 ? " is" : "s are"));
}
