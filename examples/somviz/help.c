#include "help.h"

enum { LINE_WIDTH = 80, HELP_COLUMN = 26 };

void print_wrapped(const char *text, int column, int indent) {
    for (bool first = true; *text; first = false) {
        const int length = (int)strcspn(text, " "), width = characters_in(text, length);
        if (!first && column + 1 + width > LINE_WIDTH)
            column = printf("\n%*s", indent, "") - 1;
        else if (!first)
            column += printf(" ");
        printf("%.*s", length, text);
        column += width;
        text += length + strspn(text + length, " ");
    }
    putchar('\n');
}

void print_overview(FILE *file) {
    fputs("See what is in a table: polar maps, grid maps and clusters.\n\nUsage:\n", file);
    for (const command *action = commands; action->name; action++)
        fprintf(file, "  somviz %s %s\n      %s\n", action->name, action->operands, action->purpose);
    fputs("\nTo start:\n"
          "  somviz map table.csv --plot report.html\n"
          "  somviz cluster table.csv\n\n"
          "somviz COMMAND --help lists a command's flags.\n",
          file);
}

static void print_flag(const flag *item) {
    const int column =
        item->value ? printf("  --%s %s", item->name, item->value) : printf("  --%s", item->name);
    if (column + 2 > HELP_COLUMN)
        printf("\n%*s", HELP_COLUMN, "");
    else
        printf("%*s", HELP_COLUMN - column, "");
    print_wrapped(item->help, HELP_COLUMN, HELP_COLUMN);
}

void print_help(const command *action) {
    printf("Usage: somviz %s %s [FLAGS]\n\n", action->name, action->operands);
    print_wrapped(action->description, 0, 0);
    puts("\nExamples:");
    for (const char *const *example = action->examples; *example; example++)
        printf("  somviz %s %s\n", action->name, *example);
    for (const section *part = sections; part->topic; part++) {
        if (part->commands & action->id)
            printf("\n%s:\n", part->heading);
        for (const flag *item = all_flags(); item->name; item++)
            if (section_of(item, action->id) == part)
                print_flag(item);
    }
}

void print_version(void) {
    printf("somviz %s\n%s\n", SV_VERSION, sv_build_info());
}
