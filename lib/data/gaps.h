/* Scaled rows with missing cells. A category is one cell, however many features it has. */
#ifndef SV_DATA_GAPS_H
#define SV_DATA_GAPS_H

#include "data/scaler.h"
#include "kernel/distance.h"

/* The share of the input's columns that a row has, each as much as it counts. */
double sv_known_share(const sv_scaler *scaler, const double *x);

/* sv_distance, made up for the missing cells by how much they count. */
double sv_row_distance(const sv_scaler *scaler, sv_metric metric, const double *x, const double *w);

#endif
