/* What a supervised map adds to the rows. */
#ifndef SOMVIZ_PROGRAM_PREDICTION_H
#define SOMVIZ_PROGRAM_PREDICTION_H

#include "csv.h"
#include "job.h"

/* Room for a piece's predictions. */
typedef struct predictions {
    const sv_map *map;
    int64_t target, classes;
    bool repeats_target; /* the table has it, and not as its label */
    double span;         /* of the target in the training rows */
    double *predicted, *probabilities;
} predictions;

/* NULL unless the map has a target. */
predictions *new_predictions(const job *work, int64_t rows);

/* Whether they have a column of that name, other than the target's own. */
bool is_prediction_heading(const predictions *room, const char *name);

/* `target_heading` is for the column that repeats the target. */
void print_prediction_headings(csv *out, const predictions *room, const char *target_heading);
void print_prediction(csv *out, const predictions *room, const sv_matrix *rows, int64_t row);

#endif
