/* Sparse rows have too many columns to draw, in no useful order. So those that vary most stand for them. */
#ifndef SV_PLOT_LEADING_H
#define SV_PLOT_LEADING_H

#include "plot/scene.h"

/* Whether the scene's rows are sparse, and the option `show` names no column. */
bool sv_scene_wants_leading(const sv_scene *scene);

/* Up to `most` attributes, by falling variance among the map's units or, without a map, among the rows. */
int32_t sv_leading_columns(const sv_scene *scene, int64_t most, sv_choice *columns);

#endif
