/* What the epoch driver promises for every method. */
#include "support/maps.h"

#include <pthread.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *small(int method, const char *more) {
    return text_of("%s %s %s", every_method[method], method < 5 ? "rings=3" : "grid=5x4", more);
}

static double *places_on(const sv_map *map, const sv_matrix *data) {
    double *xy = ARRAY(2 * data->rows, double);
    OK(sv_project(map, data, xy, xy + data->rows));
    return xy;
}

/* Large enough for several blocks. */
TEST_EACH(results_are_the_same_bytes_at_any_thread_count, 4) {
    static const char *const settings[] = {"", "kernel=blas", "algorithm=som grid=30x20",
                                           "algorithm=som grid=30x20 kernel=blas"};
    const labelled_rows table = with_gaps(blobs(each < 2 ? 2500 : 3500, 40, 5, 4, 1), each % 2 ? 0.01 : 0);
    const sv_map *one = map_trained_on(&table.matrix, text_of("epochs=2 threads=1 %s", settings[each]));
    const double *places = places_on(one, &table.matrix);
    for (int threads = 2; threads <= 5; threads += 3) {
        const sv_map *many =
            map_trained_on(&table.matrix, text_of("epochs=2 threads=%d %s", threads, settings[each]));
        assert_same_weights(one, many, 0);
        ALL_NEAR(places_on(many, &table.matrix), places, 2 * table.rows, 0);
    }
}

TEST_EACH(a_paused_schedule_goes_on_to_the_same_weights, 2 * METHOD_COUNT) {
    const labelled_rows table = blobs(80, 4, 3, 5, 2);
    const char *settings = small(each / 2, each % 2 || each / 2 == 4 ? "epochs=10" : "sample=30");
    const sv_map *whole = map_trained_on(&table.matrix, settings);
    sv_map *paused = map_trained_on(&table.matrix, text_of("%s stop_after=5", settings));
    ck_assert(sv_map_epochs(paused) == 5 && !sv_map_is_finished(paused));
    while (!sv_map_is_finished(paused))
        OK(sv_train_batch(paused, &table.matrix, NULL));
    assert_same_weights(whole, paused, 0);
    ck_assert_int_eq(sv_map_epochs(paused), each % 2 ? 10 : sv_map_epochs(whole));
}

TEST(stated_epochs_are_all_run_and_a_finished_map_trains_on) {
    const labelled_rows iris = bundled("iris");
    ck_assert_int_lt(sv_map_epochs(map_trained_on(&iris.matrix, "")), 60);
    sv_map *map = map_trained_on(&iris.matrix, "epochs=60");
    ck_assert_int_eq(sv_map_epochs(map), 60);
    OK(sv_train_batch(map, &iris.matrix, NULL));
    ck_assert(sv_map_epochs(map) == 120 && sv_map_is_finished(map));
}

TEST_EACH(a_cancelled_call_loses_nothing, METHOD_COUNT) {
    const labelled_rows table = blobs(80, 4, 3, 5, 2);
    sv_map *map = new_map(small(each, "epochs=4"));
    sv_options *cancelling = options_from("");
    OK(sv_options_set_progress(cancelling, always_cancel, NULL));
    while (!sv_map_is_finished(map)) {
        OK(sv_map_configure(map, cancelling));
        FAILS(sv_train_batch(map, &table.matrix, NULL), SV_ERROR_CANCELLED, "cancelled");
        OK(sv_map_configure(map, options_from("stop_after=2")));
        OK(sv_train_batch(map, &table.matrix, NULL));
    }
    assert_same_weights(map, map_trained_on(&table.matrix, small(each, "epochs=4")), 0);
}

TEST_EACH(a_weight_of_two_is_the_row_twice, 4) {
    static const char *const settings[] = {"", "scale=rank", "algorithm=som grid=4x3",
                                           "algorithm=som grid=4x3 scale=zscore"};
    const labelled_rows table = with_gaps(blobs(90, 5, 3, 5, 3), 0.05);
    const sv_matrix first = rows_between(&table.matrix, 0, 70),
                    repeated = rows_between(&table.matrix, 10, 90);
    double weights[70];
    memcpy(table.values + 70 * 5, table.values + 10 * 5, sizeof(double) * 20 * 5);
    for (int row = 0; row < 70; row++)
        weights[row] = row < 10 ? 0 : row < 30 ? 2 : 1;
    sv_map *weighted = new_map(text_of("epochs=5 %s", settings[each]));
    OK(sv_train_batch(weighted, &first, weights));
    assert_same_weights(weighted, map_trained_on(&repeated, text_of("epochs=5 %s", settings[each])), 1e-5);
}

TEST_EACH(early_epochs_on_a_sample_cost_little_quality, 2) {
    const labelled_rows table = blobs(21000, 4, 6, 10, 4);
    const char *method = each ? "algorithm=som grid=6x6" : "rings=4";
    double quick, thorough;
    OK(sv_map_errors(map_trained_on(&table.matrix, method), &table.matrix, &quick, NULL));
    OK(sv_map_errors(map_trained_on(&table.matrix, text_of("%s sample=0", method)), &table.matrix, &thorough,
                     NULL));
    ck_assert(quick != thorough);
    NEAR(quick / thorough, 1, 0.01);
}

TEST_EACH(missing_cells_leave_a_finite_map_and_every_row_placed, METHOD_COUNT) {
    const labelled_rows table = with_gaps(blobs(60, 6, 3, 5, 5), 0.3);
    for (int i = 0; i < 12; i++)
        table.values[i] = i == 6 ? 1 : NAN;
    const sv_map *map = map_trained_on(&table.matrix, small(each, ""));
    const double *places = places_on(map, &table.matrix), *weights = scaled_weights_of(map);
    for (int64_t i = 0; i < 2 * table.rows; i++)
        NEAR(isfinite(places[i]) != 0, i % table.rows > 0, 0);
    for (int64_t i = 0; i < sv_map_units(map) * table.columns; i++)
        NEAR(weights[i], 0.5, 2);
}

TEST(radii_survive_the_loss_of_some_cells) {
    const labelled_rows wine = bundled("wine"), holed = with_gaps(wine, 0.15);
    double whole[178], partial[178];
    OK(sv_project_polar(map_trained_on(&wine.matrix, ""), &wine.matrix, whole, NULL, NULL, NULL));
    OK(sv_project_polar(map_trained_on(&holed.matrix, ""), &holed.matrix, partial, NULL, NULL, NULL));
    ck_assert_double_gt(correlation(whole, partial, 178), 0.85);
}

TEST_EACH(one_row_equal_rows_and_one_column_all_give_a_map, METHOD_COUNT) {
    const double equal[] = {1, 2, 3, 1, 2, 3, 1, 2, 3};
    const sv_matrix tables[] = {SV_MATRIX_F64(equal, 1, 3), SV_MATRIX_F64(equal, 3, 3),
                                SV_MATRIX_F64(equal, 9, 1), SV_MATRIX_F64(equal, 2, 4)};
    for (int64_t i = 0; i < SV_COUNT(tables); i++) {
        const sv_map *map = map_trained_on(&tables[i], text_of("%s epochs=20", every_method[each]));
        const double *places = places_on(map, &tables[i]);
        double error;
        OK(sv_map_errors(map, &tables[i], &error, NULL));
        NEAR(error, 0, 0.8);
        for (int64_t place = 0; place < 2 * tables[i].rows; place++)
            NEAR(places[place], 0, 50);
    }
}

typedef struct training {
    sv_map *map;
    const sv_matrix *data;
    double error;
} training;

static void *train_and_measure(void *argument) {
    training *job = argument;
    if (!sv_map_is_ready(job->map))
        OK(sv_train_batch(job->map, job->data, NULL));
    OK(sv_map_errors(job->map, job->data, &job->error, NULL));
    return NULL;
}

TEST(two_threads_train_two_maps_and_two_more_read_a_third) {
    const labelled_rows table = blobs(1500, 8, 3, 5, 6);
    const char *settings = "epochs=3 kernel=blas threads=2";
    training alone = {new_map(settings), &table.matrix, 0};
    train_and_measure(&alone);
    training jobs[] = {
        {new_map(settings), &table.matrix, 0}, {new_map(settings), &table.matrix, 0}, alone, alone};
    pthread_t threads[SV_COUNT(jobs)];
    for (int64_t i = 0; i < SV_COUNT(jobs); i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, train_and_measure, &jobs[i]), 0);
    for (int64_t i = 0; i < SV_COUNT(jobs); i++) {
        pthread_join(threads[i], NULL);
        NEAR(jobs[i].error, alone.error, 0);
    }
}

TEST(training_works_in_both_processes_after_a_fork) {
    const labelled_rows table = blobs(1500, 8, 3, 5, 6);
    const char *settings = "epochs=3 kernel=blas threads=2";
    const sv_map *before = map_trained_on(&table.matrix, settings);
    const pid_t child = check_fork();
    assert_same_weights(before, map_trained_on(&table.matrix, settings), 0);
    if (child == 0)
        _exit(0);
    int status;
    ck_assert(waitpid(child, &status, 0) == child && status == 0);
}

TEST_EACH(filling_from_the_map_beats_the_column_means, METHOD_COUNT) {
    enum { CELLS = 300 * 6 };
    const labelled_rows whole = blobs(300, 6, 4, 12, 7), holed = with_gaps(whole, 0.1);
    const sv_map *map = map_trained_on(&holed.matrix, every_method[each]);
    double filled[CELLS], means[6] = {0}, by_map = 0, by_means = 0;
    OK(sv_map_fill(map, &holed.matrix, filled));
    for (int i = 0; i < CELLS; i++)
        means[i % 6] += whole.values[i] / 300;
    for (int i = 0; i < CELLS; i++) {
        by_map += sv_square(filled[i] - whole.values[i]);
        by_means += isnan(holed.values[i]) ? sv_square(means[i % 6] - whole.values[i]) : 0;
    }
    ck_assert_double_lt(by_map, 0.8 * by_means);
}
