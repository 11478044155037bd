#include "flags.h"

const command commands[] = {
    {MAP,
     "map",
     "INPUT...",
     "train a map and place every row",
     "Trains a self-organizing map on the columns of INPUT, a table or - for standard input. Several files "
     "are one table, with each file as a sample. The "
     "default is a polar map: a row's radius is how large its values are, and its sector is the attribute "
     "that it leans to. A table with fewer than two numeric columns, or over 1,024, gets a grid map, as does "
     "--target or a flag that only grid maps take. With no "
     "output flag, prints a summary.",
     {"wine.csv --label cultivar --plot wine.svg --out rows.csv",
      "wine.csv --label cultivar --plot report.html",
      "iris.csv --grid 12x8 --plot umatrix:iris.png --model iris.model"}},
    {PROJECT,
     "project",
     "MODEL INPUT...",
     "place new rows on a saved map, or assign them to saved clusters",
     "Places the rows of INPUT with the scaling and weights of MODEL, a file from --model or another tool's "
     "codebook (.cod, .wts). Columns are matched by name, in any order. With no output flag, prints the rows "
     "as CSV. A map with a target adds its predictions, and scores them if INPUT has the target.",
     {"iris.model iris.csv --out rows.csv", "iris.model iris.csv --plot placed.svg"}},
    {CLUSTER,
     "cluster",
     "INPUT...",
     "find the number of clusters with HSOM and label every row",
     "Finds how many clusters the rows of INPUT form, how sure that is, and what sets each one "
     "apart. With no output flag, prints a summary.",
     {"wine.csv --label cultivar", "iris.csv --out clusters.csv --plot membership:counts.svg",
      "iris.csv --method kmeans --clusters 3"}},
    {INFO,
     "info",
     "MODEL",
     "describe a saved model",
     "Describes MODEL, a file from --model or another tool's codebook (.cod, .wts), and draws or exports it. "
     "With no output flag, prints its columns with their kinds, its size and options.",
     {"iris.model", "iris.model --export weights.csv --plot planes:planes.svg"}},
    {0}};

const section sections[] = {{ALL_COMMANDS, "output", "Outputs"},
                            {MAP | PROJECT | CLUSTER, "table", "Reading the table"},
                            {MAP, "map", "The map"},
                            {MAP | CLUSTER, "hsom", "Clusters"},
                            {CLUSTER, "cluster", "k-means and Ward"},
                            {ALL_COMMANDS, "plot", "Pictures"},
                            {ALL_COMMANDS, "run", "Running"},
                            {0}};

// clang-format off
static const flag own_flags[] = {
    {MAP | PROJECT | CLUSTER, "output", "out", "FILE",
     "One CSV line for each row, in the input's order; - is standard output.", NULL},
    {ALL_COMMANDS, "output", "plot", "[VIEW:]FILE",
     "A picture (.svg, .png, .pdf) or an interactive report (.html). Repeat it for several; VIEW is a choice of --view.", NULL},
    {MAP | CLUSTER, "output", "model", "FILE", "Save the map, the clusters or both, for project, info and --resume.", NULL},
    {ALL_COMMANDS, "output", "json", NULL, "Print the summary as one JSON object.", NULL},
    {ALL_COMMANDS, "output", "summary", NULL, "Print the readable summary as well as writing files.", NULL},
    {MAP | PROJECT, "output", "fill", "FILE",
     "The rows as CSV, with each missing cell taken from the map; - is standard output.", NULL},
    {MAP | PROJECT | CLUSTER, "output", "shares", "FILE",
     "Each group's count and share in each sample, as CSV. A sample is an input file, or a level of the column sample.", NULL},
    {MAP | PROJECT | INFO, "output", "export", "FILE",
     "The map's weights in the data's units (.csv), SOM_PAK's codebook (.cod), or ESOM's weights (.wts), U-matrix (.umx) or best matches (.bm). Repeat it for several.", NULL},
    {MAP | PROJECT | INFO, "output", "top-terms", "N",
     "Makes a grid map's --export as .csv list each unit's N attributes that are furthest above their means, in place of its weights.", NULL},
    {MAP | PROJECT, "output", "classify", NULL,
     "Add the column predicted to --out, from the majority --label of each unit of a grid map. --target predicts better.", NULL},
    {MAP | PROJECT | CLUSTER, "output", "quality-sample", "N",
     "Rows on which the summary measures trustworthiness, continuity and the silhouette; 0 leaves them out. Default: 500.", NULL},
    {ALL_COMMANDS, "output", "segments", "N",
     "Divide the rows into this many segments, by cutting the tree of clusters, with no new fit. Default: chosen from the data.", NULL},
    {ALL_COMMANDS, "output", "names", "A,B",
     "Names for the segments, largest first; an empty one keeps the automatic name. --model keeps them.", NULL},
    {MAP, "map", "resume", "MODEL", "Go on training a saved map, such as one that --stop-after paused.", NULL},
    {MAP, "map", "start-weights", "FILE",
     "A grid map's first weights, in the data's units: a table with a row for each unit, or a codebook (.cod, .wts).", NULL},
    {MAP, "hsom", "cluster", NULL,
     "Find clusters as well, colour the map by them and add them to --out. The flags below imply it, as does a picture of clusters.", NULL},
    {CLUSTER, "hsom", "method", "hsom|kmeans|ward",
     "HSOM finds the number of clusters; k-means and Ward need --clusters. Default: hsom.", NULL},
    {MAP | PROJECT | CLUSTER, "plot", "overlay", "FILE",
     "A table of new rows to draw over those of INPUT. They are placed, and not trained on.", NULL},
    {ALL_COMMANDS, "run", "quiet", NULL, "Print no notes and no progress bar.", NULL},
    {ALL_COMMANDS, "run", "help", NULL, "Print this help.", NULL},
    {ALL_COMMANDS, "run", "version", NULL, "Print the version, and the kernels in use.", NULL},
};
// clang-format on

/* "1..100" becomes "From 1 to 100.", and "1.." becomes "At least 1." */
static const char *range_in_words(const char *range) {
    const char *dots = strstr(range, "..");
    if (!dots || same(range, "0.."))
        return "";
    const int least = (int)(dots - range);
    return dots[2] ? format_text(" From %.*s to %s.", least, range, dots + 2)
                   : format_text(" At least %.*s.", least, range);
}

static int commands_for(const char *option, const char *topics) {
    if (same(option, "steps")) /* for training in pieces, which the program never does */
        return 0;
    if (has_word("target use_layers", option))
        return same(option, "target") ? MAP : PROJECT;
    if (has_word("layer layer_weight column_weight", option))
        return MAP | CLUSTER;
    /* Under `map`, --rule is the map's, so HSOM's published rule and its options are out of reach. */
    return same(topics, "hsom") && !has_word("clusters experiments", option) ? CLUSTER : ALL_COMMANDS;
}

static flag flag_of_option(int64_t index) {
    const char *name = sv_option_info(index, "name"), *type = sv_option_info(index, "type");
    const char *range = sv_option_info(index, "range"), *fallback = sv_option_info(index, "default");
    const char *help = format_text("%s%s", sv_option_info(index, "help"), range_in_words(range));
    const char *topics = sv_option_info(index, "topics");
    return (flag){
        .commands = commands_for(name, topics),
        .topics = topics,
        .name = replaced(name, '_', '-'),
        .value = same(type, "integer") ? "N"
                 : same(type, "real")  ? "X"
                                       : range,
        .help = *fallback && !same(fallback, "auto") ? format_text("%s Default: %s.", help, fallback) : help,
        .option = name};
}

const flag *all_flags(void) {
    static flag *flags;
    if (!flags) {
        flags = memcpy(NEW(COUNT(own_flags) + sv_option_count() + 1, flag), own_flags, sizeof own_flags);
        for (int64_t index = 0; index < sv_option_count(); index++)
            flags[COUNT(own_flags) + index] = flag_of_option(index);
    }
    return flags;
}

bool is_run_flag(const flag *item) {
    return has_word("threads kernel", item->name);
}

bool is_curve_flag(const flag *item) {
    return has_word("log arcsinh robust", item->name);
}

bool is_layer_flag(const flag *item) {
    return has_word("layer layer-weight column-weight target", item->name);
}

bool is_model_flag(const flag *item) {
    return item->option && (has_word(item->topics, "map") || has_word(item->topics, "hsom")) &&
           !is_run_flag(item) && !has_word("stop-after use-layers", item->name);
}

const section *section_of(const flag *item, int command_id) {
    const char *topics = is_run_flag(item) ? "run" : item->topics;
    for (const section *part = sections; part->topic; part++)
        if ((part->commands & item->commands & command_id) && has_word(topics, part->topic))
            return part;
    return NULL;
}
