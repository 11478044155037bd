/* Each strategy against the plain search, whose winners it must give bit for bit. */
#include "kernel/distance.h"
#include "search/patches.h"
#include "search/search.h"
#include "support/maps.h"

#include <string.h>

enum { BOUNDS, BALLS, AXES };
typedef enum { DRIFTING, TIED, OFFSET, TINY } flavour;

typedef struct trial {
    const char *kernel;
    int strategy;
    sv_metric metric;
    int64_t rows, columns, width, height; /* a width of 0 makes `height` centres, with no lattice */
    double gaps;
    flavour flavour;
    bool fine;
} trial;

static double flavoured(const trial *t, double value) {
    return t->flavour == TIED     ? 3 * round(value / 3) + 1
           : t->flavour == OFFSET ? value + 1000
           : t->flavour == TINY   ? value * 1e-11
                                  : value;
}

/* A sheet through four of the rows, with a little roughness. It shifts at each pass, and one unit jumps. */
static void place_units(const trial *t, const double *rows, int pass, double *weights) {
    const int64_t width = sv_max(t->width, 1), columns = t->columns;
    sv_random random = sv_random_stream(pass, "units", 0);
    for (int64_t unit = 0; unit < width * t->height; unit++) {
        const int64_t y = unit / width;
        const double u = t->width ? (double)(unit % width) / (double)width
                                  : sv_random_uniform(&random) * 0.01 + (double)(unit % 7) / 7,
                     v = (double)y / (double)t->height + 0.002 * pass;
        for (int64_t c = 0; c < columns; c++) {
            const double sheet = (1 - v) * ((1 - u) * rows[c] + u * rows[columns + c]) +
                                 v * ((1 - u) * rows[2 * columns + c] + u * rows[3 * columns + c]);
            weights[unit * columns + c] =
                flavoured(t, unit == 5 * pass ? rows[(9 + pass) * columns + c]
                                              : sheet + 0.002 * sv_random_normal(&random));
        }
    }
}

/* Returns the last pass's work, as a share of the plain search's. */
static double compare(trial t) {
    enum { PASSES = 4 };
    const int64_t units = sv_max(t.width, 1) * t.height;
    const labelled_rows whole = blobs(sv_max(t.rows, 20), t.columns, 4, 12, 1),
                        table = with_gaps(whole, t.gaps);
    for (int64_t i = 0; i < table.rows * t.columns; i++)
        table.values[i] = t.flavour == TIED && i < t.columns ? 0 : flavoured(&t, table.values[i]);
    SV_SCOPED_POOL(pool);
    SV_SCOPED_TEAM(team);
    SV_SCOPED_SCHEMA(schema);
    sv_scaler scaler;
    sv_source source = {.scaler = &scaler, .data = &table.matrix};
    sv_cursor cursor;
    sv_codebook book, coarse;
    sv_winners plain, pruned;
    sv_pruner pruner;
    OK(sv_team_start(NULL, 0, &team));
    OK(sv_kernel_choose(t.kernel, t.columns, &source.kernel));
    OK(sv_schema_of_call(&schema, NULL, t.columns));
    OK(sv_fit_scaler(&scaler, &pool, &schema, NULL, SV_SCALE_NONE, &table.matrix, NULL, team,
                     &source.has_gaps));
    OK(sv_cursor_init(&cursor, &pool, &source, false));
    OK(sv_codebook_init(&coarse, &pool, source.kernel, t.metric, units, t.columns, source.has_gaps));
    book = coarse;
    if (t.fine)
        OK(sv_codebook_init_fine(&book, &pool, &coarse));
    OK(sv_winners_init(&plain, &pool, &book, &cursor.tile));
    OK(sv_winners_init(&pruned, &pool, &book, &cursor.tile));
    OK(sv_pruner_init(&pruner, &pool, (sv_pruning_job){&book, 2000, cursor.tile.capacity, 1, true}, t.width,
                      NULL));
    const sv_candidate *candidate = &pruner.candidates[t.strategy];
    ck_assert(candidate->state);

    double *weights = SV_NEW(&pool, units * t.columns, double), work = 0, plain_work = 0;
    for (int pass = 0; pass < PASSES; pass++) {
        const bool seconds = pass == 1 && !candidate->strategy->remembers;
        place_units(&t, whole.values, pass, weights);
        sv_codebook_set(&book, weights, scaler.centre);
        sv_pruner_set(&pruner, weights, scaler.centre, book.terms);
        ck_assert(candidate->strategy->prepare(candidate->state, t.rows, false) >= t.rows);
        work = plain_work = 0;
        for (int64_t first = 0; first < t.rows; first += cursor.tile.rows) {
            sv_read_tile(&source, first, t.rows, &cursor);
            sv_find_winners(&book, &cursor.tile, seconds, &plain);
            sv_shortlist_begin(pruner.lists, &cursor.tile, seconds, &pruned);
            candidate->strategy->find(candidate->state, pruner.lists, first, 0);
            ck_assert_mem_eq(plain.best, pruned.best, cursor.tile.rows * sizeof(int32_t));
            ck_assert_mem_eq(plain.second, pruned.second, seconds * cursor.tile.rows * sizeof(int32_t));
            work += pruner.lists->work;
            plain_work += sv_plain_work(&pruner.book, &cursor.tile);
        }
    }
    return work / plain_work;
}

static const char *fused_kernel(int index) {
    const char *setting = kernel_setting(1 + index);
    return setting ? strchr(setting, '=') + 1 : NULL;
}

TEST_EACH(a_strategy_finds_the_plain_winners, SV_STRATEGIES *(KERNEL_COUNT - 1)) {
    static const int64_t shapes[][4] = {
        {205, 25, 17, 15}, {1, 33, 300, 1}, {23, 24, 1, 257}, {50, 40, 0, 290}};
    trial t = {fused_kernel(each / SV_STRATEGIES), .strategy = each % SV_STRATEGIES};
    for (int64_t shape = 0; t.kernel && shape < SV_COUNT(shapes); shape++) {
        t.rows = shapes[shape][0];
        t.columns = shapes[shape][1];
        t.width = shapes[shape][2];
        t.height = shapes[shape][3];
        for (t.flavour = DRIFTING; t.flavour <= (shape == 0 ? DRIFTING : TINY); t.flavour++)
            compare(t);
    }
}

TEST_EACH(so_do_bounds_and_balls_with_gaps_and_other_distances, 2 * (KERNEL_COUNT - 1)) {
    static const trial kinds[] = {{.gaps = 0.2},
                                  {.gaps = 0.9},
                                  {.fine = true},
                                  {.fine = true, .gaps = 0.2},
                                  {.metric = SV_MANHATTAN},
                                  {.metric = SV_MANHATTAN, .gaps = 0.2},
                                  {.metric = SV_COSINE}};
    for (int64_t kind = 0; fused_kernel(each / 2) && kind < SV_COUNT(kinds); kind++)
        for (flavour f = DRIFTING; f <= TINY; f++)
            compare((trial){fused_kernel(each / 2), each % 2, kinds[kind].metric, 45,
                            kind % 2 ? 3 : 9 * (1 + f), 19, 14, kinds[kind].gaps, f, kinds[kind].fine});
}

TEST(balls_hold_balls_on_a_large_map) {
    ck_assert_double_lt(compare((trial){NULL, BALLS, SV_EUCLIDEAN, 300, 3, 271, .height = 259}), 0.25);
    ck_assert_double_lt(compare((trial){NULL, BALLS, SV_EUCLIDEAN, 300, 3, 0, .height = 5000}), 0.5);
}

TEST_EACH(a_strategy_saves_most_of_the_work_on_rows_in_groups, SV_STRATEGIES + 2) {
    const sv_metric metric = each < SV_STRATEGIES    ? SV_EUCLIDEAN
                             : each == SV_STRATEGIES ? SV_COSINE
                                                     : SV_MANHATTAN;
    ck_assert_double_lt(
        compare((trial){NULL, each < SV_STRATEGIES ? each : BOUNDS, metric, 384, 100, 32, .height = 32}),
        0.5);
}

TEST(the_panels_of_a_lattice_are_squares) {
    int32_t slots[16 * 8];
    float keys[16 * 8];
    sv_arrange_patches(&(sv_codebook){.units = 16 * 8}, 16, NULL, slots, keys);
    for (int slot = 0; slot < 16 * 8; slot++)
        ck_assert_int_eq(slots[slot], slots[slot / 16 * 16] + slot % 16 / 4 * 16 + slot % 4);
}

static const char *const whole_maps[] = {"grid=15x14 epochs=7",
                                         "grid=20x20 sample=1100",
                                         "grid=18x16 topology=toroidal epochs=7",
                                         "grid=50x45 epochs=7",
                                         "grid=20x15 distance=cosine epochs=7",
                                         "grid=20x15 distance=manhattan epochs=7",
                                         "grid=20x15 start=sample epochs=7"};

/* With the narrowest neighbourhood, an epoch moves each unit to the weighted mean of its own rows. */
TEST(a_large_map_sums_each_row_once) {
    enum { ROWS = 3000, COLUMNS = 30, UNITS = 50 * 45 };
    const labelled_rows table = with_gaps(blobs(ROWS, COLUMNS, 6, 8, 3), 0.05);
    const labelled_rows start = blobs(UNITS, COLUMNS, 6, 8, 2);
    sv_map *map =
        map_of_weights(&start.matrix, "algorithm=som grid=50x45 epochs=1 sigma=0.01 scale=none threads=3");
    SV_SCOPED_POOL(pool);
    int64_t winners[ROWS];
    double weights[ROWS], *sums = SV_NEW(&pool, UNITS * COLUMNS, double),
                          *masses = SV_NEW(&pool, UNITS * COLUMNS, double);
    const double *rows = scaled_rows_of(map, &table.matrix);
    OK(sv_map_winners(map, &table.matrix, winners, NULL));
    for (int64_t cell = 0; cell < ROWS * COLUMNS; cell++) {
        const int64_t row = cell / COLUMNS, own = winners[row] * COLUMNS + cell % COLUMNS;
        weights[row] = (double)(1 + row % 3);
        sums[own] += isnan(rows[cell]) ? 0 : weights[row] * rows[cell];
        masses[own] += isnan(rows[cell]) ? 0 : weights[row];
    }
    const double *before = scaled_weights_of(map);
    OK(sv_train_batch(map, &table.matrix, weights));
    const double *after = scaled_weights_of(map);
    double worst = 0;
    for (int64_t cell = 0; cell < UNITS * COLUMNS; cell++)
        worst =
            fmax(worst, fabs(after[cell] - (masses[cell] > 0 ? sums[cell] / masses[cell] : before[cell])));
    NEAR(worst, 0, 1e-5);
}

/* A map that pauses loses its bounds, and makes other choices of strategy. */
TEST_EACH(pauses_and_threads_change_no_bit, 2 * SV_COUNT(whole_maps)) {
    const labelled_rows table = with_gaps(blobs(2500, 30, 6, 8, 2), each % 2 ? 0.01 : 0);
    const char *settings = text_of("algorithm=som %s", whole_maps[each / 2]);
    sv_map *stepwise = new_map(text_of("%s stop_after=1 threads=1", settings));
    while (!sv_map_is_finished(stepwise))
        OK(sv_train_batch(stepwise, &table.matrix, NULL));
    assert_same_weights(map_trained_on(&table.matrix, text_of("%s threads=3", settings)), stepwise, 0);
}

/* Pieces this small are searched plainly. */
TEST_EACH(a_map_is_that_of_the_plain_search, 2) {
    const labelled_rows table = blobs(2400, 30, 6, 8, 3);
    const char *settings = text_of("algorithm=som epochs=4 grid=%s", each ? "50x45" : "18x16");
    sv_map *pieces = new_map(settings);
    while (!sv_map_is_finished(pieces)) {
        sv_sums *sums;
        OK(sv_sums_create(pieces, table.columns, &sums));
        for (int64_t first = 0; first < table.rows; first += 800) {
            const sv_matrix piece = rows_between(&table.matrix, first, first + 800);
            OK(sv_sums_add(sums, &piece, NULL));
        }
        OK(sv_sums_apply(sums, pieces));
        sv_sums_destroy(sums);
    }
    assert_same_weights(map_trained_on(&table.matrix, settings), pieces, 1e-6);
}

/* The two halves are too small to be pruned. Topographic error tells of the second best. */
TEST_EACH(placed_rows_get_the_plain_two_best, 3) {
    enum { ROWS = 4400 };
    const labelled_rows table = with_gaps(blobs(ROWS, each ? 6 : 80, 6, 8, 5), each == 2 ? 0.02 : 0);
    const sv_matrix halves[] = {rows_between(&table.matrix, 0, ROWS / 2),
                                rows_between(&table.matrix, ROWS / 2, ROWS)};
    const sv_map *map = map_trained_on(
        halves, text_of("algorithm=som epochs=3 final_sigma=2 grid=%s", each ? "70x64" : "30x24"));
    int64_t pruned[ROWS], plain[ROWS];
    double error, half_errors[2];
    OK(sv_map_winners(map, &table.matrix, pruned, NULL));
    OK(sv_map_errors(map, &table.matrix, NULL, &error));
    for (int half = 0; half < 2; half++) {
        OK(sv_map_winners(map, &halves[half], plain + half * ROWS / 2, NULL));
        OK(sv_map_errors(map, &halves[half], NULL, &half_errors[half]));
    }
    ck_assert(!memcmp(pruned, plain, sizeof plain));
    NEAR(error, (half_errors[0] + half_errors[1]) / 2, 1e-12);
}

TEST_EACH(k_means_gives_each_row_its_nearest_centre, 2) {
    enum { ROWS = 2200, COLUMNS = 64 };
    const int64_t clusters = each ? 1030 : 260;
    const labelled_rows table = blobs(ROWS, COLUMNS, 9, 10, 4);
    for (int64_t column = 0; column < COLUMNS;
         column++) { /* equal spreads, so that scaling changes no winner */
        double sum = 0, squares = 0;
        for (int64_t cell = column; cell < ROWS * COLUMNS; cell += COLUMNS) {
            sum += table.values[cell];
            squares += sv_square(table.values[cell]);
        }
        for (int64_t cell = column; cell < ROWS * COLUMNS; cell += COLUMNS)
            table.values[cell] /= sqrt(squares / ROWS - sv_square(sum / ROWS));
    }
    SV_SCOPED_POOL(pool);
    int64_t labels[ROWS];
    double *centres = SV_NEW(&pool, clusters * COLUMNS, double);
    OK(sv_kmeans(&table.matrix, NULL, clusters, options_from("restarts=2 scale=zscore"), labels, centres,
                 NULL));
    for (int64_t row = 0; row < ROWS; row++) {
        int32_t best, second;
        sv_nearest_two(SV_EUCLIDEAN, table.values + row * COLUMNS, centres, clusters, COLUMNS, &best,
                       &second);
        NEAR(labels[row], best, 0);
    }
}
