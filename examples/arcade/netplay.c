#include "netplay.h"
#include "connection.h"
#include "hasa_wire.h"
#include "prediction.h"

#include <inttypes.h>
#include <stdlib.h>

/* A message is its kind, and then numbers of 8 bytes. */
typedef enum Kind {
    KIND_HELLO,   /* from both: the fingerprint */
    KIND_WELCOME, /* from the host: its frame, and then its world, packed */
    KIND_BUTTONS, /* how far the sender has heard; a final frame and its hash; a frame, and a byte for it and each later
                     one */
    KIND_PARTED,  /* a frame whose hashes differ, and then the world before it, packed */
} Kind;

typedef enum Phase { PHASE_ALONE, PHASE_JOINING, PHASE_TOGETHER, PHASE_PARTED, PHASE_DONE, PHASE_FAILED } Phase;

enum {
    NUMBER_SIZE = 8,
    SCRIPT_ALONE_FRAMES = 5 * FRAMES_PER_SECOND, /* a script would finish before anyone joined, so it waits here */
    MOST_DIFFERENCES = 20,
};

struct Netplay {
    HasaWorld *world;
    Connection *connection;
    Prediction prediction;
    Phase phase;
    Seat seat;
    bool headless, has_met;
    uint32_t last_frame; /* UINT32_MAX without --frames */
    uint32_t delivered;  /* the other has our buttons for all frames before this one */
    int events_before;   /* those of the frames before a guest joined, which it never sees */
    int differences;
};

static uint8_t *put_number(uint8_t *at, uint64_t number)
{
    for (int i = 0; i < NUMBER_SIZE; i++)
        *at++ = (uint8_t)(number >> 8 * i);
    return at;
}

/* What a message lacks reads as zero. */
static uint64_t take_number(Message *message)
{
    uint64_t number = 0;
    for (int i = 0; i < NUMBER_SIZE && message->size > 0; i++, message->size--)
        number |= (uint64_t)*message->bytes++ << 8 * i;
    return number;
}

static void fail(Netplay *netplay, const char *reason)
{
    fprintf(stderr, "arcade: %s\n", reason);
    netplay->phase = PHASE_FAILED;
}

static int events_so_far(const HasaWorld *world)
{
    return arcade_globals(world)->tally.shots + arcade_globals(world)->tally.explosions;
}

static void send_world(Netplay *netplay, Kind kind, uint32_t frame, const HasaSnapshot *snapshot)
{
    size_t size = snapshot ? hasa_snapshot_pack(snapshot, NULL, NULL, 0) : 0;
    uint8_t *bytes = size ? malloc(1 + NUMBER_SIZE + size) : NULL;
    if (!bytes) {
        fail(netplay, "there is no memory to send the world");
        return;
    }
    bytes[0] = (uint8_t)kind;
    hasa_snapshot_pack(snapshot, NULL, put_number(bytes + 1, frame), size);
    connection_send(netplay->connection, bytes, 1 + NUMBER_SIZE + size);
    free(bytes);
}

/* Joining */

static void send_hello(Netplay *netplay)
{
    uint8_t bytes[1 + NUMBER_SIZE] = {KIND_HELLO};
    put_number(bytes + 1, hasa_world_fingerprint(netplay->world));
    connection_send(netplay->connection, bytes, sizeof bytes);
}

static void start_together(Netplay *netplay)
{
    prediction_free(&netplay->prediction);
    prediction_start(&netplay->prediction, netplay->world, netplay->seat);
    netplay->delivered = netplay->prediction.first;
    netplay->phase = PHASE_TOGETHER;
    netplay->has_met = true;
    printf("arcade: the players met at frame %" PRIu32 "\n", netplay->prediction.first);
}

static void hear_hello(Netplay *netplay, Message message)
{
    bool same_rules = take_number(&message) == hasa_world_fingerprint(netplay->world);
    if (!same_rules && netplay->seat == SEAT_GUEST) {
        fail(netplay, "the host plays by other rules: its schema, its values or its hasa differ");
    } else if (!same_rules) {
        fputs("arcade: a guest with other rules was turned away\n", stderr);
        connection_hang_up(netplay->connection);
    } else if (netplay->phase == PHASE_ALONE) {
        player_add_guest(netplay->world);
        start_together(netplay);
        HasaSnapshot *snapshot = hasa_snapshot_take(netplay->world);
        send_world(netplay, KIND_WELCOME, netplay->prediction.first, snapshot);
        hasa_snapshot_free(snapshot);
    }
}

static void hear_welcome(Netplay *netplay, Message message)
{
    take_number(&message);
    HasaSnapshot *snapshot = hasa_snapshot_unpack(netplay->world, NULL, message.bytes, message.size);
    if (snapshot && hasa_snapshot_restore(netplay->world, snapshot) == HASA_OK) {
        netplay->events_before = events_so_far(netplay->world);
        start_together(netplay);
    } else {
        fail(netplay, "the host's world cannot be used");
    }
    hasa_snapshot_free(snapshot);
}

/* The host plays on without the guest's ship. */
static void hear_goodbye(Netplay *netplay)
{
    if (netplay->phase == PHASE_TOGETHER && prediction_confirmed(&netplay->prediction) >= netplay->last_frame) {
        netplay->phase = PHASE_DONE;
    } else if (netplay->seat == SEAT_GUEST || netplay->phase == PHASE_PARTED) {
        fail(netplay, netplay->has_met ? "the other player has gone" : "no host answers there");
    } else if (netplay->phase == PHASE_TOGETHER) {
        puts("arcade: the guest has gone");
        hasa_destroy(netplay->world, player_at(netplay->world, SEAT_GUEST));
        netplay->phase = PHASE_ALONE;
    }
}

/* Hashes that part */

/* NULL unless the world before this frame is final here, and still kept. */
static const KeptFrame *final_frame(Netplay *netplay, uint64_t number)
{
    Prediction *prediction = &netplay->prediction;
    bool is_final = number <= prediction->heard && number <= prediction->wrong && number < prediction->next;
    bool is_kept = number >= prediction->first && number + KEPT_FRAMES > prediction->next;
    return is_final && is_kept ? prediction_frame(prediction, (uint32_t)number) : NULL;
}

static void part(Netplay *netplay, uint32_t number, const KeptFrame *frame)
{
    netplay->phase = PHASE_PARTED;
    send_world(netplay, KIND_PARTED, number, frame->before);
}

static void print_difference(const HasaDifference *difference, void *user)
{
    Netplay *netplay = user;
    if (netplay->differences++ >= MOST_DIFFERENCES)
        return;
    HasaType type = hasa_type(netplay->world, difference->entity);
    fprintf(stderr, "  %s%s%s is %s here, and %s there\n", type ? hasa_type_name(netplay->world, type) : "",
            type ? ": " : "", difference->path, difference->before, difference->after);
}

static void hear_parted(Netplay *netplay, Message message)
{
    uint64_t number = take_number(&message);
    const KeptFrame *frame = final_frame(netplay, number);
    HasaSnapshot *theirs = frame ? hasa_snapshot_unpack(netplay->world, NULL, message.bytes, message.size) : NULL;
    if (theirs) {
        if (netplay->phase != PHASE_PARTED)
            part(netplay, (uint32_t)number, frame);
        fprintf(stderr, "arcade: before frame %" PRIu64 ":\n", number);
        hasa_snapshot_diff(frame->before, theirs, print_difference, netplay);
    }
    hasa_snapshot_free(theirs);
    fail(netplay, "the two worlds have parted");
}

/* Playing */

/* Each message repeats all the buttons that the other has not yet heard, so a lost one needs no sending again. */
static void send_buttons(Netplay *netplay)
{
    Prediction *prediction = &netplay->prediction;
    uint32_t checked = prediction_confirmed(prediction) - 1;
    const KeptFrame *frame = final_frame(netplay, checked);
    uint8_t bytes[1 + 4 * NUMBER_SIZE + KEPT_FRAMES] = {KIND_BUTTONS};
    uint8_t *at = put_number(bytes + 1, prediction->heard);
    at = put_number(at, frame ? checked : UINT64_MAX);
    at = put_number(at, frame ? frame->hash : 0);
    at = put_number(at, netplay->delivered);
    for (uint32_t number = netplay->delivered; number < prediction->next && at < bytes + sizeof bytes; number++)
        *at++ = (uint8_t)prediction_frame(prediction, number)->buttons[netplay->seat];
    connection_send_frame(netplay->connection, bytes, (size_t)(at - bytes));
}

static void hear_buttons(Netplay *netplay, Message message)
{
    uint64_t delivered = take_number(&message);
    uint64_t checked = take_number(&message);
    uint64_t hash = take_number(&message);
    uint32_t first = (uint32_t)take_number(&message);
    if (delivered > netplay->delivered && delivered <= netplay->prediction.next)
        netplay->delivered = (uint32_t)delivered;
    for (uint32_t i = 0; i < message.size; i++)
        prediction_hear(&netplay->prediction, first + i, message.bytes[i]);
    if (!prediction_correct(&netplay->prediction))
        fail(netplay, "a rollback failed");
    const KeptFrame *frame = final_frame(netplay, checked);
    if (frame && frame->hash != hash)
        part(netplay, (uint32_t)checked, frame);
}

static void hear(Netplay *netplay, Message message)
{
    if (message.size == 0)
        return;
    Kind kind = (Kind)*message.bytes++;
    message.size--;
    if (kind == KIND_HELLO)
        hear_hello(netplay, message);
    else if (kind == KIND_WELCOME && netplay->phase == PHASE_JOINING)
        hear_welcome(netplay, message);
    else if (kind == KIND_BUTTONS && netplay->phase == PHASE_TOGETHER)
        hear_buttons(netplay, message);
    else if (kind == KIND_PARTED && (netplay->phase == PHASE_TOGETHER || netplay->phase == PHASE_PARTED))
        hear_parted(netplay, message);
}

static void listen_for(Netplay *netplay, uint32_t milliseconds)
{
    Message message;
    for (News news;
         !netplay_progress(netplay).is_over && (news = connection_poll(netplay->connection, milliseconds, &message));
         milliseconds = 0) {
        if (news == NEWS_CONNECTED)
            send_hello(netplay);
        else if (news == NEWS_MESSAGE)
            hear(netplay, message);
        else
            hear_goodbye(netplay);
    }
}

static void play_alone(Netplay *netplay, ArcadeButtons buttons)
{
    ArcadeGlobals *globals = arcade_globals(netplay->world);
    if (globals->frame >= netplay->last_frame) {
        netplay->phase = PHASE_DONE;
    } else if (!netplay->headless || netplay->has_met || globals->frame < SCRIPT_ALONE_FRAMES) {
        globals->buttons[SEAT_HOST] = buttons;
        hasa_events_frame(netplay->world, globals->frame);
        game_step(netplay->world);
        hasa_events_confirm(netplay->world, globals->frame - 1);
    }
}

/* The first to know that both have all the buttons leaves, and that tells the other. */
static void play_together(Netplay *netplay, ArcadeButtons buttons)
{
    Prediction *prediction = &netplay->prediction;
    if (prediction->next < netplay->last_frame && !prediction_advance(prediction, buttons))
        fail(netplay, "a frame cannot be kept");
    else if (prediction_confirmed(prediction) >= netplay->last_frame && netplay->delivered >= netplay->last_frame)
        netplay->phase = PHASE_DONE;
    else
        send_buttons(netplay);
}

void netplay_step(Netplay *netplay, ArcadeButtons buttons)
{
    uint32_t frame = arcade_globals(netplay->world)->frame;
    listen_for(netplay, 0);
    if (netplay->phase == PHASE_ALONE)
        play_alone(netplay, buttons);
    else if (netplay->phase == PHASE_TOGETHER)
        play_together(netplay, buttons);
    if (netplay->headless && frame == arcade_globals(netplay->world)->frame)
        listen_for(netplay, 1);
}

Netplay *netplay_new(HasaWorld *world, const Options *options)
{
    Connection *connection = connection_open(&options->network);
    Netplay *netplay = connection ? malloc(sizeof *netplay) : NULL;
    if (!netplay) {
        connection_close(connection);
        return NULL;
    }
    bool hosts = options->network.host != NULL;
    *netplay = (Netplay){.world = world,
                         .connection = connection,
                         .phase = hosts ? PHASE_ALONE : PHASE_JOINING,
                         .seat = hosts ? SEAT_HOST : SEAT_GUEST,
                         .headless = options->headless,
                         .last_frame = options->frames ? options->frames : UINT32_MAX};
    if (hosts) {
        printf("arcade: a guest can join on port %u\n", (unsigned)netplay_port(netplay));
        fflush(stdout);
    }
    return netplay;
}

void netplay_free(Netplay *netplay)
{
    if (!netplay)
        return;
    connection_close(netplay->connection);
    prediction_free(&netplay->prediction);
    free(netplay);
}

uint16_t netplay_port(const Netplay *netplay)
{
    return connection_port(netplay->connection);
}

Progress netplay_progress(const Netplay *netplay)
{
    return (Progress){arcade_globals(netplay->world)->frame, netplay->phase >= PHASE_DONE,
                      netplay->phase == PHASE_FAILED};
}

void netplay_print_account(const Netplay *netplay)
{
    printf("%6d events in the frames that were played here\n", events_so_far(netplay->world) - netplay->events_before);
    printf("%6d rollbacks\n%6d frames replayed\n", netplay->prediction.rollbacks, netplay->prediction.frames_replayed);
}
