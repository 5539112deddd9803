#include "harness/options.h"

#include "harness/entries.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EFFORT = 200000 };

void print_help(void)
{
    puts("usage: bench [OPTION...]\n"
         "Times hasa against its peers. Exits 1 if their checksums differ.\n\n"
         "  --workloads A,B   run only these\n"
         "  --contenders A,B  run only these\n"
         "  --sizes N,M       entities, from 100 to 1000000 (default: 10000,1000000); some workloads have their own\n"
         "  --rounds N        interleaved rounds (default: 7, and 2 above 100000 entities)\n"
         "  --quick           take fewer samples in 3 rounds; above 100000 entities run one round, of the variant\n"
         "                    that won at the size before, and run vtable only in frame and tick\n"
         "  --check           one small round that prints checksums and no times\n"
         "  --tsv             print workload, size, contender and the least nanoseconds or bytes for an operation\n"
         "  --operations      one short round; prints, as --tsv does, how many operations each variant timed\n"
         "  --cpu-time        count this thread's processor time, which is steadier on a busy machine\n\n"
         "Workloads and their contenders:");
    for (const Workload *workload = workloads; workload < workloads + workload_count; workload++) {
        printf("  %-18s", workload->name);
        for (const Entry *entry = workload->entries; entry < workload->entries + workload->count; entry++)
            printf(" %s%s%s", entry->contender, entry->variant ? "/" : "", entry->variant ? entry->variant : "");
        putchar('\n');
    }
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

bool is_large(uint32_t size)
{
    return size > 100000;
}

bool is_memory(const char *workload)
{
    return strncmp(workload, "bytes_", strlen("bytes_")) == 0;
}

uint32_t rounds_at(const Options *options, uint32_t size)
{
    if (options->rounds)
        return options->rounds;
    if (options->quick)
        return is_large(size) ? 1 : 3;
    return is_large(size) ? 2 : 7;
}

bool hurries(const Options *options, uint32_t size)
{
    return options->quick && is_large(size);
}

bool wants_workload(const Options *options, const char *name)
{
    return !options->workloads || listed(options->workloads, name);
}

bool wants_contender(const Options *options, const Entry *entry)
{
    return !options->contenders || listed(options->contenders, entry->contender) ||
           (entry->variant && listed(options->contenders, entry->variant));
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
    return false;
}

static bool is_contender(const char *item)
{
    for (const Workload *workload = workloads; workload < workloads + workload_count; workload++)
        for (const Entry *entry = workload->entries; entry < workload->entries + workload->count; entry++)
            if (same_item(item, entry->contender) || (entry->variant && same_item(item, entry->variant)))
                return true;
    return false;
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
        if (!is_contender(item))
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
    } else if (strcmp(flag, "--check") == 0 || strcmp(flag, "--operations") == 0) {
        options->format = strcmp(flag, "--check") == 0 ? AS_CHECKSUMS : AS_OPERATIONS;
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
    *options = (Options){.effort = EFFORT};
    for (int i = 1; i < argc; i++) {
        ValueReader read = reader_of(argv[i]);
        if (read && i + 1 == argc)
            return refuse("a value must follow", argv[i]);
        if (read ? !read(options, argv[++i]) : !read_flag(options, argv[i]))
            return false;
    }
    if (options->size_count > 0)
        return true;
    if (options->format == AS_CHECKSUMS)
        return read_sizes(options, "3001");
    return read_sizes(options, options->format == AS_OPERATIONS ? "10000" : "10000,1000000");
}
