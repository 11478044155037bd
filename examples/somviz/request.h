/* The command line, parsed. */
#ifndef SOMVIZ_PROGRAM_REQUEST_H
#define SOMVIZ_PROGRAM_REQUEST_H

#include "flags.h"

/* A file to write. */
typedef struct output_file {
    const char *flag; /* out, plot, model, fill, shares or export */
    const char *path, *extension;
    const char *view; /* of a picture; NULL for the default */
} output_file;

typedef struct request {
    const command *action; /* NULL if the command line only asked for help, which has been printed */
    const char *model_path, *input_path; /* each NULL if there is none */
    const char **input_paths;            /* the first is `input_path` */
    int input_count;
    const char **values; /* by place in all_flags(); NULL if not given */
    output_file *outputs;
    int output_count;
    int64_t quality_sample, top_terms;
    bool prints_summary, prints_json;
    bool adds_clusters; /* map --cluster, or a flag that implies it */
} request;

int32_t parse_request(int count, char **arguments, request *asked);

/* A flag's value: NULL if it was not given, and empty if it takes none. */
const char *flag_value(const request *asked, const char *name);

/* Sets the library options that were given for a topic, and the progress bar. Under `map`, an option that
 * both a map and HSOM take is the map's, unless it is the seed, gives columns a curve or says how calls run.
 */
int32_t options_for(const request *asked, const char *topic, sv_options **options);

/* As options_for(), for a handle that is already made. */
int32_t run_options(const request *asked, sv_options **options);

#endif
