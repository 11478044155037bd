/* ViSOM's batch rule. */
#ifndef SV_TRAIN_VISOM_BATCH_H
#define SV_TRAIN_VISOM_BATCH_H

#include "map/map.h"

int32_t sv_visom_update(sv_map *map, sv_unit_sums sums, double progress, sv_team *team,
                        sv_epoch_result *result);

#endif
