#include "plot/target.h"

#include "base/options.h"
#include "plot/columns.h"

#include <somviz/predict.h>

#define PREDICTED "predicted"

int32_t sv_scene_take_target(sv_scene *scene, bool always) {
    const int64_t target = sv_map_target(scene->map);
    if (target < 0 || scene->rows == 0)
        return SV_OK;
    const bool is_known = sv_column_has_cells(scene, target);
    scene->usual_colour = is_known ? scene->names[target] : PREDICTED;
    const bool colours = sv_option_text(scene->options, "colour")
                             ? sv_option_is(scene->options, "colour", PREDICTED)
                             : !is_known;
    if (!(always || colours) || sv_scene_column_named(scene, PREDICTED) >= 0)
        return SV_OK;
    double *predicted = SV_NEW(scene->pool, scene->rows, double);
    SV_TRY(scene->pool->status);
    sv_scene_add_column(scene, PREDICTED, scene->columns[target].field,
                        (sv_matrix)SV_MATRIX_F64(predicted, scene->rows, 1), 0);
    return sv_map_predict(scene->map, &scene->plot->rows.data, predicted, NULL);
}

void sv_note_target(sv_page *page, const sv_scene *scene) {
    if (sv_map_target(scene->map) >= 0)
        sv_say(&page->notes,
               "The target shaped this map, and counts in the distances between units. It plays no part in "
               "placing a row.");
}
