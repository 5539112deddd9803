#define _XOPEN_SOURCE 700

#include "support/command.h"

#include "support/files.h"
#include "support/test.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

typedef struct CommandLine {
    char text[16384];
} CommandLine;

static void format_line(CommandLine *line, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

static void format_line(CommandLine *line, const char *format, va_list arguments)
{
    int length = vsnprintf(line->text, sizeof line->text, format, arguments);
    assert_true(length >= 0 && (size_t)length < sizeof line->text);
}

static int run_shell(CommandLine *line, const char *out, const char *err)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, out, O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, err, O_WRONLY | O_CREAT, 0600);
    char *arguments[] = {"sh", "-c", line->text, NULL};
    pid_t child = 0;
    int error = posix_spawnp(&child, "sh", &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    assert_int_equal(error, 0);

    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

static TestRun capture(CommandLine *line)
{
    TestPath folder = test_folder_new();
    TestPath out = test_path(folder.text, "out");
    TestPath err = test_path(folder.text, "err");
    TestRun run = {.status = run_shell(line, out.text, err.text)};
    run.out = test_read_file(out.text, NULL);
    run.err = test_read_file(err.text, NULL);
    test_folder_remove(folder.text);
    return run;
}

TestRun test_run(const char *format, ...)
{
    CommandLine line;
    va_list arguments;
    va_start(arguments, format);
    format_line(&line, format, arguments);
    va_end(arguments);
    return capture(&line);
}

void test_run_free(TestRun *run)
{
    free(run->out);
    free(run->err);
    *run = (TestRun){0};
}

void test_run_ok(const char *format, ...)
{
    CommandLine line;
    va_list arguments;
    va_start(arguments, format);
    format_line(&line, format, arguments);
    va_end(arguments);

    TestRun run = capture(&line);
    int status = run.status;
    if (status != 0)
        fprintf(stderr, "$ %s\n%s%s", line.text, run.out, run.err);
    test_run_free(&run);
    assert_int_equal(status, 0);
}
