/* Numbers that the page follows over time. They are read here in every frame, since the page asks less often. */
#include "inspector/inspector.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_PLOTS = 8 };

typedef struct Plot {
    HasaEntity entity;
    char path[HASA_PATH_SIZE];
    uint64_t first_frame;
    double samples[HASA_KEPT_FRAMES]; /* by frame, as a ring; NaN where the number was not there */
} Plot;

struct HasaPlots {
    size_t count;
    Plot plots[MOST_PLOTS];
};

HasaPlots *hasa_plots_start(void)
{
    return calloc(1, sizeof(HasaPlots));
}

void hasa_plots_sample(const HasaInspector *inspector)
{
    uint64_t frame = inspector->frame;
    for (Plot *plot = inspector->plots->plots; plot < inspector->plots->plots + inspector->plots->count; plot++) {
        double *sample = &plot->samples[frame % HASA_KEPT_FRAMES];
        if (!hasa_inspect_number(inspector->world, plot->entity, plot->path, sample))
            *sample = NAN;
        if (frame < plot->first_frame)
            plot->first_frame = frame;
        else if (frame - plot->first_frame >= HASA_KEPT_FRAMES)
            plot->first_frame = frame - HASA_KEPT_FRAMES + 1;
    }
}

static Plot *find_plot(HasaPlots *plots, HasaEntity entity, const char *path)
{
    for (Plot *plot = plots->plots; plot < plots->plots + plots->count; plot++)
        if (hasa_same(plot->entity, entity) && strcmp(plot->path, path) == 0)
            return plot;
    return NULL;
}

void hasa_route_plot(HasaRequest *request)
{
    HasaInspector *inspector = request->inspector;
    HasaPlots *plots = inspector->plots;
    const char *path = hasa_request_argument(request, "path");
    HasaEntity entity;
    double number = 0;
    if (!hasa_request_number(request, "entity", &entity.bits) || find_plot(plots, entity, path))
        return;
    if (strlen(path) >= HASA_PATH_SIZE || !hasa_inspect_number(inspector->world, entity, path, &number)) {
        hasa_fail(inspector->world, HASA_BAD_ARGUMENT, "there is no number at '%s'", path);
    } else if (plots->count == MOST_PLOTS) {
        hasa_fail(inspector->world, HASA_LIMIT, "at most %d numbers can be plotted; close a plot first", MOST_PLOTS);
    } else {
        Plot *plot = &plots->plots[plots->count++];
        plot->entity = entity;
        plot->first_frame = inspector->frame;
        memcpy(plot->path, path, strlen(path) + 1);
    }
}

void hasa_route_unplot(HasaRequest *request)
{
    HasaPlots *plots = request->inspector->plots;
    HasaEntity entity;
    Plot *plot = hasa_request_number(request, "entity", &entity.bits)
                     ? find_plot(plots, entity, hasa_request_argument(request, "path"))
                     : NULL;
    if (plot)
        memmove(plot, plot + 1, (size_t)(plots->plots + --plots->count - plot) * sizeof *plot);
}

/* Gives the samples from the frame `since` on, so that the page need not be sent those that it has. */
void hasa_route_plots(HasaRequest *request)
{
    const HasaInspector *inspector = request->inspector;
    HasaJson *json = &request->json;
    uint64_t since = 0;
    if (!hasa_request_number(request, "since", &since))
        return;
    hasa_json_count(json, "frame", inspector->frame);
    hasa_json_open(json, "plots", '[');
    for (const Plot *plot = inspector->plots->plots; plot < inspector->plots->plots + inspector->plots->count; plot++) {
        HasaType type = hasa_type(inspector->world, plot->entity);
        hasa_json_open(json, NULL, '{');
        hasa_json_handle(json, "handle", plot->entity);
        hasa_json_string(json, "type", type ? hasa_type_name(inspector->world, type) : NULL);
        hasa_json_string(json, "path", plot->path);
        hasa_json_count(json, "first_frame", plot->first_frame);
        hasa_json_open(json, "samples", '[');
        for (uint64_t frame = since > plot->first_frame ? since : plot->first_frame; frame <= inspector->frame; frame++)
            hasa_json_real(json, NULL, plot->samples[frame % HASA_KEPT_FRAMES]);
        hasa_json_close(json, ']');
        hasa_json_close(json, '}');
    }
    hasa_json_close(json, ']');
}
