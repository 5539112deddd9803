#include "connection.h"
#include "common/numbers.h"

#include <enet/enet.h>
#include <stdlib.h>
#include <string.h>

enum { CHANNEL_RELIABLE, CHANNEL_FRAMES, CHANNEL_COUNT };
enum { MOST_HELD = 64, GOODBYE_MILLISECONDS = 2000 };

struct Connection {
    ENetHost *host;
    ENetPeer *peer; /* NULL while there is none */
    ENetPacket *received;
    ENetPacket *held[MOST_HELD]; /* by the frame at which they go out */
    uint32_t frame, delay, loss, seed;
};

/* "ADDRESS:PORT", or only the port, on loopback. */
static bool read_address(const char *text, ENetAddress *address)
{
    const char *colon = strrchr(text, ':');
    const char *digits = colon ? colon + 1 : text;
    unsigned long port = strtoul(digits, NULL, 10);
    if (!*digits || digits[strspn(digits, "0123456789")] || port > UINT16_MAX) {
        fprintf(stderr, "arcade: '%s' does not end in a port from 0 to 65535\n", text);
        return false;
    }
    char name[256] = "127.0.0.1";
    if (colon)
        snprintf(name, sizeof name, "%.*s", (int)(colon - text), text);
    address->port = (uint16_t)port;
    if (enet_address_set_host(address, name) == 0)
        return true;
    fprintf(stderr, "arcade: cannot find the address '%s'\n", name);
    return false;
}

Connection *connection_open(const NetworkOptions *options)
{
    const char *text = options->host ? options->host : options->join;
    ENetAddress address;
    if (enet_initialize() != 0 || !read_address(text, &address))
        return NULL;
    Connection *connection = calloc(1, sizeof *connection);
    if (connection) {
        *connection = (Connection){.delay = options->delay, .loss = options->loss, .seed = options->host ? 1 : 2};
        connection->host = enet_host_create(options->host ? &address : NULL, 1, CHANNEL_COUNT, 0, 0);
    }
    if (connection && connection->host &&
        (options->host || enet_host_connect(connection->host, &address, CHANNEL_COUNT, 0)))
        return connection;
    fprintf(stderr, "arcade: cannot %s %s\n", options->host ? "listen on" : "connect to", text);
    connection_close(connection);
    return NULL;
}

void connection_close(Connection *connection)
{
    if (!connection)
        return;
    connection_hang_up(connection);
    Message ignored;
    for (uint32_t start = enet_time_get(); connection->peer && enet_time_get() - start < GOODBYE_MILLISECONDS;)
        connection_poll(connection, 10, &ignored);
    for (int i = 0; i < MOST_HELD; i++)
        enet_packet_destroy(connection->held[i]);
    enet_packet_destroy(connection->received);
    enet_host_destroy(connection->host);
    enet_deinitialize();
    free(connection);
}

uint16_t connection_port(const Connection *connection)
{
    return connection->host->address.port;
}

News connection_poll(Connection *connection, uint32_t milliseconds, Message *message)
{
    enet_packet_destroy(connection->received);
    connection->received = NULL;
    ENetEvent event;
    if (enet_host_service(connection->host, &event, milliseconds) <= 0)
        return NEWS_NONE;
    if (event.type == ENET_EVENT_TYPE_RECEIVE) {
        connection->received = event.packet;
        *message = (Message){event.packet->data, event.packet->dataLength};
        return NEWS_MESSAGE;
    }
    connection->peer = event.type == ENET_EVENT_TYPE_CONNECT ? event.peer : NULL;
    return connection->peer ? NEWS_CONNECTED : NEWS_DISCONNECTED;
}

static void send_packet(Connection *connection, uint8_t channel, ENetPacket *packet)
{
    if (packet && (!connection->peer || enet_peer_send(connection->peer, channel, packet) != 0))
        enet_packet_destroy(packet);
    enet_host_flush(connection->host);
}

void connection_send(Connection *connection, const uint8_t *bytes, size_t size)
{
    send_packet(connection, CHANNEL_RELIABLE, enet_packet_create(bytes, size, ENET_PACKET_FLAG_RELIABLE));
}

void connection_send_frame(Connection *connection, const uint8_t *bytes, size_t size)
{
    if (random_between(&connection->seed, 0, 100) >= (float)connection->loss)
        connection->held[(connection->frame + connection->delay) % MOST_HELD] = enet_packet_create(bytes, size, 0);
    ENetPacket **due = &connection->held[connection->frame++ % MOST_HELD];
    send_packet(connection, CHANNEL_FRAMES, *due);
    *due = NULL;
}

void connection_hang_up(Connection *connection)
{
    if (connection->peer)
        enet_peer_disconnect_later(connection->peer, 0);
}
