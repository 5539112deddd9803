/* The inspector: a web page, served on this computer only, that shows and edits a running world.
 * Link with -lhasa_inspect -lhasa_yaml -lhasa -lmicrohttpd -lyaml -lm.
 *
 *     HasaInspector *inspector = hasa_inspect_open(world, NULL);
 *     if (inspector)
 *         printf("inspect at %s\n", hasa_inspect_address(inspector));
 *     while (running) {
 *         if (hasa_inspect_poll(inspector))
 *             simulate_one_frame(world);
 *         draw(world);
 *     }
 *     hasa_inspect_close(inspector);
 *
 * It has no thread: it reads and changes the world only inside hasa_inspect_poll. */
#ifndef HASA_INSPECT_H
#define HASA_INSPECT_H

#include "hasa.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct HasaInspector HasaInspector;

/* A zero member takes the default. */
typedef struct HasaInspectDef {
    const char *title;    /* the page's heading, which is copied; "World" */
    uint16_t port;        /* on 127.0.0.1; any that is free */
    bool paused;          /* wait for the page before the first frame */
    size_t history_bytes; /* the memory for frames to step back to; 256 MB */
} HasaInspectDef;

/* Starts to listen. `def` may be NULL. On failure it gives NULL, and the world's `on_error` hears why. */
HasaInspector *hasa_inspect_open(HasaWorld *world, const HasaInspectDef *def);

/* The page's address, which holds a secret token. It lasts until the inspector is closed. */
const char *hasa_inspect_address(const HasaInspector *inspector);

/* Call this once before each frame, outside any method, hook or defer scope. It answers the page's waiting requests and
 * never waits for one. True means "simulate this frame", and false that the page has paused the game: skip the
 * simulation, but go on drawing and polling. A loop with no display to wait for should then sleep for a few
 * milliseconds. The page's "step" makes one call true. Its "step back" restores a snapshot inside this call, so a game
 * keeps no pointer into an entity across it. For NULL it is true. */
bool hasa_inspect_poll(HasaInspector *inspector);

/* Call this before the world is freed. NULL does nothing. */
void hasa_inspect_close(HasaInspector *inspector);

#ifdef __cplusplus
}
#endif

#endif
