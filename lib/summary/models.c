/* What a map and an HSOM tell of themselves, with notes on where they would be misread. */
#include "summary/verdicts.h"

#include "base/matrix.h"
#include "base/numbers.h"
#include "base/option_table.h"
#include "base/text.h"
#include "map/settings.h"

#include <somviz/polar.h>

#include <inttypes.h>
#include <math.h>

enum { PIECE_CELLS = 1 << 20 };

/* How much longer a scaled row is for its cells below zero. */
static double length_from_negatives(const double *scaled, int64_t features) {
    double above = 0, below = 0;
    for (int64_t feature = 0; feature < features; feature++)
        if (!isnan(scaled[feature]))
            *(scaled[feature] < 0 ? &below : &above) += sv_square(scaled[feature]);
    return sqrt(above + below) - sqrt(above);
}

static int32_t note_rows_below_zero(const sv_review *review) {
    const sv_matrix *data = &review->rows.data;
    const int64_t features = sv_map_features(review->map),
                  most = sv_min(data->rows, 1 + PIECE_CELLS / features);
    const double half_ring = sv_map_top(review->map) / (double)sv_map_rings(review->map) / 2;
    SV_SCOPED_POOL(pool);
    double *scaled = SV_NEW(&pool, most * features, double);
    SV_TRY(pool.status);
    int64_t moved = 0;
    for (int64_t first = 0; first < data->rows; first += most) {
        const sv_matrix piece = sv_some_rows(data, first, most);
        SV_TRY(sv_map_encode(review->map, &piece, scaled));
        for (int64_t row = 0; row < piece.rows; row++)
            moved += length_from_negatives(scaled + row * features, features) > half_ring;
    }
    if (moved > 0)
        sv_add_note(review, "below_zero", "warning",
                    sv_words(review->pool,
                             "unscaled, the radius is a distance from zero, so values below zero move %s "
                             "outwards, as high ones do",
                             sv_count_words(review->pool, moved, "row")));
    return SV_OK;
}

static int32_t review_map(const sv_review *review) {
    const sv_map *map = review->map;
    sv_add_text(review->tree, "algorithm", sv_map_option(map, "algorithm"));
    sv_add_real(review->tree, "epochs", (double)sv_map_epochs(map));
    sv_add_truth(review->tree, "finished", sv_map_is_finished(map));
    sv_add_real(review->tree, "neurons", (double)sv_map_units(map));
    if (!sv_map_is_polar(map))
        return SV_OK;
    sv_describe_arcs(review);
    if (review->rows.data.rows == 0)
        return SV_OK;
    if (!review->rows_are_new && sv_thin_ring_advice(map, sv_map_columns(map)))
        sv_add_note(review, "thin_ring", "info", sv_thin_ring_advice(map, sv_map_columns(map)));
    return strcmp(sv_map_option(map, "scale"), "none") == 0 ? note_rows_below_zero(review) : SV_OK;
}

static void review_hsom(const sv_review *review) {
    const sv_hsom *hsom = review->hsom;
    sv_judge_segments(review);
    sv_add_real(review->tree, "subgroups", (double)sv_hsom_subgroups(hsom));
    sv_value *membership = sv_add_object(review->tree, "membership");
    for (int64_t count = 1; count <= sv_hsom_largest_count(hsom); count++)
        if (sv_hsom_membership(hsom, count) > 0)
            sv_add_real(membership, sv_words(review->pool, "%" PRId64, count),
                        sv_hsom_membership(hsom, count));
}

/* Those that a result depends on. */
static void add_options(const sv_review *review) {
    sv_value *options = sv_add_object(review->tree, "options");
    for (const sv_option_row *row = sv_option_table; row < sv_option_table + sv_option_count(); row++) {
        const char *value =
            review->map ? sv_map_option(review->map, row->name) : sv_hsom_option(review->hsom, row->name);
        if (value && *value && sv_word_index(SV_RUNNING_OPTIONS, ' ', row->name) < 0)
            sv_add_text(options, row->name, value);
    }
}

int32_t sv_review_models(const sv_review *review) {
    if (review->map)
        SV_TRY(review_map(review));
    if (review->hsom || review->rows.clusters.of_row)
        sv_judge_count(review);
    if (review->hsom)
        review_hsom(review);
    add_options(review);
    return review->map || review->hsom ? sv_review_model_curves(review) : SV_OK;
}
