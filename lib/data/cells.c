/* Checking a caller's cells before they are used. */
#include "base/text.h"
#include "data/scaler.h"
#include "kernel/kernel.h"

#include <inttypes.h>
#include <math.h>

typedef struct checking {
    const sv_schema *schema; /* or NULL */
    const double *least, *most;
    const sv_matrix *data;
    sv_kernel kernel;
    bool has_levels, allows_zeros;
} checking;

int32_t sv_refuse_cell(const sv_schema *schema, int64_t row, int64_t column, const char *what) {
    const bool named = schema && !schema->numbered;
    char in_row[SV_REAL_BYTES] = "";
    if (row >= 0)
        sv_format(in_row, sizeof in_row, "row %" PRId64 ", ", row + 1);
    return SV_FAIL_AT(SV_ERROR_DATA, row, column, "%scolumn %" PRId64 "%s%s%s %s", in_row, column + 1,
                      named ? " (" : "", named ? schema->names[column] : "", named ? ")" : "", what);
}

static bool holds_levels(const sv_field *field) {
    return field->kind == SV_CATEGORY || field->kind == SV_ORDINAL;
}

static int32_t check_cell(const checking *job, int64_t row, int64_t column, double *gaps) {
    const double value = sv_matrix_at(job->data, row, column);
    const bool is_level = job->has_levels && holds_levels(&job->schema->fields[column]);
    if (is_level ? sv_level_of(&job->schema->fields[column], value) >= 0
                 : value >= job->least[column] && value <= job->most[column])
        return SV_OK;
    if (isnan(value)) {
        *gaps = 1;
        return SV_OK;
    }
    char what[128];
    sv_format(what, sizeof what, "is %g: %s", value,
              is_level       ? "not the index of one of its levels"
              : isinf(value) ? "an infinity cannot be used"
                             : "too large to compute distances with at this scale");
    return sv_refuse_cell(job->schema, row, column, what);
}

static bool has_good_entries(const checking *job, int64_t row) {
    bool good = job->allows_zeros;
    SV_EACH_ENTRY (entry, job->data, row) {
        const int64_t column = sv_csr_column(job->data, entry);
        const double value = sv_csr_value(job->data, entry);
        good &= value >= job->least[column] && value <= job->most[column];
    }
    return good;
}

/* The quick look that nearly every row passes. */
static bool is_plainly_good(const checking *job, int64_t row) {
    const sv_matrix *data = job->data;
    const sv_routines *routines = job->kernel.routines;
    if (sv_is_sparse(data))
        return !job->has_levels && has_good_entries(job, row);
    const bool narrow = data->type == SV_FLOAT32;
    return !job->has_levels && data->column_stride == (narrow ? 4 : 8) &&
           (narrow ? routines->within_f32 : routines->within_f64)(sv_matrix_row(data, row), job->least,
                                                                  job->most, data->columns);
}

static int32_t check_block(void *context, int64_t first, int64_t end, int worker, double *gaps) {
    const checking *job = context;
    (void)worker;
    for (int64_t row = first; row < end; row++)
        if (!is_plainly_good(job, row))
            for (int64_t column = 0; column < job->data->columns; column++)
                SV_TRY(check_cell(job, row, column, gaps));
    return SV_OK;
}

static int32_t check(checking job, sv_team *team, bool *has_gaps) {
    SV_SCOPED_POOL(pool);
    sv_totals gaps;
    for (int64_t column = 0; job.schema && column < job.data->columns; column++)
        job.has_levels |= holds_levels(&job.schema->fields[column]);
    job.allows_zeros = true;
    for (int64_t column = 0; column < job.data->columns; column++)
        job.allows_zeros &= job.least[column] <= 0 && job.most[column] >= 0;
    SV_TRY(sv_kernel_choose(NULL, job.data->columns, &job.kernel));
    SV_TRY(sv_totals_init(&gaps, &pool, 1, 0, sv_team_size(team)));
    sv_team_stage(team, "checking", 0, 1);
    SV_TRY(sv_for_blocks(team, job.data->rows, sv_row_work(job.data, 100), check_block, &job, &gaps));
    *has_gaps = gaps.values[0] > 0;
    return SV_OK;
}

int32_t sv_scaler_check(const sv_scaler *scaler, const sv_matrix *data, sv_team *team, bool *has_gaps) {
    SV_TRY(check((checking){scaler->schema, scaler->least, scaler->most, .data = data}, team, has_gaps));
    *has_gaps |= scaler->hidden != NULL;
    return SV_OK;
}

int32_t sv_check_cells(const sv_matrix *data, const sv_schema *schema, sv_team *team, bool *has_gaps) {
    SV_SCOPED_POOL(pool);
    double *least = SV_NEW(&pool, data->columns, double), *most = SV_NEW(&pool, data->columns, double);
    SV_TRY(pool.status);
    for (int64_t column = 0; column < data->columns; column++)
        least[column] = -(most[column] = SV_MOST_RAW);
    return check((checking){schema, least, most, .data = data}, team, has_gaps);
}
