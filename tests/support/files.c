#define _XOPEN_SOURCE 700

#include "support/files.h"

#include "support/test.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>

static void require(bool done, const char *action, const char *path)
{
    if (!done)
        fail_msg("cannot %s %s: %s", action, path, strerror(errno));
}

TestPath test_path(const char *folder, const char *name)
{
    TestPath path;
    int length = snprintf(path.text, sizeof path.text, "%s/%s", folder, name);
    assert_true(length > 0 && (size_t)length < sizeof path.text);
    return path;
}

static TestPath absolute_path(const char *folder, const char *name)
{
    char *absolute = realpath(folder, NULL);
    require(absolute != NULL, "find", folder);
    TestPath path = test_path(absolute, name);
    free(absolute);
    return path;
}

TestPath test_built(const char *name)
{
    const char *folder = getenv("HASA_BUILD");
    return absolute_path(folder ? folder : "build", name);
}

TestPath test_folder_new(void)
{
    const char *parent = getenv("TMPDIR");
    TestPath folder = absolute_path(parent && *parent ? parent : "/tmp", "hasa-test-XXXXXX");
    require(mkdtemp(folder.text) != NULL, "create", folder.text);
    return folder;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status;
    (void)kind;
    (void)walk;
    return remove(path);
}

void test_folder_remove(const char *folder)
{
    require(nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS) == 0, "remove", folder);
}

int test_folder_setup(void **state)
{
    TestPath folder = test_folder_new();
    *state = strdup(folder.text);
    return *state ? 0 : -1;
}

int test_folder_teardown(void **state)
{
    test_folder_remove(*state);
    free(*state);
    return 0;
}

bool test_file_exists(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0;
}

char *test_read_file(const char *path, size_t *length)
{
    struct stat status;
    require(stat(path, &status) == 0, "find", path);
    FILE *file = fopen(path, "rb");
    require(file != NULL, "open", path);
    size_t size = (size_t)status.st_size;
    char *bytes = calloc(size + 1, 1);
    assert_non_null(bytes);
    require(fread(bytes, 1, size, file) == size, "read", path);
    fclose(file);
    if (length)
        *length = size;
    return bytes;
}

static void create_parents(const char *path)
{
    TestPath copy = test_path(path, "");
    copy.text[strlen(path)] = '\0';
    for (char *slash = strchr(copy.text + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        require(test_file_exists(copy.text) || mkdir(copy.text, 0777) == 0, "create", copy.text);
        *slash = '/';
    }
}

void test_write_bytes(const char *path, const void *bytes, size_t length)
{
    create_parents(path);
    FILE *file = fopen(path, "wb");
    require(file != NULL, "create", path);
    bool written = fwrite(bytes, 1, length, file) == length;
    require(fclose(file) == 0 && written, "write", path);
}

void test_write_file(const char *path, const char *text)
{
    test_write_bytes(path, text, strlen(text));
}
