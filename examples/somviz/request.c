#include "request.h"

#include "help.h"
#include "progress.h"

#include <getopt.h>
#include <stdlib.h>

enum { OPERAND = 1, FIRST_FLAG = 256, DEFAULT_QUALITY_SAMPLE = 500, MOST_TOP_TERMS = 1000 };

static const flag *flag_named(const char *name) {
    const flag *item = all_flags();
    while (item->name && !same(item->name, name))
        item++;
    return item;
}

const char *flag_value(const request *asked, const char *name) {
    return asked->values[flag_named(name) - all_flags()];
}

/* What the clusters of `map --cluster` get of a flag that a map takes too. */
static const char *shared_with_clusters(const flag *item, const char *value) {
    if (same(item->name, "scale"))
        return has_word("minmax zscore", value)        ? "zscore"
               : has_word("log arcsinh robust", value) ? value
                                                       : NULL;
    return is_run_flag(item) || is_curve_flag(item) || has_word("seed cofactor", item->name) ? value : NULL;
}

int32_t options_for(const request *asked, const char *topic, sv_options **options) {
    *options = new_options();
    for (const flag *item = all_flags(); item->name; item++) {
        const char *value = flag_value(asked, item->name);
        if (asked->action->id == MAP && same(topic, "hsom") && has_word(item->topics, "map"))
            value = shared_with_clusters(item, value);
        if (item->option && has_word(item->topics, topic))
            CALL(sv_options_set(*options, item->option, value));
    }
    return reported(sv_options_set_progress(*options, show_progress, NULL));
}

int32_t run_options(const request *asked, sv_options **options) {
    TRY(options_for(asked, "run", options));
    for (const flag *item = all_flags(); item->name; item++)
        if (is_run_flag(item))
            CALL(sv_options_set(*options, item->option, flag_value(asked, item->name)));
    return SV_OK;
}

/* Levenshtein's distance. */
static int edits_between(const char *a, const char *b) {
    const int length = (int)strlen(b);
    int *row = NEW(length + 1, int);
    for (int j = 0; j <= length; j++)
        row[j] = j;
    for (; *a; a++) {
        for (int j = 1, diagonal = row[0]++; j <= length; j++) {
            const int swapped = diagonal + (*a != b[j - 1]);
            const int gapped = 1 + (row[j] < row[j - 1] ? row[j] : row[j - 1]);
            diagonal = row[j];
            row[j] = swapped < gapped ? swapped : gapped;
        }
    }
    return row[length];
}

static int32_t refuse_unknown(const command *action, const char *argument) {
    const char *typed = format_text("%.*s", (int)strcspn(argument, "="), argument), *nearest = NULL;
    int fewest = 4;
    for (const flag *item = all_flags(); item->name; item++) {
        const int edits = edits_between(typed + strspn(typed, "-"), item->name);
        if (edits < fewest && 2 * edits <= (int)strlen(item->name) && section_of(item, action->id)) {
            fewest = edits;
            nearest = item->name;
        }
    }
    if (nearest)
        return FAIL(MISUSE, "there is no flag %s; did you mean --%s?", typed, nearest);
    return FAIL(MISUSE, "there is no flag %s; see somviz %s --help", typed, action->name);
}

static void add_output(request *asked, const char *flag_name, const char *path) {
    output_file *added = &asked->outputs[asked->output_count++];
    *added = (output_file){.flag = flag_name, .path = path, .extension = extension_of(path)};
    const char *colon = strchr(path, ':');
    const char *prefix = colon ? format_text("%.*s", (int)(colon - path), path) : NULL;
    if (same(flag_name, "plot") && has_word(flag_named("view")->value, prefix)) {
        added->view = prefix;
        added->path = colon + 1;
    }
}

/* These change nothing, so --help leaves them out, but a script may give one table's flags to every command.
 */
static bool is_restated(const flag *item, const command *action) {
    return action->id == PROJECT ? is_model_flag(item) : action->id == CLUSTER && same(item->name, "invert");
}

static int32_t take_flag(request *asked, const flag *item, const char *value) {
    const char **kept = &asked->values[item - all_flags()];
    const section *part =
        section_of(item, is_restated(item, asked->action) ? ALL_COMMANDS : asked->action->id);
    if (!part)
        return FAIL(MISUSE, "--%s does not apply to somviz %s", item->name, asked->action->name);
    if (value && strncmp(value, "--", 2) == 0 && flag_named(value + 2)->name)
        return FAIL(MISUSE, "--%s needs a value (%s) before %s", item->name, item->value, value);
    if (item->option)
        CALL(sv_options_set(new_options(), item->option, value));
    if (*kept && same(item->name, "view"))
        return FAIL(MISUSE, "--view applies to every picture; to draw several, write --plot %s:FILE", value);
    if (same(part->topic, "output") && value && strstr(item->value, "FILE"))
        add_output(asked, item->name, value);
    asked->adds_clusters |= asked->action->id == MAP && same(part->topic, "hsom");
    const bool is_list =
        same(item->value, "A,B") || has_word("kind layer layer-weight column-weight target", item->name);
    *kept = *kept && is_list ? format_text("%s,%s", *kept, value) : value ? value : "";
    return SV_OK;
}

static int32_t take_operand(request *asked, const char *operand) {
    if (has_word(asked->action->operands, "MODEL") && !asked->model_path)
        asked->model_path = operand;
    else if (has_word(asked->action->operands, "INPUT..."))
        asked->input_paths[asked->input_count++] = operand;
    else
        return FAIL(MISUSE, "somviz %s takes only %s, so \"%s\" is one argument too many",
                    asked->action->name, asked->action->operands, operand);
    return SV_OK;
}

static int32_t take_arguments(request *asked, int count, char **arguments) {
    const flag *flags = all_flags();
    const int flag_count = (int)(flag_named(NULL) - flags);
    struct option *known = NEW(flag_count + 1, struct option);
    for (int i = 0; i < flag_count; i++)
        known[i] = (struct option){flags[i].name, flags[i].value ? required_argument : no_argument, NULL,
                                   FIRST_FLAG + i};
    asked->values = NEW(flag_count + 1, const char *);
    asked->outputs = NEW(count, output_file);
    asked->input_paths = NEW(count, const char *);
    for (int at = 1, found; (found = getopt_long(count, arguments, "-:h", known, NULL)) != -1; at = optind) {
        if (found == OPERAND)
            TRY(take_operand(asked, optarg));
        else if (found == 'h' || found >= FIRST_FLAG)
            TRY(take_flag(asked, found == 'h' ? flag_named("help") : &flags[found - FIRST_FLAG], optarg));
        else if (optopt >= FIRST_FLAG)
            return FAIL(MISUSE, "--%s %s value", flags[optopt - FIRST_FLAG].name,
                        found == ':' ? "needs a" : "takes no");
        else
            return refuse_unknown(asked->action, arguments[at]);
    }
    while (optind < count)
        TRY(take_operand(asked, arguments[optind++]));
    return SV_OK;
}

static int32_t refuse_lone_flags(const request *asked) {
    for (const flag *item = all_flags(); item->name; item++)
        if (same(item->topics, "plot") && flag_value(asked, item->name) && !flag_value(asked, "plot"))
            return FAIL(MISUSE, "--%s applies to a picture: add --plot FILE", item->name);
    const bool has_summary = asked->prints_json || asked->prints_summary;
    if (flag_value(asked, "quality-sample") && !has_summary)
        return FAIL(MISUSE, "--quality-sample applies to the summary: add --summary or --json");
    if (flag_value(asked, "classify") && !has_summary && !flag_value(asked, "out"))
        return FAIL(MISUSE, "--classify applies to the rows or the summary: add --out FILE or --summary");
    if (asked->prints_json && asked->prints_summary)
        return FAIL(MISUSE, "--json and --summary both print to standard output: choose one");
    if (flag_value(asked, "resume") && flag_value(asked, "start-weights"))
        return FAIL(MISUSE, "--start-weights does not apply with --resume, whose model has its weights");
    return SV_OK;
}

static int32_t read_quality_sample(request *asked) {
    const char *text = flag_value(asked, "quality-sample");
    if (text && (!*text || text[strspn(text, "0123456789")]))
        return FAIL(MISUSE, "--quality-sample must be a whole number, not \"%s\"", text);
    asked->quality_sample = text ? strtoll(text, NULL, 10) : DEFAULT_QUALITY_SAMPLE;
    return SV_OK;
}

static int32_t read_top_terms(request *asked) {
    const char *text = flag_value(asked, "top-terms");
    if (!text)
        return SV_OK;
    asked->top_terms = strtoll(text, NULL, 10);
    if (text[strspn(text, "0123456789")] || asked->top_terms < 1 || asked->top_terms > MOST_TOP_TERMS)
        return FAIL(MISUSE, "--top-terms must be a whole number from 1 to %d, not \"%s\"", MOST_TOP_TERMS,
                    text);
    for (const output_file *file = asked->outputs; file < asked->outputs + asked->output_count; file++)
        if (same(file->flag, "export") && same(file->extension, "csv"))
            return SV_OK;
    return FAIL(MISUSE, "--top-terms applies to the units: add --export FILE.csv");
}

static void settle_views(request *asked) {
    bool draws_clusters = same(flag_value(asked, "colour"), "cluster") || flag_value(asked, "segments") ||
                          flag_value(asked, "names") || flag_value(asked, "shares");
    const bool has_groups =
        flag_value(asked, "label") || flag_value(asked, "target") || flag_value(asked, "colour");
    for (output_file *file = asked->outputs; file < asked->outputs + asked->output_count; file++) {
        if (!file->view && same(file->flag, "plot"))
            file->view = flag_value(asked, "view");
        draws_clusters |=
            has_word("clusters membership tree", file->view) || (!has_groups && same(file->view, "samples"));
    }
    asked->adds_clusters |= draws_clusters && asked->action->id == MAP;
}

static int32_t complete(request *asked) {
    const command *action = asked->action;
    asked->input_path = asked->input_paths[0];
    if (action->id == INFO ? !asked->model_path : !asked->input_path)
        return FAIL(MISUSE, "somviz %s needs %s; for example: somviz %s %s", action->name, action->operands,
                    action->name, action->examples[0]);
    TRY(read_quality_sample(asked));
    TRY(read_top_terms(asked));
    if (action->id == MAP)
        asked->model_path = flag_value(asked, "resume");
    asked->prints_json = flag_value(asked, "json");
    asked->prints_summary = flag_value(asked, "summary");
    if (asked->output_count == 0 && !asked->prints_json && !asked->prints_summary) {
        if (action->id == PROJECT)
            TRY(take_flag(asked, flag_named("out"), "-"));
        else
            asked->prints_summary = true;
    }
    settle_views(asked);
    return refuse_lone_flags(asked);
}

static const command *command_named(const char *name) {
    for (const command *action = commands; action->name; action++)
        if (same(action->name, name))
            return action;
    return NULL;
}

static int32_t answer_without_command(int count, char **arguments) {
    const bool asks_help = count > 1 && has_word("help --help -h", arguments[1]);
    if (asks_help && command_named(arguments[2]))
        print_help(command_named(arguments[2]));
    else if (asks_help || count < 2)
        print_overview(asks_help ? stdout : stderr);
    else if (same(arguments[1], "--version"))
        print_version();
    else
        return FAIL(MISUSE, "\"%s\" is not a command: start with map, project, cluster or info",
                    arguments[1]);
    return count < 2 ? MISUSE : SV_OK;
}

int32_t parse_request(int count, char **arguments, request *asked) {
    *asked = (request){.action = count > 1 ? command_named(arguments[1]) : NULL};
    if (!asked->action)
        return answer_without_command(count, arguments);
    TRY(take_arguments(asked, count - 1, arguments + 1));
    if (flag_value(asked, "help"))
        print_help(asked->action);
    else if (flag_value(asked, "version"))
        print_version();
    else
        return complete(asked);
    asked->action = NULL;
    return SV_OK;
}
