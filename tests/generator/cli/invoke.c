#define _XOPEN_SOURCE 700

#include "invoke.h"

#include <dirent.h>
#include <unistd.h>

static TestRun latest_run;
static char *latest_text;
static TestPath home;

const TestRun *invoke(Arena *arena, const char *const *words)
{
    int count = 0;
    while (words[count])
        count++;
    test_run_free(&latest_run);
    size_t out_size = 0;
    size_t err_size = 0;
    FILE *out = open_memstream(&latest_run.out, &out_size);
    FILE *err = open_memstream(&latest_run.err, &err_size);
    assert_true(out && err);
    latest_run.status = (int)(arena ? hasa_main_in(arena, count, words, out, err) : hasa_main(count, words, out, err));
    fclose(out);
    fclose(err);
    return &latest_run;
}

int enter_project(void **state)
{
    if (!getcwd(home.text, sizeof home.text) || test_folder_setup(state) != 0 || chdir(*state) != 0)
        return -1;
    test_write_file("game.yaml", SCHEMA);
    return 0;
}

int leave_project(void **state)
{
    return chdir(home.text) == 0 ? test_folder_teardown(state) : -1;
}

const char *contents_of(const char *path)
{
    free(latest_text);
    latest_text = NULL;
    latest_text = test_read_file(path, NULL);
    return latest_text;
}

const char *names_in(const char *folder)
{
    free(latest_text);
    size_t size = 0;
    FILE *names = open_memstream(&latest_text, &size);
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, alphasort);
    assert_true(names && count >= 0);
    for (int i = 0; i < count; i++) {
        if (strcmp(entries[i]->d_name, ".") != 0 && strcmp(entries[i]->d_name, "..") != 0)
            fprintf(names, "%s ", entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    fclose(names);
    return latest_text;
}
