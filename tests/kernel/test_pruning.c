/* Each strategy against the plain search, whose winners it must give bit for bit. */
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
    const sv_strategy_record *candidate = &pruner.candidates[t.strategy];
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
