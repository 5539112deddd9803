/* Draws the output of `bench --tsv`, from standard input, as an SVG chart on standard output: a panel for each size, a
 * row for each workload, and a bar for hasa's time divided by each peer's, on a logarithmic scale. */
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_ROWS = 1024, NAME = 32 };
enum { LABELS = 130, PANEL = 370, GAP = 20, TOP = 104, BAR = 11, PADDING = 9, OCTAVE = 32, LEAST = -6, MOST = 3 };

typedef struct {
    char workload[NAME], contender[NAME];
    unsigned long entities;
    double nanoseconds;
} Row;

typedef struct {
    Row rows[MAX_ROWS];
    size_t count;
    unsigned long sizes[MAX_ROWS]; /* one for each panel */
    size_t panels;
} Table;

static const struct {
    const char *name, *colour;
} peers[] = {
    {"entt", "#0072b2"}, {"vtable", "#e69f00"}, {"arrays", "#009e73"}, {"memcpy", "#cc79a7"}, {"serial", "#767676"},
};

enum { PEERS = sizeof peers / sizeof peers[0] };

/* Names are held to characters that mean nothing in XML. */
static const char *read_name(const char *text, char name[NAME])
{
    size_t length = strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789_");
    if (length == 0 || length >= NAME || text[length] != '\t')
        return NULL;
    memcpy(name, text, length);
    name[length] = '\0';
    return text + length + 1;
}

static bool read_row(const char *line, Row *row)
{
    char *end = NULL;
    const char *text = read_name(line, row->workload);
    if (!text)
        return false;
    row->entities = strtoul(text, &end, 10);
    text = end != text && *end == '\t' ? read_name(end + 1, row->contender) : NULL;
    if (!text)
        return false;
    row->nanoseconds = strtod(text, &end);
    return isfinite(row->nanoseconds) && row->nanoseconds > 0 && end[strspn(end, "\r\n")] == '\0';
}

static bool read_table(Table *table)
{
    char line[256];
    while (fgets(line, sizeof line, stdin)) {
        if (table->count == MAX_ROWS) {
            fprintf(stderr, "bench-chart: the input has more than %d lines\n", MAX_ROWS);
            return false;
        }
        if (!read_row(line, &table->rows[table->count++])) {
            fprintf(stderr, "bench-chart: line %zu is not 'workload entities contender nanoseconds' with tabs\n",
                    table->count);
            return false;
        }
    }
    return true;
}

/* 0 unless hasa and the peer both ran. */
static double ratio(const Table *table, const char *workload, unsigned long entities, const char *peer)
{
    double ours = 0;
    double theirs = 0;
    for (const Row *row = table->rows; row < table->rows + table->count; row++) {
        if (row->entities != entities || strcmp(row->workload, workload) != 0)
            continue;
        if (strcmp(row->contender, "hasa") == 0)
            ours = row->nanoseconds;
        if (strcmp(row->contender, peer) == 0)
            theirs = row->nanoseconds;
    }
    return theirs > 0 ? ours / theirs : 0;
}

static size_t panel_of(const Table *table, unsigned long entities)
{
    size_t panel = 0;
    while (panel < table->panels && table->sizes[panel] != entities)
        panel++;
    return panel;
}

/* The first workload's sizes make the panels. A workload with a size of its own is drawn in the first. */
static void find_panels(Table *table)
{
    for (const Row *row = table->rows; row < table->rows + table->count; row++)
        if (strcmp(row->workload, table->rows[0].workload) == 0 && panel_of(table, row->entities) == table->panels)
            table->sizes[table->panels++] = row->entities;
}

static double x_of(size_t panel, double octaves)
{
    return LABELS + (double)panel * (PANEL + GAP) + 40 + (fmin(fmax(octaves, LEAST), MOST) - LEAST) * OCTAVE;
}

static void draw_bar(size_t panel, int y, size_t peer, double value)
{
    double one = x_of(panel, 0);
    double end = x_of(panel, log2(value));
    printf("<rect x=\"%.1f\" y=\"%d\" width=\"%.1f\" height=\"%d\" fill=\"%s\"/>", fmin(one, end), y,
           fmax(fabs(end - one), 1), BAR - 1, peers[peer].colour);
    printf("<text x=\"%.1f\" y=\"%d\" font-size=\"10\" text-anchor=\"%s\">%.2f</text>\n", end + (value < 1 ? -3 : 3),
           y + BAR - 2, value < 1 ? "end" : "start", value);
}

/* Takes the rows of one workload, from `first` to `end`. Returns the height, and draws from `y` down if that is not 0.
 */
static int draw_workload(const Table *table, const Row *first, const Row *end, int y)
{
    int height = 0;
    for (const Row *row = first; row < end; row++) {
        int used = 0;
        for (size_t peer = 0; peer < PEERS && strcmp(row->contender, "hasa") == 0; peer++) {
            double value = ratio(table, row->workload, row->entities, peers[peer].name);
            if (value > 0 && y)
                draw_bar(panel_of(table, row->entities) % table->panels, y + used, peer, value);
            used += value > 0 ? BAR : 0;
        }
        height = used > height ? used : height;
    }
    if (height && y) {
        printf("<text x=\"10\" y=\"%d\">%s", y + height / 2 + 4, first->workload);
        if (panel_of(table, first->entities) == table->panels)
            printf(" (%lu)", first->entities);
        puts("</text>");
    }
    return height ? height + PADDING : 0;
}

static int draw_workloads(const Table *table, bool only_measure)
{
    int height = 0;
    const Row *first = table->rows;
    for (const Row *end = first; first < table->rows + table->count; first = end) {
        while (end < table->rows + table->count && strcmp(end->workload, first->workload) == 0)
            end++;
        height += draw_workload(table, first, end, only_measure ? 0 : TOP + height);
    }
    return height;
}

static void draw_axis(const Table *table, size_t panel, int height)
{
    printf("<text x=\"%.1f\" y=\"%d\" font-weight=\"bold\" text-anchor=\"middle\">%lu entities</text>\n",
           x_of(panel, (LEAST + MOST) / 2.0), TOP - 30, table->sizes[panel]);
    for (int octave = LEAST; octave <= MOST; octave++) {
        double x = x_of(panel, octave);
        printf("<path d=\"M%.1f %dv%d\" stroke=\"%s\"/>", x, TOP - 6, height + 4, octave ? "#e8e8e8" : "#222");
        printf("<text x=\"%.1f\" y=\"%d\" font-size=\"10\" text-anchor=\"middle\">%s%d</text>\n", x, TOP - 11,
               octave < 0 ? "1/" : "", 1 << abs(octave));
    }
}

static void draw_legend(const Table *table)
{
    int x = 10;
    for (size_t peer = 0; peer < PEERS; peer++) {
        const Row *row = table->rows;
        while (row < table->rows + table->count && strcmp(row->contender, peers[peer].name) != 0)
            row++;
        if (row == table->rows + table->count)
            continue;
        printf("<rect x=\"%d\" y=\"36\" width=\"10\" height=\"10\" fill=\"%s\"/><text x=\"%d\" y=\"45\">%s</text>\n", x,
               peers[peer].colour, x + 14, peers[peer].name);
        x += 80;
    }
}

static bool draw(Table *table)
{
    find_panels(table);
    int height = draw_workloads(table, true);
    if (height == 0) {
        fputs("bench-chart: no workload has a time for both hasa and a peer\n", stderr);
        return false;
    }
    size_t width = LABELS + table->panels * (PANEL + GAP);
    printf("<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%zu\" height=\"%d\" viewBox=\"0 0 %zu %d\" role=\"img\" "
           "font-family=\"sans-serif\" font-size=\"12\" fill=\"#222\">\n"
           "<title>hasa's time divided by each peer's</title>\n<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n"
           "<text x=\"10\" y=\"22\" font-size=\"14\">hasa's time divided by each peer's. Left of 1, hasa is "
           "faster. Bars stop at the ends of the scale.</text>\n",
           width, TOP + height + PADDING, width, TOP + height + PADDING);
    draw_legend(table);
    for (size_t panel = 0; panel < table->panels; panel++)
        draw_axis(table, panel, height);
    draw_workloads(table, false);
    puts("</svg>");
    return fflush(stdout) == 0 && !ferror(stdout);
}

int main(int argc, char **argv)
{
    if (argc > 1) {
        fprintf(stderr, "usage: build/bench --tsv | %s > chart.svg\n", argv[0]);
        return 2;
    }
    Table table = {0};
    return read_table(&table) && draw(&table) ? 0 : 1;
}
