/* The columns that are not scaled in a straight line, with a note on those that the user did not ask for. */
#include "summary/summary.h"

#include "base/names.h"
#include "base/options.h"
#include "data/scaler.h"

enum { MOST_NOTED = 8 };

/* How a model, or a method without one, scaled the columns. */
typedef struct scaling {
    const char **curves;
    const char *scale, *robust; /* the options; NULL or empty if not given */
    const char *straight;       /* the value of `scale` that gives no curve */
} scaling;

static void note_curve(const sv_review *review, const scaling *used, const bool *is_asked, const char *curve,
                       const char *effect) {
    const sv_schema *schema = review->rows.schema;
    const char *names[MOST_NOTED];
    int64_t count = 0;
    for (int64_t column = 0; column < schema->columns; column++)
        if (!strcmp(used->curves[column], curve) && !is_asked[column] &&
            schema->fields[column].curve == SV_STRAIGHT && count++ < MOST_NOTED)
            names[count - 1] = schema->names[column];
    if (count > 0)
        sv_add_note(review, "curve", "info",
                    sv_words(review->pool, "%s: %s; " SV_BARE_OPTION("scale") "=%s undoes that",
                             sv_list_words(review->pool, names, count, MOST_NOTED), effect, used->straight));
}

static int32_t add_curves(const sv_review *review, const scaling *used) {
    const sv_schema *schema = review->rows.schema;
    sv_value *list = sv_add_list(review->tree, "curves");
    for (int64_t column = 0; column < schema->columns; column++) {
        if (strcmp(used->curves[column], sv_curve_name(SV_STRAIGHT)) != 0) {
            sv_value *entry = sv_add_object(list, NULL);
            sv_add_text(entry, "column", schema->names[column]);
            sv_add_text(entry, "curve", used->curves[column]);
        }
    }
    if (review->rows_are_new || (used->scale && *used->scale && strcmp(used->scale, "auto") != 0))
        return SV_OK;
    SV_SCOPED_POOL(pool);
    bool *is_asked = SV_NEW(&pool, schema->columns, bool);
    SV_TRY(pool.status);
    if (used->robust && *used->robust)
        SV_TRY(sv_names_choose(used->robust, schema->names, schema->columns, "robust", is_asked));
    note_curve(review, used, is_asked, "clipped",
               "a few wild cells would flatten the rest, so they are drawn in");
    note_curve(review, used, is_asked, "robust",
               "a long tail would flatten the rest, so the scale is partly by rank");
    return SV_OK;
}

int32_t sv_review_model_curves(const sv_review *review) {
    const sv_map *map = review->map;
    const sv_hsom *hsom = review->hsom;
    SV_SCOPED_POOL(pool);
    const char **curves = SV_NEW(&pool, review->rows.schema->columns, const char *);
    SV_TRY(pool.status);
    for (int64_t column = 0; column < review->rows.schema->columns; column++)
        curves[column] = map ? sv_map_column_scale(map, column) : sv_hsom_column_scale(hsom, column);
    const scaling used =
        map ? (scaling){curves, sv_map_option(map, "scale"), sv_map_option(map, "robust"), "minmax"}
            : (scaling){curves, sv_hsom_option(hsom, "scale"), sv_hsom_option(hsom, "robust"), "zscore"};
    return add_curves(review, &used);
}

int32_t sv_review_option_curves(const sv_review *review, const sv_options *options) {
    const sv_given_rows *rows = &review->rows;
    SV_SCOPED_POOL(pool);
    SV_SCOPED_TEAM(team);
    sv_scaler scaler;
    bool has_gaps;
    SV_TRY(sv_team_start(options, (double)(rows->data.rows * rows->data.columns), &team));
    SV_TRY(sv_fit_scaler(&scaler, &pool, rows->schema, options, SV_SCALE_ZSCORE, &rows->data, rows->weights,
                         team, &has_gaps));
    const char **curves = SV_NEW(&pool, scaler.columns, const char *);
    SV_TRY(pool.status);
    for (int64_t column = 0; column < scaler.columns; column++)
        curves[column] = sv_curve_name(scaler.curves[column].kind);
    return add_curves(review, &(scaling){curves, sv_option_text(options, "scale"),
                                         sv_option_text(options, "robust"), "zscore"});
}
