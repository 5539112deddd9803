/* Messages to and from one other player, over ENet. It can delay and lose them on purpose. */
#ifndef EXAMPLES_ARCADE_CONNECTION_H
#define EXAMPLES_ARCADE_CONNECTION_H

#include "common/options.h"

#include <stddef.h>

typedef struct Connection Connection;

typedef enum News { NEWS_NONE, NEWS_CONNECTED, NEWS_MESSAGE, NEWS_DISCONNECTED } News;

/* The bytes that are yet to be read. They last until the next poll. */
typedef struct Message {
    const uint8_t *bytes;
    size_t size;
} Message;

/* Starts to listen, or to connect. NULL after a message. */
Connection *connection_open(const NetworkOptions *options);
/* Delivers what must arrive, and says goodbye. NULL does nothing. */
void connection_close(Connection *connection);
uint16_t connection_port(const Connection *connection);

News connection_poll(Connection *connection, uint32_t milliseconds, Message *message);
/* Sends a message that arrives, and in order. */
void connection_send(Connection *connection, const uint8_t *bytes, size_t size);
/* Sends a message that may not. Call it once a frame, since the delay counts these calls. */
void connection_send_frame(Connection *connection, const uint8_t *bytes, size_t size);
/* Ends the connection once what must arrive has. */
void connection_hang_up(Connection *connection);

#endif
