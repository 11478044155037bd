/* What pictures add for a supervised map. */
#ifndef SV_PLOT_TARGET_H
#define SV_PLOT_TARGET_H

#include "plot/page.h"
#include "plot/scene.h"

/* Makes the target the scene's usual colour, or the column `predicted` if no row has a target. That column is
 * added if it is to colour the rows, or `always`. */
int32_t sv_scene_take_target(sv_scene *scene, bool always);

/* For a view of distances between units. */
void sv_note_target(sv_page *page, const sv_scene *scene);

#endif
