/* Where training stands, and which epochs run on a sample. */
#ifndef SV_TRAIN_SCHEDULE_H
#define SV_TRAIN_SCHEDULE_H

#include "data/source.h"
#include "map/map.h"

/* From 0 to 1, when `part` of the next epoch is done. */
double sv_schedule_progress(const sv_schedule *schedule, double part);

/* The rows over which the schedule runs when they come in pieces. */
int64_t sv_schedule_steps(const sv_map *map);

/* Each keeps the count of epochs and the count of rows in step, so that either kind of call can go on. */
void sv_schedule_move_to(sv_map *map, int64_t position);
void sv_schedule_add_steps(sv_map *map, int64_t rows);

/* The rows that the early epochs run on; all of them unless the table is large and `epochs` is automatic. */
int64_t sv_sample_size(const sv_map *map, const sv_source *source);

/* Whether the next epoch is an early one. */
bool sv_schedule_is_early(const sv_map *map);

/* The rows that at most `epochs` more epochs will take, for the progress. */
double sv_schedule_rows_left(const sv_map *map, int64_t epochs, int64_t sample, int64_t rows);

/* Before an epoch moves the weights: makes room for its cost, so that nothing can fail afterwards. */
int32_t sv_begin_epoch(sv_map *map);

/* Records an epoch and moves on. Convergence on a sample leaves only the closing epochs on all rows. */
void sv_end_epoch(sv_map *map, sv_epoch_result result, bool sampled);

void sv_record_cost(sv_map *map, double cost);

/* A finished map gets as many epochs again. */
void sv_schedule_renew(sv_schedule *schedule);

#endif
