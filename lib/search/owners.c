#include "search/owners.h"

#include "base/numbers.h"

#include <string.h>

enum { WEIGHT, SQUARES, ROW_TOTALS };
enum { UNITS_IN_A_RUN = 64, ROWS_BETWEEN_POLLS = 8192 };

bool sv_owners_pay(sv_search_plan plan, int64_t rows, int64_t columns) {
    enum { LEAST_UNITS = 1024, LEAST_CELLS = 65536, MOST_ROWS_PER_UNIT = 256, ALWAYS_UNITS = 32768 };
    return plan.sharpness == 0 && plan.units >= LEAST_UNITS && plan.units * columns >= LEAST_CELLS &&
           (rows <= MOST_ROWS_PER_UNIT * plan.units || plan.units >= ALWAYS_UNITS);
}

int32_t sv_owners_init(sv_search *search, sv_pool *pool) {
    search->owners = SV_NEW(pool, search->source->data->rows, int32_t);
    return sv_totals_init(&search->row_totals, pool, ROW_TOTALS, 0, sv_team_size(search->team));
}

void sv_note_owners(const sv_search *search, const sv_matches *matches, double *partial) {
    const sv_tile *tile = &matches->cursor.tile;
    memcpy(search->owners + matches->first, matches->winners.best, tile->rows * sizeof *search->owners);
    for (int64_t row = 0; row < tile->rows; row++) {
        const sv_rows one = {sv_tile_row(tile, row), .count = 1, .columns = tile->columns};
        float norm;
        tile->routines->measure_rows(&one, NULL, NULL, &norm, NULL);
        partial[WEIGHT] += tile->weights[row];
        partial[SQUARES] += tile->weights[row] * norm;
    }
}

typedef struct summing {
    const sv_search *search;
    int64_t rows;
} summing;

/* Each task has some of the units, and adds their rows in order. So the number of tasks changes no sum. */
static int32_t add_own_rows(void *context, int64_t task, int worker) {
    const summing *job = context;
    const sv_search *search = job->search;
    const int32_t tasks = sv_team_size(search->team), *owners = search->owners;
    sv_cursor *cursor = &search->workers[worker].cursor;
    sv_unit_sums sums = sv_search_sums_in(search, search->sums.values);
    double counted_already[ROW_TOTALS] = {0};
    sums.weight = &counted_already[WEIGHT];
    sums.squares = &counted_already[SQUARES];
    cursor->is_exact = false;
    for (int64_t first = 0, polled = 0; first < job->rows;) {
        const int64_t last = sv_min(job->rows, first + SV_ROW_PAD); /* so few stay in the nearest cache */
        int64_t end = first;
        while (end < last && owners[end] / UNITS_IN_A_RUN % tasks == task)
            end++;
        if (end > first) {
            sv_read_tile(search->source, first, end, cursor);
            sv_add_to_winners(&search->book, &cursor->tile, owners + first, sums);
        }
        first = sv_max(end, first + 1);
        if (first - polled > ROWS_BETWEEN_POLLS) {
            SV_TRY(sv_team_poll(search->team, worker));
            polled = first;
        }
    }
    return SV_OK;
}

int32_t sv_sum_by_owner(sv_search *search, int64_t rows) {
    const sv_unit_sums sums = sv_search_sums_in(search, search->sums.values);
    sv_totals_clear(&search->sums);
    *sums.weight = search->row_totals.values[WEIGHT];
    *sums.squares = search->row_totals.values[SQUARES];
    return sv_team_run(search->team, sv_team_size(search->team), add_own_rows, NULL,
                       &(summing){search, rows});
}
