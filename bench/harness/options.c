#include "harness/options.h"

#include "harness/workloads.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EFFORT = 200000 };

static const char contender_names[] = "hasa,entt,views,groups,vtable,arrays,memcpy,serial";

void print_help(void)
{
    puts("usage: bench [OPTION...]\n"
         "Times hasa against its peers. Exits 1 if their checksums differ; a missed target is only reported.\n\n"
         "  --workloads A,B   run only these\n"
         "  --contenders A,B  run only these\n"
         "  --sizes N,M       entities, from 100 to 1000000 (default: 10000,1000000; strategy always has 2000)\n"
         "  --rounds N        interleaved rounds (default: 5)\n"
         "  --quick           take fewer samples; above 100000 entities run one round and, except in frame,\n"
         "                    only the variant of entt that won at the size before\n"
         "  --check           one small round that prints checksums and no times\n"
         "  --tsv             print workload, entities, contender and the least nanoseconds per operation\n"
         "  --cpu-time        count this thread's processor time, which is steadier on a busy machine\n\n"
         "All timed code runs inside one function: callgrind --toggle-collect=timed_step counts nothing else.\n");
    printf("contenders: %s\nworkloads: ", contender_names);
    for (size_t i = 0; i < workload_count; i++)
        printf("%s,", workloads[i].name);
    puts("memory");
}

/* The item after this one in a list with commas, or NULL. */
static const char *next_item(const char *item)
{
    const char *comma = strchr(item, ',');
    return comma ? comma + 1 : NULL;
}

static bool same_item(const char *a, const char *b)
{
    size_t length = strcspn(a, ",");
    return length == strcspn(b, ",") && memcmp(a, b, length) == 0;
}

static bool listed(const char *list, const char *name)
{
    for (const char *item = list; item; item = next_item(item))
        if (same_item(item, name))
            return true;
    return false;
}

bool hurries(const Options *options, uint32_t entities)
{
    return options->quick && entities > LARGE / 10;
}

bool wants_workload(const Options *options, const char *name)
{
    return !options->workloads || listed(options->workloads, name);
}

bool wants_contender(const Options *options, const Contender *contender)
{
    return !options->contenders || listed(options->contenders, contender->name) ||
           (contender->variant && listed(options->contenders, contender->variant));
}

static bool refuse(const char *problem, const char *item)
{
    fprintf(stderr, "bench: %s '%.*s'; see --help\n", problem, (int)strcspn(item, ","), item);
    return false;
}

static bool is_workload(const char *item)
{
    for (size_t i = 0; i < workload_count; i++)
        if (same_item(item, workloads[i].name))
            return true;
    return same_item(item, "memory");
}

static bool read_number(const char *item, uint32_t least, uint32_t most, uint32_t *number)
{
    char *end = NULL;
    unsigned long value = strtoul(item, &end, 10);
    *number = (uint32_t)value;
    return isdigit((unsigned char)*item) && (*end == ',' || !*end) && value >= least && value <= most;
}

static bool read_workloads(Options *options, const char *list)
{
    options->workloads = list;
    for (const char *item = list; item; item = next_item(item))
        if (!is_workload(item))
            return refuse("there is no workload", item);
    return true;
}

static bool read_contenders(Options *options, const char *list)
{
    options->contenders = list;
    for (const char *item = list; item; item = next_item(item))
        if (!listed(contender_names, item))
            return refuse("there is no contender", item);
    return true;
}

static bool read_sizes(Options *options, const char *list)
{
    options->size_count = 0;
    for (const char *item = list; item; item = next_item(item)) {
        if (options->size_count == MAX_SIZES)
            return refuse("at most 8 sizes fit, so not", item);
        if (!read_number(item, MIN_ENTITIES, MAX_ENTITIES, &options->sizes[options->size_count++]))
            return refuse("a size is a number from 100 to 1000000, not", item);
    }
    return true;
}

static bool read_rounds(Options *options, const char *value)
{
    if (next_item(value) || !read_number(value, 1, MAX_ROUNDS, &options->rounds)) {
        fprintf(stderr, "bench: rounds are a number from 1 to 99, not '%s'; see --help\n", value);
        return false;
    }
    return true;
}

static bool read_flag(Options *options, const char *flag)
{
    if (strcmp(flag, "--quick") == 0) {
        options->quick = true;
        options->effort = EFFORT / 2;
    } else if (strcmp(flag, "--check") == 0) {
        options->format = AS_CHECKSUMS;
        options->rounds = 1;
        options->effort = EFFORT / 20;
    } else if (strcmp(flag, "--tsv") == 0) {
        options->format = AS_TSV;
    } else if (strcmp(flag, "--cpu-time") == 0) {
        options->cpu_time = true;
    } else if (strcmp(flag, "--help") == 0) {
        options->help = true;
    } else {
        return refuse("there is no option", flag);
    }
    return true;
}

typedef bool (*ValueReader)(Options *options, const char *value);

static ValueReader reader_of(const char *option)
{
    static const struct {
        const char *option;
        ValueReader read;
    } readers[] = {
        {"--workloads", read_workloads},
        {"--contenders", read_contenders},
        {"--sizes", read_sizes},
        {"--rounds", read_rounds},
    };
    for (size_t i = 0; i < sizeof readers / sizeof readers[0]; i++)
        if (strcmp(option, readers[i].option) == 0)
            return readers[i].read;
    return NULL;
}

bool parse_options(Options *options, int argc, char **argv)
{
    *options = (Options){.rounds = 5, .effort = EFFORT};
    for (int i = 1; i < argc; i++) {
        ValueReader read = reader_of(argv[i]);
        if (read && i + 1 == argc)
            return refuse("a value must follow", argv[i]);
        if (read ? !read(options, argv[++i]) : !read_flag(options, argv[i]))
            return false;
    }
    if (options->size_count > 0)
        return true;
    return read_sizes(options, options->format == AS_CHECKSUMS ? "3001" : "10000,1000000");
}
