/* Scaled rows with missing cells. A category is one cell, however many features it has. */
#ifndef SV_DATA_GAPS_H
#define SV_DATA_GAPS_H

#include "data/scaler.h"
#include "kernel/distance.h"

/* How many of the input's columns a row has. */
int64_t sv_known_cells(const sv_scaler *scaler, const double *x);

/* sv_distance, made up for the missing cells by the share of the columns that they are. */
double sv_row_distance(const sv_scaler *scaler, sv_metric metric, const double *x, const double *w);

#endif
