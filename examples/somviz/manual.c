/* Run by the build: prints the man page, from the tables that the program parses its flags with. */
#include "flags.h"

static void print_escaped(const char *text) {
    fputs("\\&", stdout); /* so that a leading dot is no request */
    for (; *text; text++) {
        if (*text == '-' || *text == '\\')
            putchar('\\');
        putchar(*text);
    }
    putchar('\n');
}

static void print_command(const command *action) {
    printf(".SS somviz %s %s\n", action->name, action->operands);
    print_escaped(action->description);
    puts(".PP\n.EX");
    for (const char *const *example = action->examples; *example; example++)
        print_escaped(format_text("somviz %s %s", action->name, *example));
    puts(".EE");
}

/* A flag that several sections list stands in the first. */
static void print_flag(const flag *item, const section *part) {
    const char *takers[4];
    int count = 0;
    for (const command *action = commands; action->name; action++)
        if (section_of(item, action->id))
            takers[count++] = action->name;
    if (section_of(item, ALL_COMMANDS) != part)
        return;
    fputs(".TP\n\\fB", stdout);
    print_escaped(format_text("--%s %s", item->name, item->value ? item->value : ""));
    print_escaped(format_text("%s (%s)", item->help, joined(takers, count, ", ")));
}

int main(void) {
    puts(".TH SOMVIZ 1 \"\" \"libsomviz " SV_VERSION "\"\n.nh\n.ad l\n"
         ".SH NAME\nsomviz \\- see what is in a table: polar maps, grid maps and clusters\n"
         ".SH SYNOPSIS\n.nf");
    for (const command *action = commands; action->name; action++)
        printf("\\fBsomviz %s\\fR %s [FLAGS]\n", action->name, action->operands);
    puts(".fi\n.SH DESCRIPTION\n"
         "INPUT is delimited text, .xlsx, .arff, .las, .npy, .lrn or SOM_PAK's .dat, plain or gzipped.\n"
         "Notes, progress and errors go to standard error. A file is written whole or not at all.");
    for (const command *action = commands; action->name; action++)
        print_command(action);
    puts(".SH OPTIONS\nThe commands that take a flag follow it in parentheses.");
    for (const section *part = sections; part->topic; part++) {
        printf(".SS %s\n", part->heading);
        for (const flag *item = all_flags(); item->name; item++)
            print_flag(item, part);
    }
    puts(".SH EXIT STATUS\n0 on success, 1 for a failure, and 2 for a wrong command line.");
    release_memory();
    return fflush(stdout) != 0;
}
