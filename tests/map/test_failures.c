/* Bad calls give a status and a message that names the cause, and leave the handle usable. */
#include "support/maps.h"

TEST_EACH(bad_rows_are_refused_before_and_after_training, METHOD_COUNT) {
    const labelled_rows good = blobs(30, 3, 2, 5, 1), infinite = blobs(30, 3, 2, 5, 1);
    const char *settings = text_of("%s epochs=2", every_method[each]);
    double x[30], y[30];
    infinite.values[3 * 20 + 1] = -INFINITY;
    sv_map *map = new_map(settings);
    FAILS(sv_project(map, &good.matrix, x, y), SV_ERROR_STATE, "not trained");
    OK(sv_map_set_column_names(map, (const char *[]){"a", "b", "c"}, 3));
    for (int trained = 0; trained < 2; trained++) {
        FAILS(sv_train_batch(NULL, &good.matrix, NULL), SV_ERROR_ARGUMENT, "map is NULL");
        FAILS(sv_train_batch(map, NULL, NULL), SV_ERROR_ARGUMENT, "data is NULL");
        FAILS(sv_train_batch(map, &(sv_matrix)SV_MATRIX_F64(NULL, 3, 3), NULL), SV_ERROR_ARGUMENT, "NULL");
        FAILS(sv_train_batch(map, &(sv_matrix)SV_MATRIX_F64(good.values, 0, 3), NULL), SV_ERROR_ARGUMENT,
              "no rows");
        FAILS(sv_train_batch(map, &(sv_matrix)SV_MATRIX_F64(good.values, 5, 2), NULL), SV_ERROR_ARGUMENT,
              "2 columns");
        FAILS(sv_train_batch(map, &(sv_matrix){good.values, 5, 3, 3, 1, SV_FLOAT64}, NULL), SV_ERROR_ARGUMENT,
              "in bytes");
        FAILS(sv_train_batch(map, &infinite.matrix, NULL), SV_ERROR_DATA, "row 21, column 2 (b) is -inf");
        FAILS(sv_train_batch(map, &good.matrix, (double[30]){1, -1}), SV_ERROR_DATA,
              "row 2 has the weight -1");
        FAILS(sv_train_batch(map, &good.matrix, (double[30]){0}), SV_ERROR_DATA, "weight 0");
        if (!trained)
            OK(sv_train_batch(map, &good.matrix, NULL));
        assert_same_weights(map, map_trained_on(&good.matrix, settings), 0);
    }
    FAILS(sv_project(map, &infinite.matrix, x, y), SV_ERROR_DATA, "infinity");
    FAILS(sv_project(map, &good.matrix, x, NULL), SV_ERROR_ARGUMENT, "y is NULL");
    FAILS(sv_project(map, &(sv_matrix)SV_MATRIX_F64(good.values, 5, 2), x, y), SV_ERROR_ARGUMENT,
          "2 columns");
    infinite.values[3 * 20 + 1] = 1e30;
    FAILS(sv_project(map, &infinite.matrix, x, y), SV_ERROR_DATA, "too large");
}

TEST(options_that_do_not_apply_are_refused_by_name) {
    static const char *const cases[][2] = {
        {"algorithm=gtm", "choose pposom, polsom, som or visom"},
        {"algorithm=pposom grid=5x5", "option grid does not apply to pposom"},
        {"rings=4 grid=5x5", "option grid does not apply to pposom"},
        {"algorithm=som rings=4", "option rings does not apply to som"},
        {"algorithm=som lambda=1", "option lambda"},
        {"algorithm=som rate=0.1", "option rate does not apply to som with mode=batch"},
        {"algorithm=visom topology=toroidal", "option topology"},
        {"algorithm=polsom mode=batch", "online rule only"},
        {"algorithm=visom mode=batch rate=0.1", "option rate"},
        {"algorithm=polsom anchor=1", "option anchor"},
        {"rule=published anchor=1", "with rule=published"},
        {"epochs=5 sample=100", "option sample"},
        {"scale=zscore", "grid maps"},
        {"scale=range", "needs option range"},
        {"scale=rank range=0,1", "only to scale=range"},
        {"range=5,1", "option range must be"},
        {"algorithm=som grid=5", "such as 30x20"},
        {"algorithm=som grid=5x5 topology=toroidal", "even height"},
    };
    for (int64_t i = 0; i < SV_COUNT(cases); i++) {
        sv_map *map;
        FAILS(sv_map_create(options_from(cases[i][0]), &map), SV_ERROR_OPTION, cases[i][1]);
        ck_assert_ptr_null(map);
    }
    FAILS(sv_map_configure(new_map(""), options_from("seed=1")), SV_ERROR_OPTION, "option seed");
}

TEST(calls_for_the_other_kind_of_map_say_so) {
    const labelled_rows table = blobs(30, 3, 2, 5, 1);
    double out[30];
    FAILS(sv_project_polar(map_trained_on(&table.matrix, "algorithm=som"), &table.matrix, out, NULL, NULL,
                           NULL),
          SV_ERROR_STATE, "needs a polar map");
    FAILS(sv_map_umatrix(map_trained_on(&table.matrix, ""), out), SV_ERROR_STATE, "needs a grid map");
    FAILS(sv_noised_probabilities(map_trained_on(&table.matrix, "algorithm=polsom"), &table.matrix, out),
          SV_ERROR_STATE, "only pposom");
}

TEST(sizes_past_a_limit_are_refused_with_the_size) {
    const labelled_rows wide = blobs(2, 50000, 1, 0, 1);
    const double empty_column[] = {1, NAN, 2, NAN};
    sv_map *map;
    FAILS(sv_map_create(options_from("algorithm=som grid=100000x100000"), &map), SV_ERROR_LIMIT,
          "10000000000 units");
    FAILS(sv_train_batch(new_map("algorithm=som grid=1000x1000"), &wide.matrix, NULL), SV_ERROR_MEMORY,
          "needs 1490.1 GiB");
    FAILS(sv_train_batch(new_map(""), &wide.matrix, NULL), SV_ERROR_LIMIT, "1024 sectors");
    FAILS(sv_train_batch(new_map(""), &(sv_matrix)SV_MATRIX_F64(empty_column, 2, 2), NULL), SV_ERROR_DATA,
          "column 2 has no values");
}

typedef struct attempt {
    sv_options *options;
    labelled_rows table;
    sv_map *map;
} attempt;

static int32_t use_map(sv_map *map, const labelled_rows *table) {
    static double out[30 * 960];
    int64_t labels[30];
    SV_TRY(sv_map_errors(map, &table->matrix, out, NULL));
    SV_TRY(sv_trustworthiness(map, &table->matrix, 3, 0, out, NULL));
    if (sv_algorithm_accepts(sv_map_option(map, "algorithm"), "anchor"))
        SV_TRY(sv_noised_probabilities(map, &table->matrix, out));
    if (sv_map_is_polar(map))
        return sv_scd(map, &table->matrix, table->labels, 2, out, NULL, NULL);
    SV_TRY(sv_map_learn_labels(map, &table->matrix, table->labels, NULL, 2));
    return sv_map_classify(map, &table->matrix, labels);
}

/* After a failure, the same handle must finish its training as if nothing had happened. */
static int32_t train_and_use(void *context) {
    const attempt *job = context;
    sv_map *map;
    SV_TRY(sv_map_create(job->options, &map));
    int32_t status = sv_train_batch(map, &job->table.matrix, NULL);
    if (status == SV_OK) {
        status = use_map(map, &job->table);
    } else {
        OK(sv_train_batch(map, &job->table.matrix, NULL));
        assert_same_weights(map, job->map, 0);
    }
    sv_map_destroy(map);
    return status;
}

TEST_EACH(any_allocation_may_fail, METHOD_COUNT) {
    const char *settings = text_of("%s epochs=2 %s", every_method[each],
                                   each == 3   ? "scale=rank"
                                   : each == 5 ? "grid=4x4"
                                               : "");
    attempt job = {options_from(settings), with_gaps(blobs(30, 3, 2, 5, 1), 0.05), NULL};
    job.map = map_trained_on(&job.table.matrix, settings);
    fail_each_allocation(train_and_use, &job);
}

TEST(a_diverging_pass_is_an_error_and_keeps_the_weights) {
    const labelled_rows table = blobs(300, 3, 1, 0, 1), start = blobs(9, 3, 1, 0, 2);
    sv_map *map = new_map("algorithm=visom grid=3x3 lambda=1e30 rate=1");
    OK(sv_map_set_start(map, &start.matrix));
    FAILS(sv_train_batch(map, &table.matrix, NULL), SV_ERROR_DATA, "diverged");
    ALL_NEAR(scaled_weights_of(map), scaled_rows_of(map, &start.matrix), 27, 0);
}
