/* The inspector's HTTP server. It serves the page, and passes on only the requests that get past every guard. */
#ifndef HASA_INSPECTOR_SERVER_H
#define HASA_INSPECTOR_SERVER_H

#include "hasa_inspect.h"
#include "inspector/json.h"

enum {
    HASA_MAX_CONNECTIONS = 32,
    HASA_MAX_BODY_BYTES = 64 << 10,
    HASA_MAX_HEADER_BYTES = 32 << 10, /* libmicrohttpd's memory for a connection */
    HASA_IDLE_SECONDS = 10,
    HASA_TOKEN_DIGITS = 32,
    HASA_REPLY_MESSAGE_SIZE = 2048,
};

typedef struct HasaRequest {
    HasaInspector *inspector;
    const char *route; /* what follows the token in the path */
    bool changes;      /* it is a POST */
    const char *body;  /* whole, and with no NUL in it */
    struct MHD_Connection *connection;

    HasaJson json;                         /* the reply, if `message` stays empty */
    char message[HASA_REPLY_MESSAGE_SIZE]; /* why the request failed */
} HasaRequest;

typedef struct HasaServer {
    HasaInspector *inspector;
    /* Fills in the reply, or gives false for a route that it does not have. */
    bool (*answer)(HasaRequest *request);

    struct MHD_Daemon *daemon;
    uint16_t port;
    char token[HASA_TOKEN_DIGITS + 1];
    char address[sizeof "http://127.0.0.1:65535//" + HASA_TOKEN_DIGITS];
} HasaServer;

/* The caller has set the first two members. Gives false, with errno set, if it cannot listen. */
bool hasa_server_start(HasaServer *server, uint16_t port);
/* Does what can be done without waiting. */
void hasa_server_run(HasaServer *server);
void hasa_server_stop(HasaServer *server);

/* From the query string; "" if it is not there. */
const char *hasa_request_argument(const HasaRequest *request, const char *name);

/* The page, which tools/embed.c compiles in. */
extern const char hasa_inspect_page[];
extern const size_t hasa_inspect_page_length;

#endif
