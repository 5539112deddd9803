/* Temporary folders and whole files. Each function fails the running test if the system refuses it. */
#ifndef HASA_TESTS_SUPPORT_FILES_H
#define HASA_TESTS_SUPPORT_FILES_H

#include <stdbool.h>
#include <stddef.h>

typedef struct TestPath {
    char text[1024];
} TestPath;

/* "folder/name" */
TestPath test_path(const char *folder, const char *name);
/* The absolute path of something in the running variant's output folder: test_built("hasa"). */
TestPath test_built(const char *name);

/* A new, empty folder, by its absolute path. */
TestPath test_folder_new(void);
/* Removes a folder and all that is in it. */
void test_folder_remove(const char *folder);
/* A cmocka fixture. *state is the path of a new folder, as a string. */
int test_folder_setup(void **state);
int test_folder_teardown(void **state);
#define test_in_folder(test) cmocka_unit_test_setup_teardown(test, test_folder_setup, test_folder_teardown)

bool test_file_exists(const char *path);
/* The file's bytes and a NUL, for the caller to free. `length` may be NULL. */
char *test_read_file(const char *path, size_t *length);
/* These two create the file's folders. */
void test_write_file(const char *path, const char *text);
void test_write_bytes(const char *path, const void *bytes, size_t length);

#endif
