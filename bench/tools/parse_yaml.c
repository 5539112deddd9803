/* Reads a file's events with libyaml and drops them: the least that any user of that file can do. */
#include <stdbool.h>
#include <stdio.h>
#include <yaml.h>

static bool parse(yaml_parser_t *parser)
{
    yaml_event_t event;
    while (yaml_parser_parse(parser, &event)) {
        bool last = event.type == YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
        if (last)
            return true;
    }
    fprintf(stderr, "parse_yaml: %s\n", parser->problem ? parser->problem : "out of memory");
    return false;
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: parse_yaml FILE\n", stderr);
        return 2;
    }
    FILE *file = fopen(argv[1], "rb");
    if (!file) {
        perror(argv[1]);
        return 1;
    }
    yaml_parser_t parser;
    bool parsed = yaml_parser_initialize(&parser);
    if (parsed) {
        yaml_parser_set_input_file(&parser, file);
        parsed = parse(&parser);
        yaml_parser_delete(&parser);
    }
    fclose(file);
    return parsed ? 0 : 1;
}
