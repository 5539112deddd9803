#define _DEFAULT_SOURCE
#ifdef _WIN32
#define _CRT_RAND_S /* NOLINT(bugprone-reserved-identifier) */
#endif
#include "inspector/server.h"

#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>

#ifndef _WIN32
#include <netinet/in.h>
#include <sys/random.h>
#endif

enum {
    OK = 200,
    BAD_REQUEST = 400,
    FORBIDDEN = 403,
    NOT_FOUND = 404,
    BAD_METHOD = 405,
    TOO_LARGE = 413,
    NO_MEMORY = 503
};

/* A request's body, while it arrives. */
typedef struct Upload {
    size_t length; /* past HASA_MAX_BODY_BYTES if it is too long */
    char bytes[HASA_MAX_BODY_BYTES + 1];
} Upload;

static enum MHD_Result send_response(struct MHD_Connection *connection, unsigned status, const char *type,
                                     struct MHD_Response *response)
{
    const char *const headers[][2] = {
        {"Content-Type", type},
        {"Cache-Control", "no-store"},
        {"X-Content-Type-Options", "nosniff"},
        {"Referrer-Policy", "same-origin"},
        {"Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; "
                                    "img-src data:; connect-src 'self'; frame-ancestors 'none'"},
    };
    if (!response)
        return MHD_NO;
    enum MHD_Result result = MHD_YES;
    for (size_t i = 0; i < sizeof headers / sizeof *headers && result == MHD_YES; i++)
        result = MHD_add_response_header(response, headers[i][0], headers[i][1]);
    if (result == MHD_YES)
        result = MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return result;
}

static enum MHD_Result refuse(struct MHD_Connection *connection, unsigned status, const char *message)
{
    return send_response(connection, status, "text/plain; charset=utf-8",
                         MHD_create_response_from_buffer(strlen(message), (void *)message, MHD_RESPMEM_MUST_COPY));
}

/* Any other name for this address may be one that a web site controls. */
static bool is_our_host(const HasaServer *server, const char *host)
{
    static const char *const names[] = {"127.0.0.1", "localhost"};
    for (size_t i = 0; host && i < sizeof names / sizeof *names; i++) {
        char ours[sizeof "127.0.0.1:65535"];
        snprintf(ours, sizeof ours, "%s:%u", names[i], (unsigned)server->port);
        if (strcmp(host, ours) == 0 || (server->port == 80 && strcmp(host, names[i]) == 0))
            return true;
    }
    return false;
}

static bool is_from_our_page(const HasaServer *server, struct MHD_Connection *connection)
{
    static const char scheme[] = "http://";
    const char *host = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Host");
    const char *origin = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Origin");
    return is_our_host(server, host) &&
           (!origin || (strncmp(origin, scheme, strlen(scheme)) == 0 && strcmp(origin + strlen(scheme), host) == 0));
}

/* It takes as long whichever digit is wrong. */
static bool has_token(const HasaServer *server, const char *path)
{
    if (strlen(path) < HASA_TOKEN_DIGITS + 2 || path[0] != '/' || path[HASA_TOKEN_DIGITS + 1] != '/')
        return false;
    unsigned differences = 0;
    for (size_t i = 0; i < HASA_TOKEN_DIGITS; i++)
        differences |= (unsigned char)(path[i + 1] ^ server->token[i]);
    return differences == 0;
}

static enum MHD_Result find_nul(void *found, enum MHD_ValueKind kind, const char *key, size_t key_size,
                                const char *value, size_t value_size)
{
    (void)kind;
    if (strlen(key) != key_size || (value && strlen(value) != value_size))
        *(bool *)found = true;
    return MHD_YES;
}

static bool holds_nul(struct MHD_Connection *connection, const Upload *upload)
{
    bool found = strlen(upload->bytes) != upload->length;
    MHD_get_connection_values_n(connection, MHD_GET_ARGUMENT_KIND, find_nul, &found);
    return found;
}

static enum MHD_Result refuse_too_large(struct MHD_Connection *connection)
{
    return refuse(connection, TOO_LARGE, "A value may have at most 64 KB.");
}

/* Judges a request by its headers, and makes room for its body. */
static enum MHD_Result begin(const HasaServer *server, struct MHD_Connection *connection, const char *path,
                             const char *method, void **state)
{
    if (!is_from_our_page(server, connection) || !has_token(server, path))
        return refuse(connection, FORBIDDEN, "Open the whole address that the game printed.");
    if (strcmp(method, "GET") != 0 && strcmp(method, "POST") != 0)
        return refuse(connection, BAD_METHOD, "Only GET and POST are served.");
    const char *length = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Content-Length");
    if (length && strtoull(length, NULL, 10) > HASA_MAX_BODY_BYTES)
        return refuse_too_large(connection);
    Upload *upload = malloc(sizeof *upload);
    if (!upload)
        return MHD_NO;
    upload->length = 0;
    *state = upload;
    return MHD_YES;
}

static enum MHD_Result finish(const HasaServer *server, HasaRequest *request)
{
    struct MHD_Connection *connection = request->connection;
    if (!*request->route && !request->changes)
        return send_response(connection, OK, "text/html; charset=utf-8",
                             MHD_create_response_from_buffer(hasa_inspect_page_length, (void *)hasa_inspect_page,
                                                             MHD_RESPMEM_PERSISTENT));
    enum MHD_Result result = MHD_NO;
    if (!server->answer(request))
        result = refuse(connection, NOT_FOUND, "The inspector has no such request.");
    else if (*request->message)
        result = refuse(connection, BAD_REQUEST, request->message);
    else if (request->json.failed)
        result = refuse(connection, NO_MEMORY, "There is no memory for the reply.");
    else
        result = send_response(
            connection, OK, "application/json",
            MHD_create_response_from_buffer(request->json.length, request->json.bytes, MHD_RESPMEM_MUST_COPY));
    free(request->json.bytes);
    return result;
}

/* libmicrohttpd calls this for the headers, for each piece of the body, and once more when the request is whole. */
static enum MHD_Result handle(void *user, struct MHD_Connection *connection, const char *path, const char *method,
                              const char *version, const char *piece, size_t *piece_size, void **state)
{
    (void)version;
    const HasaServer *server = user;
    Upload *upload = *state;
    if (!upload)
        return begin(server, connection, path, method, state);
    if (*piece_size) {
        bool fits = upload->length + *piece_size <= HASA_MAX_BODY_BYTES;
        if (fits)
            memcpy(upload->bytes + upload->length, piece, *piece_size);
        upload->length = fits ? upload->length + *piece_size : HASA_MAX_BODY_BYTES + 1;
        *piece_size = 0;
        return MHD_YES;
    }
    if (upload->length > HASA_MAX_BODY_BYTES)
        return refuse_too_large(connection);
    upload->bytes[upload->length] = '\0';
    if (holds_nul(connection, upload))
        return refuse(connection, BAD_REQUEST, "A request cannot hold a NUL.");
    HasaRequest request = {.inspector = server->inspector,
                           .route = path + HASA_TOKEN_DIGITS + 2,
                           .changes = strcmp(method, "POST") == 0,
                           .body = upload->bytes,
                           .connection = connection};
    return finish(server, &request);
}

static void forget(void *user, struct MHD_Connection *connection, void **state, enum MHD_RequestTerminationCode why)
{
    (void)user, (void)connection, (void)why;
    free(*state);
    *state = NULL;
}

static bool make_token(char *token)
{
    unsigned words[HASA_TOKEN_DIGITS / 8];
#ifdef _WIN32
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (rand_s(&words[i]) != 0)
            return false;
#else
    if (getentropy(words, sizeof words) != 0)
        return false;
#endif
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        snprintf(token + 8 * i, 8 + 1, "%08x", words[i]);
    return true;
}

bool hasa_server_start(HasaServer *server, uint16_t port)
{
    if (!make_token(server->token))
        return false;
    struct sockaddr_in loopback = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    struct MHD_OptionItem options[] = {
        {MHD_OPTION_SOCK_ADDR, 0, &loopback},
        {MHD_OPTION_CONNECTION_LIMIT, HASA_MAX_CONNECTIONS, NULL},
        {MHD_OPTION_CONNECTION_MEMORY_LIMIT, HASA_MAX_HEADER_BYTES, NULL},
        {MHD_OPTION_CONNECTION_TIMEOUT, HASA_IDLE_SECONDS, NULL},
        {MHD_OPTION_END, 0, NULL},
    };
    server->daemon = MHD_start_daemon(MHD_USE_AUTO, port, NULL, NULL, handle, server, MHD_OPTION_ARRAY, options,
                                      MHD_OPTION_NOTIFY_COMPLETED, forget, NULL, MHD_OPTION_END);
    if (!server->daemon)
        return false;
    server->port = MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
    snprintf(server->address, sizeof server->address, "http://127.0.0.1:%u/%s/", (unsigned)server->port, server->token);
    return true;
}

void hasa_server_run(HasaServer *server)
{
    MHD_run(server->daemon);
}

void hasa_server_stop(HasaServer *server)
{
    MHD_stop_daemon(server->daemon);
}

const char *hasa_request_argument(const HasaRequest *request, const char *name)
{
    const char *value = MHD_lookup_connection_value(request->connection, MHD_GET_ARGUMENT_KIND, name);
    return value ? value : "";
}
