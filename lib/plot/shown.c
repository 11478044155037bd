#include "plot/shown.h"

#include "base/options.h"
#include "plot/leading.h"

enum { MOST_LEADING = 24 };

void sv_note_inverted(sv_page *page, const sv_scene *scene, int64_t column) {
    if (scene->columns[column].inverted)
        sv_say(&page->notes, "↓ marks an inverted attribute: its low values count as high.");
}

void sv_note_cut(sv_page *page, const sv_choice *shown) {
    if (shown->count < shown->wanted)
        sv_say(&page->notes, "The first %s of %s attributes are drawn; the option show chooses others.",
               sv_count_text(shown->count).text, sv_count_text(shown->wanted).text);
}

static int32_t choose_columns(sv_page *page, const sv_scene *scene, int64_t unasked, int64_t most,
                              sv_choice *columns) {
    if (!sv_scene_wants_leading(scene) || scene->plot->columns <= MOST_LEADING)
        return sv_scene_columns(scene, unasked, most, columns);
    sv_say(&page->notes, "Of %s attributes, these %d vary most; the option show chooses others.",
           sv_count_text(scene->plot->columns).text, MOST_LEADING);
    return sv_leading_columns(scene, MOST_LEADING, columns);
}

int32_t sv_shown_columns(sv_page *page, const sv_scene *scene, sv_choice *columns) {
    SV_TRY(choose_columns(page, scene, scene->first_extra, SV_MOST_SHOWN, columns));
    sv_note_cut(page, columns);
    for (int64_t i = 0; i < columns->count; i++)
        sv_note_inverted(page, scene, columns->items[i]);
    return SV_OK;
}

int32_t sv_shown_features(sv_page *page, const sv_scene *scene, int64_t most, sv_choice *features,
                          const char ***titles) {
    const int64_t attributes = scene->plot->columns;
    sv_choice columns;
    SV_TRY(choose_columns(page, scene, attributes, scene->column_count, &columns));
    int64_t *ends =
        SV_NEW(scene->pool, attributes + 1, int64_t); /* column c has ends[c] to ends[c + 1] - 1 */
    *features = (sv_choice){.items = SV_NEW(scene->pool, most, int64_t)};
    *titles = SV_NEW(scene->pool, most, const char *);
    SV_TRY(scene->pool->status);
    for (int64_t feature = 0; feature < sv_map_features(scene->map); feature++)
        ends[sv_map_feature_column(scene->map, feature) + 1] = feature + 1;

    for (int64_t i = 0; i < columns.count; i++) {
        const int64_t column = columns.items[i];
        if (column >= attributes)
            return SV_FAIL(SV_ERROR_OPTION,
                           SV_BARE_OPTION("show") ": %s only describes the rows, so the map's units have no "
                                                  "values of it",
                           scene->names[column]);
        for (int64_t feature = ends[column]; feature < ends[column + 1]; feature++)
            if (features->wanted++ < most) {
                (*titles)[features->count] = sv_feature_title(scene, scene->map, feature);
                features->items[features->count++] = feature;
                sv_note_inverted(page, scene, column);
            }
    }
    sv_note_cut(page, features);
    return scene->pool->status;
}
