/* Where a save's bytes go. */
#include "files/writer.h"

#include "scene/format.h"

#include <inttypes.h>

enum { BUFFER_SIZE = 64 * 1024, FIRST_CAPACITY = 4096 };

void hasa_check_os(Writer *writer, OsError error)
{
    enum { LONGEST_PATH = 200 };
    if (!error || writer->result != HASA_OK)
        return;
    size_t length = strlen(writer->job.path), cut = length > LONGEST_PATH ? length - LONGEST_PATH : 0;
    writer->result = hasa_fail(writer->job.world, HASA_BAD_FILE, "%s: cannot write '%s%s': %s", writer->job.call,
                               cut ? "..." : "", writer->job.path + cut, hasa_os_reason(error));
}

static bool check_size(Writer *writer, size_t more)
{
    size_t size = writer->flushed + writer->length;
    if (writer->result == HASA_OK && (size > FILE_SIZE_LIMIT || more > FILE_SIZE_LIMIT - size))
        writer->result = hasa_fail(writer->job.world, HASA_LIMIT, "%s: the save would pass the limit of %d MB",
                                   writer->job.call, FILE_SIZE_LIMIT / MEGABYTE);
    return writer->result == HASA_OK;
}

static void flush(Writer *writer)
{
    writer->checksum = hasa_checksum(writer->checksum, writer->bytes, writer->length);
    hasa_check_os(writer, hasa_os_write(writer->file, writer->bytes, writer->length));
    writer->flushed += writer->length;
    writer->length = 0;
}

void hasa_put_slowly(Writer *writer, const char *bytes, size_t length)
{
    if (!check_size(writer, length))
        return;
    if (writer->file && writer->length)
        flush(writer);
    size_t wanted = writer->length + length + 1, least = writer->file ? BUFFER_SIZE : FIRST_CAPACITY;
    char *grown = hasa_grow(writer->job.world, writer->bytes, &writer->capacity, wanted > least ? wanted : least, 1);
    if (!grown) {
        if (writer->result == HASA_OK)
            writer->result =
                hasa_fail(writer->job.world, HASA_NO_MEMORY, "%s: there is no memory for the text", writer->job.call);
        return;
    }
    writer->bytes = grown;
    memcpy(grown + writer->length, bytes, length);
    writer->length += length;
}

void hasa_end_text(Writer *writer)
{
    if (writer->result != HASA_OK)
        return;
    char line[sizeof CHECKSUM_KEY + CHECKSUM_DIGITS + 1];
    (void)snprintf(line, sizeof line, CHECKSUM_KEY "%016" PRIx64 "\n",
                   hasa_checksum(writer->checksum, writer->bytes, writer->length));
    put(writer, writer->as_scene ? "" : line);
    if (!check_size(writer, 0))
        return;
    if (writer->file)
        flush(writer);
    else
        writer->bytes[writer->length] = '\0';
}
