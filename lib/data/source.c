#include "data/source.h"

#include "base/numbers.h"

enum { CACHE_LINE = 64, ROWS_AHEAD = 32, MOST_PREFETCHED_BYTES = 512, MOST_KEPT_CELLS = 16 << 20 };

int32_t sv_cursor_init(sv_cursor *cursor, sv_pool *pool, const sv_source *source, bool tall) {
    SV_TRY(
        sv_tile_init(&cursor->tile, pool, source->kernel, source->scaler->features, source->has_gaps, tall));
    cursor->rows = SV_NEW(pool, cursor->tile.capacity, int64_t);
    cursor->scaled = SV_NEW(pool, cursor->tile.capacity * source->scaler->features, double);
    cursor->is_exact = false;
    return pool->status;
}

static void read_plain_row(const sv_source *source, int64_t row, double *cells, float *x) {
    const sv_scaler *scaler = source->scaler;
    const sv_matrix *data = source->data;
    const sv_routines *routines = source->kernel.routines;
    if (data->type == SV_FLOAT64 && data->column_stride == sizeof(double)) {
        routines->centre_f64(x, sv_matrix_row(data, row), scaler->mean, scaler->factor, data->columns);
    } else if (data->type == SV_FLOAT32 && data->column_stride == sizeof(float)) {
        routines->centre_f32(x, sv_matrix_row(data, row), scaler->mean, scaler->factor, data->columns);
    } else {
        sv_matrix_read_row(data, row, cells);
        routines->centre_f64(x, cells, scaler->mean, scaler->factor, data->columns);
    }
}

/* Were it not inlined, the compiler would drop it as having no effect. */
static inline __attribute__((always_inline)) void prefetch_row(const sv_source *source, int64_t row) {
    const int64_t features = source->scaler->features;
    if (sv_is_sparse(source->data))
        return;
    const char *start =
        source->kept ? (char *)(source->kept + row * features) : sv_matrix_row(source->data, row);
    const int64_t bytes = source->kept ? 4 * features : source->data->columns * source->data->column_stride;
    for (int64_t byte = 0; byte < sv_min(bytes, MOST_PREFETCHED_BYTES); byte += CACHE_LINE)
        __builtin_prefetch(start + byte);
}

/* The processor cannot foresee shuffled rows, so ask for them all before reading the first. */
static int64_t shuffled_row(const sv_source *source, int64_t position) {
    const int64_t row = sv_shuffle_at(source->order, position);
    prefetch_row(source, row);
    return row;
}

static void fill_tile(const sv_source *source, int64_t first, int64_t end, sv_cursor *cursor) {
    const sv_scaler *scaler = source->scaler;
    const int64_t features = scaler->features;
    sv_tile *tile = &cursor->tile;
    tile->rows = sv_min(tile->capacity, end - first);
    for (int64_t i = 0; i < tile->rows; i++)
        cursor->rows[i] = source->order ? shuffled_row(source, first + i) : first + i;
    if (!scaler->is_plain && !source->kept)
        sv_scale_rows(scaler, source->data, cursor->rows, tile->rows, cursor->scaled);
    for (int64_t i = 0; i < tile->rows; i++) {
        float *x = sv_tile_row(tile, i);
        if (!source->order && first + i + ROWS_AHEAD < source->data->rows)
            prefetch_row(source, first + i + ROWS_AHEAD);
        if (source->kept)
            memcpy(x, source->kept + cursor->rows[i] * features, features * sizeof *x);
        else if (scaler->is_plain)
            read_plain_row(source, cursor->rows[i], cursor->scaled, x);
        else
            for (int64_t feature = 0; feature < features; feature++)
                x[feature] = (float)(cursor->scaled[i * features + feature] - scaler->centre[feature]);
        tile->weights[i] = source->weights ? source->weights[cursor->rows[i]] : 1;
    }
    if (cursor->is_exact && (scaler->is_plain || source->kept))
        sv_scale_rows(scaler, source->data, cursor->rows, tile->rows, cursor->scaled);
}

void sv_read_tile(const sv_source *source, int64_t first, int64_t end, sv_cursor *cursor) {
    fill_tile(source, first, end, cursor);
    if (source->has_gaps)
        sv_tile_flag_gaps(&cursor->tile);
}

typedef struct keeping {
    const sv_source *source;
    float *kept;
} keeping;

static int32_t keep_block(void *context, int64_t first, int64_t end, int worker, double *partial) {
    const keeping *job = context;
    const int64_t features = job->source->scaler->features;
    (void)worker;
    (void)partial;
    SV_SCOPED_POOL(pool);
    sv_cursor cursor;
    SV_TRY(sv_cursor_init(&cursor, &pool, job->source, false));
    for (; first < end; first += cursor.tile.rows) {
        fill_tile(job->source, first, end, &cursor);
        for (int64_t i = 0; i < cursor.tile.rows; i++)
            memcpy(job->kept + cursor.rows[i] * features, sv_tile_row(&cursor.tile, i),
                   features * sizeof(float));
    }
    return SV_OK;
}

int32_t sv_source_keep(sv_source *source, sv_pool *pool, sv_team *team) {
    const int64_t rows = source->data->rows, features = source->scaler->features;
    if (source->scaler->is_plain || rows > MOST_KEPT_CELLS / features)
        return SV_OK;
    keeping job = {source, SV_NEW(pool, rows * features, float)};
    SV_TRY(pool->status);
    SV_TRY(sv_for_blocks(team, rows, 400.0 * (double)features, keep_block, &job, NULL));
    source->kept = job.kept;
    return SV_OK;
}
