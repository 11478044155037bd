#include "summaries.h"

static sv_hsom *hsom_of(const labelled_rows *rows, sv_options *options) {
    sv_hsom *hsom;
    OK(sv_hsom_create(options, &hsom));
    OK(sv_hsom_fit(hsom, &rows->matrix, NULL));
    return hsom;
}

static int64_t *metaclusters_of(const sv_map *map, const sv_hsom *hsom, int64_t count) {
    int64_t *groups = ARRAY(sv_map_units(map), int64_t);
    OK(sv_map_metaclusters(map, hsom, count, groups));
    return groups;
}

static double agreement(const sv_map *map, const sv_hsom *hsom, const labelled_rows *rows) {
    int64_t *winners = ARRAY(rows->rows, int64_t), *own = ARRAY(rows->rows, int64_t), agreeing = 0;
    const int64_t *groups = metaclusters_of(map, hsom, 0);
    OK(sv_map_winners(map, &rows->matrix, winners, NULL));
    OK(sv_hsom_cut(hsom, &rows->matrix, sv_hsom_segments(hsom), own));
    for (int64_t row = 0; row < rows->rows; row++)
        agreeing += own[row] == (winners[row] < 0 ? -1 : groups[winners[row]]);
    return (double)agreeing / (double)rows->rows;
}

TEST_EACH(rows_get_their_own_segments_from_their_units, 3) {
    const labelled_rows whole = blobs(600, 6, 4, 14, 3), rows = each == 1 ? with_gaps(whole, 0.1) : whole;
    sv_hsom *hsom = hsom_of(&rows, options_from("experiments=3"));
    ck_assert_int_eq(sv_hsom_segments(hsom), 4);
    const sv_map *map =
        map_trained_on(&rows.matrix, each == 2 ? "algorithm=som distance=cosine" : "algorithm=som");
    ck_assert_double_gt(agreement(map, hsom, &rows), 0.95);
    sv_hsom_destroy(hsom);
}

TEST(a_finer_cut_only_divides_the_groups) {
    const labelled_rows rows = blobs(400, 3, 3, 9, 1);
    sv_hsom *hsom = hsom_of(&rows, options_from("experiments=3"));
    const sv_map *map = map_trained_on(&rows.matrix, "algorithm=som grid=9x8");
    const int64_t leaves = sv_hsom_leaves(hsom), *finest = metaclusters_of(map, hsom, leaves);
    int64_t *of_leaf = ARRAY(leaves, int64_t);
    for (int64_t count = 1; count < leaves; count++) {
        OK(sv_hsom_tree(hsom, count, of_leaf, NULL));
        const int64_t *groups = metaclusters_of(map, hsom, count);
        for (int64_t unit = 0; unit < 72; unit++)
            ck_assert_int_eq(groups[unit], of_leaf[finest[unit]]);
    }
    sv_hsom_destroy(hsom);
}

/* Two tight clusters at x = 0 and 10, and a wide one at y = 40, which is the likeliest between the two. */
TEST(a_unit_between_clusters_goes_with_the_nearer) {
    const labelled_rows rows = blobs(900, 2, 3, 0, 1);
    for (int64_t row = 0; row < rows.rows; row++) {
        double *cells = rows.values + 2 * row;
        const double spread = row % 3 == 2 ? 4 : 0.1;
        cells[0] = spread * cells[0] + (row % 3 == 2 ? 5 : 10.0 * (double)(row % 3));
        cells[1] = spread * cells[1] + (row % 3 == 2 ? 40 : 0);
    }
    sv_hsom *hsom = hsom_of(&rows, options_from("clusters=3 experiments=3"));
    const double weights[] = {0, 0, 4, 0, 6, 0, 10, 0, 5, 40, 5, 41};
    const sv_matrix units = SV_MATRIX_F64(weights, 6, 2);
    int64_t as_rows[6];
    OK(sv_hsom_cut(hsom, &units, 3, as_rows));
    ck_assert_int_eq(as_rows[1], as_rows[4]);
    const int64_t *groups =
        metaclusters_of(map_of_weights(&units, "algorithm=som grid=6x1 scale=none"), hsom, 3);
    const int64_t expected[] = {as_rows[0], as_rows[0], as_rows[3], as_rows[3], as_rows[4], as_rows[4]};
    for (int unit = 0; unit < 6; unit++)
        ck_assert_int_eq(groups[unit], expected[unit]);
    sv_hsom_destroy(hsom);
}

TEST(levels_alone_make_metaclusters) {
    static const char *const levels[] = {"a", "b", "c"};
    const labelled_rows rows = blobs(300, 6, 3, 0, 1);
    sv_schema *schema;
    OK(sv_schema_create(&schema));
    for (int64_t column = 0; column < rows.columns; column++) {
        OK(sv_schema_add(schema, text_of("c%d", (int)column), column % 2 ? "ordinal" : "category", levels,
                         3));
        for (double *cell = rows.values + column; cell < rows.values + 1800; cell += 6)
            *cell = (double)(((cell - rows.values) / 6 + (*cell > 1.6)) % 3);
    }
    sv_options *of_hsom = options_from("clusters=3 experiments=3"), *of_map = options_from("algorithm=som");
    OK(sv_options_set_schema(of_hsom, schema));
    OK(sv_options_set_schema(of_map, schema));
    sv_hsom *hsom = hsom_of(&rows, of_hsom);
    sv_map *map;
    OK(sv_map_create(of_map, &map));
    OK(sv_train_batch(map, &rows.matrix, NULL));
    ck_assert_double_gt(agreement(map, hsom, &rows), 0.98);

    int64_t groups[4];
    FAILS(sv_map_metaclusters(map_trained_on(&rows.matrix, "algorithm=som grid=2x2"), hsom, 0, groups),
          SV_ERROR_ARGUMENT, "other levels in the map");
    sv_map_destroy(map);
    sv_hsom_destroy(hsom);
    sv_schema_destroy(schema);
}

typedef struct models {
    const sv_map *map;
    const sv_hsom *hsom;
} models;

static int32_t group_units(void *context) {
    const models *both = context;
    int64_t groups[12];
    return sv_map_metaclusters(both->map, both->hsom, 0, groups);
}

TEST(models_that_do_not_suit_are_refused) {
    const labelled_rows rows = blobs(90, 2, 3, 20, 1), wider = blobs(90, 3, 3, 20, 1);
    sv_hsom *hsom = hsom_of(&rows, options_from("experiments=2"));
    const sv_map *map = map_trained_on(&rows.matrix, "algorithm=som grid=4x3");
    int64_t groups[12];
    FAILS(sv_map_metaclusters(map, hsom, sv_hsom_leaves(hsom) + 1, groups), SV_ERROR_ARGUMENT, "");
    FAILS(sv_map_metaclusters(map, NULL, 0, groups), SV_ERROR_ARGUMENT, "");
    FAILS(sv_map_metaclusters(map_trained_on(&wider.matrix, "epochs=1"), hsom, 0, groups), SV_ERROR_STATE,
          "grid");
    FAILS(sv_map_metaclusters(map_trained_on(&wider.matrix, "algorithm=som grid=4x3"), hsom, 0, groups),
          SV_ERROR_ARGUMENT, "the map has 3 columns, and the HSOM has 2");
    fail_each_allocation(group_units, &(models){map, hsom});
    sv_hsom_destroy(hsom);
}
