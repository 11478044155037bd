/* The columns that are not scaled in a straight line, with a note on those that the user did not ask for. */
#include "summary/summary.h"

#include "base/names.h"
#include "base/numbers.h"
#include "hsom/hsom.h"
#include "map/map.h"
#include "metrics/standard.h"

enum { MOST_NOTED = 8 };

/* How a model, or a method without one, scaled the columns. */
typedef struct scaling {
    const char **curves;
    const sv_options *options;
    const char *advice;
} scaling;

#define UNDONE_BY(scale) SV_BARE_OPTION("scale") "=" scale " undoes that"

/* A fitted map's usual scale is no news, unless the user named the column for it. */
static int32_t add_curves(const sv_review *review, const scaling *used) {
    const sv_schema *schema = review->rows.schema;
    const bool is_usual =
        sv_option_is(used->options, "layout", "fitted") && sv_option_is(used->options, "scale", "robust");
    sv_value *list = sv_add_list(review->tree, "curves");
    SV_SCOPED_POOL(pool);
    bool *is_named = SV_NEW(&pool, schema->columns, bool);
    SV_TRY(pool.status);
    if (is_usual && sv_option_text(used->options, "robust")) /* the rows may have other names */
        sv_names_choose(sv_option_text(used->options, "robust"), schema->names, schema->columns, "robust",
                        is_named);
    for (int64_t column = 0; column < schema->columns; column++) {
        const int curve = sv_curve_named(used->curves[column]);
        if (curve != SV_STRAIGHT && !(is_usual && curve == SV_ROBUST && !is_named[column])) {
            sv_value *entry = sv_add_object(list, NULL);
            sv_add_text(entry, "column", schema->names[column]);
            sv_add_text(entry, "curve", used->curves[column]);
            if (curve == SV_ARCSINH && schema->fields[column].cofactor > 0)
                sv_add_real(entry, "cofactor",
                            sv_option_real(used->options, "cofactor", schema->fields[column].cofactor));
        }
    }
    return SV_OK;
}

static void note_some(const sv_review *review, const scaling *used, const bool *is_asked, bool are_clipped) {
    const sv_schema *schema = review->rows.schema;
    const char *names[MOST_NOTED];
    int64_t count = 0;
    for (int64_t column = 0; column < schema->columns; column++) {
        const int curve = sv_curve_named(used->curves[column]);
        const bool is_unasked =
            curve != SV_STRAIGHT && !is_asked[column] && schema->fields[column].curve == SV_STRAIGHT;
        if (is_unasked && (curve == SV_CLIPPED) == are_clipped && count++ < MOST_NOTED)
            names[count - 1] = schema->names[column];
    }
    const char *effect = are_clipped ? "a few wild cells would flatten the rest, so they are drawn in"
                                     : "a long tail would flatten the rest, so the scale is curved";
    if (count > 0)
        sv_add_note(review, "curve", "info",
                    sv_words(review->pool, "%s: %s; %s",
                             sv_list_words(review->pool, names, count, MOST_NOTED), effect, used->advice));
}

static int32_t note_curves(const sv_review *review, const scaling *used) {
    static const char *const lists[] = {"log", "arcsinh", "robust"};
    const sv_schema *schema = review->rows.schema;
    if (review->rows_are_new || sv_option_text(used->options, "scale"))
        return SV_OK;
    SV_SCOPED_POOL(pool);
    bool *is_asked = SV_NEW(&pool, schema->columns, bool);
    SV_TRY(pool.status);
    for (int64_t index = 0; index < SV_COUNT(lists); index++)
        if (sv_option_text(used->options, lists[index]))
            SV_TRY(sv_names_choose(sv_option_text(used->options, lists[index]), schema->names,
                                   schema->columns, lists[index], is_asked));
    note_some(review, used, is_asked, true);
    note_some(review, used, is_asked, false);
    return SV_OK;
}

/* The map's, if there is one. Its clusters' curves are noted only where the user chose its own. */
int32_t sv_review_model_curves(const sv_review *review) {
    const int64_t columns = review->rows.schema->columns;
    SV_SCOPED_POOL(pool);
    const scaling of_map = {SV_NEW(&pool, columns, const char *), review->map ? review->map->options : NULL,
                            UNDONE_BY("minmax")};
    const scaling of_hsom = {SV_NEW(&pool, columns, const char *),
                             review->hsom ? review->hsom->options : NULL, UNDONE_BY("zscore")};
    SV_TRY(pool.status);
    for (int64_t column = 0; column < columns; column++) {
        of_map.curves[column] = sv_map_column_scale(review->map, column);
        of_hsom.curves[column] = sv_hsom_column_scale(review->hsom, column);
    }
    SV_TRY(add_curves(review, review->map ? &of_map : &of_hsom));
    const bool notes_map = review->map && !(review->hsom && sv_option_text(of_map.options, "scale"));
    return note_curves(review, notes_map ? &of_map : &of_hsom);
}

int32_t sv_review_option_curves(const sv_review *review, const sv_options *options) {
    const sv_given_rows *rows = &review->rows;
    SV_SCOPED_POOL(pool);
    SV_SCOPED_TEAM(team);
    SV_SCOPED_SCHEMA(schema);
    sv_scaler scaler;
    bool has_gaps;
    SV_TRY(sv_team_start(options, (double)(rows->data.rows * rows->data.columns), &team));
    SV_TRY(sv_standard_scaler(&scaler, &pool, &schema, &rows->data, rows->weights, options, team, &has_gaps));
    const char **curves = SV_NEW(&pool, scaler.columns, const char *);
    SV_TRY(pool.status);
    for (int64_t column = 0; column < scaler.columns; column++)
        curves[column] = sv_curve_name(scaler.curves[column].kind);
    const scaling used = {curves, options, UNDONE_BY("zscore")};
    SV_TRY(add_curves(review, &used));
    return note_curves(review, &used);
}
