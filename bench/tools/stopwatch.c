/* Runs a command several times and prints the least processor time, in seconds, that it and its children took. */
#define _POSIX_C_SOURCE 200809L

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static double seconds_of_children(void)
{
    struct rusage usage = {0};
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

static bool succeeds(char **command)
{
    pid_t child = fork();
    if (child == 0) {
        execvp(command[0], command);
        perror(command[0]);
        _exit(127);
    }
    int status = 0;
    return child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

int main(int argc, char **argv)
{
    long runs = argc > 2 ? strtol(argv[1], NULL, 10) : 0;
    if (runs < 1) {
        fputs("usage: stopwatch RUNS COMMAND [ARGUMENT...]\n", stderr);
        return 2;
    }
    double least = 0;
    for (long run = 0; run < runs; run++) {
        double before = seconds_of_children();
        if (!succeeds(argv + 2)) {
            fprintf(stderr, "stopwatch: %s failed\n", argv[2]);
            return 1;
        }
        double taken = seconds_of_children() - before;
        if (run == 0 || taken < least)
            least = taken;
    }
    printf("%.4f\n", least);
    return 0;
}
