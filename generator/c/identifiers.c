#include "c/identifiers.h"

#include <string.h>

/* Far below the longest string literal, which a name also has to fit in. */
enum { LONGEST_NAME = 1024 };

NameChecker hasa_name_checker(Diagnostics *diagnostics, const Spelling *spelling)
{
    return (NameChecker){
        .diagnostics = diagnostics,
        .spelling = spelling,
        .had_errors = diagnostics->error_count > 0,
        .world = {hasa_c_function_name(spelling, "World"), hasa_c_type_name(spelling, "World"),
                  hasa_c_constant(spelling, "World", "")},
    };
}

static const char *describe(const NameChecker *checker, const NameSource *source)
{
    if (!source->name)
        return source->kind;
    return hasa_arena_format(checker->spelling->arena, "%s '%s'%s%s", source->kind, source->name,
                             source->owner ? " of " : "", source->owner ? source->owner : "");
}

static bool is_first_report(NameChecker *checker, const char *description)
{
    size_t count = checker->reported.count;
    return hasa_name_map_add(checker->spelling->arena, &checker->reported, description, count) == count;
}

static bool comes_after(Location left, Location right)
{
    return left.source == right.source &&
           (left.line > right.line || (left.line == right.line && left.column > right.column));
}

static void report_clash(NameChecker *checker, const char *identifier, const NameSource *earlier,
                         const NameSource *later)
{
    if (checker->had_errors && earlier->name && strcmp(earlier->name, later->name) == 0)
        return;
    if (earlier->name && comes_after(earlier->at, later->at)) {
        const NameSource *swapped = earlier;
        earlier = later;
        later = swapped;
    }
    const char *description = describe(checker, later);
    if (!is_first_report(checker, description))
        return;
    if (!earlier->name) {
        hasa_error(checker->diagnostics, later->at, "%s gives the C name '%s', which is %s; rename it", description,
                   identifier, earlier->kind);
        return;
    }
    hasa_error(checker->diagnostics, later->at, "%s gives the C name '%s', and so does %s; rename one", description,
               identifier, describe(checker, earlier));
    hasa_note(checker->diagnostics, earlier->at, "%s is here", describe(checker, earlier));
}

const NameSource *hasa_source_of_identifier(const Identifiers *scope, const char *identifier)
{
    size_t position = hasa_name_map_find(&scope->identifiers, identifier);
    return position == NAME_NOT_FOUND ? NULL : scope->sources[position];
}

bool hasa_check_undeclared(NameChecker *checker, const Identifiers *scope, const char *identifier,
                           const NameSource *source)
{
    const NameSource *holder = hasa_source_of_identifier(scope, identifier);
    if (holder)
        report_clash(checker, identifier, holder, source);
    return !holder;
}

bool hasa_declare_identifier(NameChecker *checker, Identifiers *scope, const char *identifier, const NameSource *source)
{
    Arena *arena = checker->spelling->arena;
    size_t position = hasa_name_map_add(arena, &scope->identifiers, identifier, scope->count);
    if (position < scope->count) {
        report_clash(checker, identifier, scope->sources[position], source);
        return false;
    }
    *ARENA_PUSH(arena, const NameSource *, scope->sources, scope->count) = source;
    return true;
}

static const char *why_reserved(const NameChecker *checker, Scope scope, const char *identifier)
{
    for (size_t i = 0; i < COUNT_OF(checker->world); i++)
        if (*checker->spelling->function_prefix && hasa_starts_with_word(identifier, checker->world[i]))
            return hasa_arena_format(checker->spelling->arena,
                                     "kept for generated code, as is every name that starts with %s",
                                     checker->world[i]);
    return hasa_why_reserved(identifier, scope);
}

bool hasa_check_unreserved(NameChecker *checker, Scope scope, const char *identifier, const NameSource *source)
{
    bool too_long = strlen(source->name) > LONGEST_NAME;
    bool wordless = source->name[strspn(source->name, "_")] == '\0';
    const char *reason = why_reserved(checker, scope, identifier);
    if (!too_long && !wordless && !reason)
        return true;
    const char *description = describe(checker, source);
    if (!is_first_report(checker, description))
        return false;
    if (too_long)
        hasa_error(checker->diagnostics, source->at, "the name of %s '%.32s...' is longer than %d characters",
                   source->kind, source->name, LONGEST_NAME);
    else if (wordless)
        hasa_error(checker->diagnostics, source->at, "%s has no letter or digit in its name", description);
    else if (strcmp(identifier, source->name) == 0)
        hasa_error(checker->diagnostics, source->at, "the name of %s is %s; rename it", description, reason);
    else
        hasa_error(checker->diagnostics, source->at, "%s gives the C name '%s', which is %s; rename it", description,
                   identifier, reason);
    return false;
}
