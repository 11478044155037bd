/* The commands and their flags: the program's own, and one for each option of the library. Parsing, --help
 * and the man page all read these tables. */
#ifndef SOMVIZ_PROGRAM_FLAGS_H
#define SOMVIZ_PROGRAM_FLAGS_H

#include "support.h"

enum { MAP = 1, PROJECT = 2, CLUSTER = 4, INFO = 8, ALL_COMMANDS = 15 };

typedef struct command {
    int id;
    const char *name, *operands, *purpose, *description;
    const char *examples[4]; /* ends with NULL */
} command;

/* Flags of one topic, as --help groups them. */
typedef struct section {
    int commands;
    const char *topic, *heading;
} section;

typedef struct flag {
    int commands;
    const char *topics, *name;
    const char *value; /* a placeholder or the choices; NULL if it takes no value */
    const char *help;
    const char *option; /* the library's name for it; NULL for the program's own */
} flag;

/* Each list ends with an entry of zeros. */
extern const command commands[];
extern const section sections[];
const flag *all_flags(void);

/* Where a command's --help lists the flag; NULL if the command does not take it. */
const section *section_of(const flag *item, int command_id);

/* Whether a flag says only how calls run, and so is no part of a model. */
bool is_run_flag(const flag *item);

/* Whether a flag lists the attributes that get the curve of its name. */
bool is_curve_flag(const flag *item);

/* Whether a flag sets an option that a model keeps. */
bool is_model_flag(const flag *item);

/* These are read with the table, and reach a model in its schema. */
bool is_layer_flag(const flag *item);

#endif
