#ifndef SV_METRICS_SCD_H
#define SV_METRICS_SCD_H

#include <somviz/metrics.h>

enum { SV_SCD_MOST_CLASSES = 1000 };

/* sv_scd(), whose failures call a class by its name unless `names` is NULL. `radii` are the rows' on the
 * map, or NULL. */
int32_t sv_scd_of_named(const sv_map *map, const sv_matrix *data, const double *radii, const int64_t *labels,
                        const char *const *names, int64_t classes, double *scd, double *intra, double *inter);

#endif
