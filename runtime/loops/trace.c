#include "loops/sweep.h"

static const HasaAddon trace_addon = {.slot = HASA_ADDON_TRACE, .state_size = sizeof(HasaTraceState)};

HasaResult hasa_set_trace(HasaWorld *world, const HasaTrace *trace)
{
    if (hasa_is_parallel(world))
        return hasa_permit(world, NULL, HASA_CHANGE_SWITCH, "hasa_set_trace");
    if (!trace && !world->head.addons[HASA_ADDON_TRACE])
        return HASA_OK;
    HasaTraceState *state = (HasaTraceState *)hasa_start_addon(world, &trace_addon);
    if (!state)
        return hasa_fail(world, HASA_NO_MEMORY, "hasa_set_trace: there is no memory to keep the trace");
    state->trace = trace ? *trace : (HasaTrace){0};
    return HASA_OK;
}

HasaTrace hasa_trace(const HasaWorld *world)
{
    const HasaTraceState *state = (const HasaTraceState *)world->head.addons[HASA_ADDON_TRACE];
    return state ? state->trace : (HasaTrace){0};
}
