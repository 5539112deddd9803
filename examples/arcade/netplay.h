/* Two players over UDP. The host plays alone until a guest joins, and then each sends only its buttons. */
#ifndef EXAMPLES_ARCADE_NETPLAY_H
#define EXAMPLES_ARCADE_NETPLAY_H

#include "common/platform.h"
#include "game.h"

typedef struct Netplay Netplay;

/* `world` holds a new game, which a guest replaces with the host's. NULL after a message. */
Netplay *netplay_new(HasaWorld *world, const Options *options);
/* NULL does nothing. */
void netplay_free(Netplay *netplay);
uint16_t netplay_port(const Netplay *netplay);

/* Hears the other player, plays a frame unless it must wait for them, and tells them. */
void netplay_step(Netplay *netplay, ArcadeButtons buttons);
Progress netplay_progress(const Netplay *netplay);
void netplay_print_account(const Netplay *netplay);

#endif
