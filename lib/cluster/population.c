#include "cluster/population.h"

#include "base/matrix.h"
#include "base/numbers.h"
#include "cluster/seeding.h"

#include <math.h>

static bool has_cell(const sv_matrix *data, int64_t row) {
    for (int64_t column = 0; column < data->columns; column++)
        if (!isnan(sv_matrix_at(data, row, column)))
            return true;
    return false;
}

static int32_t weigh_rows(sv_population *population, sv_pool *pool) {
    double least = INFINITY, most = 0, total = 0;
    for (int64_t i = 0; i < population->usable; i++) {
        least = fmin(least, population->weights[population->rows[i]]);
        most = fmax(most, population->weights[population->rows[i]]);
    }
    if (least >= most)
        return SV_OK;
    population->running = SV_NEW(pool, population->usable, double);
    SV_TRY(pool->status);
    for (int64_t i = 0; i < population->usable; i++)
        population->running[i] = total += population->weights[population->rows[i]] / most;
    return SV_OK;
}

int32_t sv_population_init(sv_population *population, sv_pool *pool, const sv_matrix *data,
                           const double *weights, bool has_gaps) {
    *population = (sv_population){data, weights, has_gaps, .usable = data->rows};
    if (!weights && !has_gaps)
        return SV_OK;
    population->rows = SV_NEW(pool, data->rows, int64_t);
    SV_TRY(pool->status);
    population->usable = 0;
    for (int64_t row = 0; row < data->rows; row++)
        if ((!weights || weights[row] > 0) && has_cell(data, row))
            population->rows[population->usable++] = row;

    return weights ? weigh_rows(population, pool) : SV_OK;
}

/* One draw from each of `count` equal shares of the weight repeats fewer rows than independent draws do. */
static int64_t draw_from_share(const sv_population *population, int64_t share, int64_t count,
                               sv_random *random) {
    return sv_find_in_running_total(population->running, population->usable,
                                    ((double)share + sv_random_uniform(random)) / (double)count);
}

void sv_population_draw(const sv_population *population, int64_t count, sv_random *random, int64_t *rows) {
    const sv_shuffle shuffle = sv_shuffle_of(random, population->usable);
    for (int64_t i = 0; i < count; i++) {
        const int64_t drawn = population->running          ? draw_from_share(population, i, count, random)
                              : count < population->usable ? sv_shuffle_at(&shuffle, i)
                                                           : i;
        rows[i] = population->rows ? population->rows[drawn] : drawn;
    }
}

void sv_population_draw_evenly(const sv_population *population, int64_t count, sv_random *random,
                               int64_t *rows, double *weights) {
    sv_population evenly = *population;
    evenly.running = NULL;
    sv_population_draw(&evenly, count, random, rows);
    for (int64_t i = 0; i < count; i++)
        weights[i] = population->weights ? population->weights[rows[i]] : 1;
}

typedef struct row_copies {
    uint64_t key;
    int64_t copies, kept;
} row_copies;

static uint64_t key_of(const sv_matrix *data, int64_t row) {
    uint64_t key = 0;
    for (int64_t column = 0; column < data->columns; column++) {
        const double cell = sv_matrix_at(data, row, column), value = isnan(cell) ? NAN : cell + 0.0;
        uint64_t bits;
        memcpy(&bits, &value, sizeof bits);
        key = sv_mix(key + bits + 1);
    }
    return key;
}

int32_t sv_thin_copies(const sv_matrix *data, sv_thinning rule, int64_t *rows, int64_t *count) {
    const int64_t listed = *count, slots = 2 * listed + 1;
    SV_SCOPED_POOL(pool);
    row_copies *table = SV_NEW(&pool, slots, row_copies);
    int64_t *slot_of = SV_NEW(&pool, listed, int64_t);
    SV_TRY(pool.status);
    for (int64_t i = 0; i < listed; i++) {
        const uint64_t key = key_of(data, rows[i]);
        int64_t slot = (int64_t)(key % (uint64_t)slots);
        while (table[slot].copies > 0 && table[slot].key != key)
            slot = (slot + 1) % slots;
        table[slot].key = key;
        table[slot].copies += i == 0 || rows[i] != rows[i - 1]; /* draws by weight come in order */
        slot_of[i] = slot;
    }
    *count = 0;
    for (int64_t i = 0; i < listed; i++) {
        row_copies *same = &table[slot_of[i]];
        const bool is_common = (double)(same->copies - 1) >= rule.common * (double)listed;
        if (same->kept++ < (is_common ? rule.most_if_common : rule.most))
            rows[(*count)++] = rows[i];
    }
    return SV_OK;
}
