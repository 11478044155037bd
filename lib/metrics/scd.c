/* Synthetical cluster density: Eq. 4-6 of Xu, Xu and Chow, "PPoSOM". */
#include "metrics/scd.h"

#include "base/numbers.h"
#include "data/gaps.h"
#include "map/map.h"

#include <somviz/polar.h>

#include <inttypes.h>
#include <math.h>

typedef struct class_summary {
    double rows, mean_radius, least_radius, most_radius;
    double std_r, std_d;
} class_summary;

typedef struct scoring {
    const sv_scaler *scaler; /* NULL where the rows are used as they are */
    int64_t columns;         /* once scaled */
    const sv_matrix *data;
    const double *radii;
    const int64_t *labels;
    const char *const *names; /* may be NULL */
    int64_t classes;
    sv_team *team;
    class_summary *summaries;
    double *means; /* classes x columns */
} scoring;

/* Curves are followed several times as fast for many rows at once. */
enum { RUN_ROWS = 32 };

typedef struct row_range {
    double *cells; /* RUN_ROWS x columns */
    int64_t first, end;
} row_range;

/* NULL for a row that is left out. */
static const double *read_row(const scoring *job, int64_t row, row_range *held) {
    if (job->labels[row] < 0 || isnan(job->radii[row]))
        return NULL;
    if (row < held->first || row >= held->end) {
        *held = (row_range){held->cells, row, sv_min(row + (job->scaler ? RUN_ROWS : 1), job->data->rows)};
        int64_t rows[RUN_ROWS];
        for (int64_t i = 0; i < RUN_ROWS; i++)
            rows[i] = row + i;
        if (job->scaler)
            sv_scale_rows(job->scaler, job->data, rows, held->end - row, held->cells);
        else
            sv_matrix_read_row(job->data, row, held->cells);
    }
    const double *x = held->cells + (row - held->first) * job->columns;
    return sv_observed_cells(x, job->columns) > 0 ? x : NULL;
}

static double distance(const scoring *job, const double *x, const double *to) {
    return job->scaler ? sv_row_distance(job->scaler, SV_EUCLIDEAN, x, to)
                       : sv_distance(SV_EUCLIDEAN, x, to, job->columns);
}

static void find_means(const scoring *job, row_range *held, double *counts) {
    const int64_t columns = job->columns;
    for (int64_t row = 0; row < job->data->rows; row++) {
        const double *x = read_row(job, row, held);
        if (!x)
            continue;
        class_summary *own = &job->summaries[job->labels[row]];
        const double radius = job->radii[row];
        own->least_radius = own->rows == 0 ? radius : fmin(own->least_radius, radius);
        own->most_radius = own->rows == 0 ? radius : fmax(own->most_radius, radius);
        own->mean_radius += (radius - own->mean_radius) / ++own->rows;
        for (int64_t column = 0, i = job->labels[row] * columns; column < columns; column++, i++) {
            job->means[i] += isnan(x[column]) ? 0 : x[column];
            counts[i] += !isnan(x[column]);
        }
    }
    for (int64_t i = 0; i < job->classes * columns; i++)
        job->means[i] /= counts[i]; /* NaN, and so skipped, where a class has no such cell */
}

static int32_t refuse_class(const scoring *job, int64_t label, const char *fault) {
    static const char cause[] = "SCD divides by the spread of each class's radii, and class";
    return job->names ? SV_FAIL(SV_ERROR_DATA, "%s \"%s\" has %s", cause, job->names[label], fault)
                      : SV_FAIL(SV_ERROR_DATA, "%s %" PRId64 " has %s", cause, label + 1, fault);
}

static int32_t find_deviations(const scoring *job, row_range *held) {
    const int64_t columns = job->columns;
    for (int64_t row = 0; row < job->data->rows; row++) {
        const double *x = read_row(job, row, held);
        if (x) {
            class_summary *own = &job->summaries[job->labels[row]];
            own->std_r += sv_square(job->radii[row] - own->mean_radius);
            own->std_d += sv_square(distance(job, x, job->means + job->labels[row] * columns));
        }
    }
    for (int64_t label = 0; label < job->classes; label++) {
        class_summary *own = &job->summaries[label];
        /* Equal rows may be placed a rounding apart, and that is no spread. */
        if (own->most_radius - own->least_radius <= 1e-6 * fabs(own->mean_radius))
            return refuse_class(job, label, own->rows == 0 ? "no rows" : "a single radius");
        own->std_r = sqrt(own->std_r / own->rows);
        own->std_d = sqrt(own->std_d / own->rows);
    }
    return SV_OK;
}

/* near[i][j] counts the rows of class i that are near the midpoint of the means of i and j: g of Eq. 5, and
 * for j = i, f of Eq. 4. */
static int32_t count_near(void *context, int64_t first, int64_t end, int worker, double *near) {
    const scoring *job = context;
    const int64_t columns = job->columns;
    SV_SCOPED_POOL(pool);
    row_range held = {.cells = SV_NEW(&pool, RUN_ROWS * columns, double)};
    double *midpoint = SV_NEW(&pool, columns, double);
    SV_TRY(pool.status);
    for (int64_t row = first; row < end; row++) {
        if (row % 256 == 0)
            SV_TRY(sv_team_poll(job->team, worker));
        const double *x = read_row(job, row, &held);
        if (!x)
            continue;
        for (int64_t own = job->labels[row], other = 0; other < job->classes; other++) {
            for (int64_t column = 0; column < columns; column++)
                midpoint[column] =
                    (job->means[own * columns + column] + job->means[other * columns + column]) / 2;
            const double reach = (job->summaries[own].std_d + job->summaries[other].std_d) / 2;
            near[own * job->classes + other] += distance(job, x, midpoint) <= reach * (1 + 1e-12);
        }
    }
    return SV_OK;
}

/* Eq. 6 as printed counts each pair twice; every score in the paper counts it once. */
static double add_densities(const scoring *job, const double *near, double *intra, double *inter) {
    const int64_t classes = job->classes;
    double within = 0, between = 0;
    for (int64_t i = 0; i < classes; i++) {
        const class_summary *a = &job->summaries[i];
        const double density = near[i * classes + i] / a->rows / a->std_r; /* Eq. 4 */
        within += density;
        if (intra)
            intra[i] = density;
        for (int64_t j = i + 1; j < classes; j++) {
            const class_summary *b = &job->summaries[j];
            const double gap = fabs(a->mean_radius - b->mean_radius), h = gap > a->std_r + b->std_r ? gap : 0;
            const double shared = (1 + near[i * classes + j] + near[j * classes + i]) /
                                  ((h + 1) * (a->rows + b->rows)); /* Eq. 5 */
            between += shared;
            if (inter)
                *inter++ = shared;
        }
    }
    return within / between;
}

static int32_t check_arguments(const sv_matrix *data, const int64_t *labels, int64_t classes,
                               const double *scd) {
    SV_REQUIRE(scd);
    SV_TRY(sv_matrix_check(data, 0));
    if (classes < 2)
        return SV_FAIL(SV_ERROR_DATA, "SCD needs at least two classes");
    if (classes > SV_SCD_MOST_CLASSES)
        return SV_FAIL(SV_ERROR_LIMIT, "SCD takes at most %d classes, and there are %" PRId64,
                       SV_SCD_MOST_CLASSES, classes);
    return sv_check_labels(labels, data->rows, classes);
}

static int32_t score(scoring job, const sv_options *options, double *scd, double *intra, double *inter) {
    const int64_t columns = job.columns = job.scaler ? job.scaler->features : job.data->columns;
    const double row_work = 20.0 * (double)(job.classes * columns);
    SV_SCOPED_POOL(pool);
    SV_SCOPED_TEAM(team);
    bool has_gaps;
    SV_TRY(sv_team_start(options, row_work * (double)job.data->rows, &team));
    SV_TRY(job.scaler ? sv_scaler_check(job.scaler, job.data, team, &has_gaps)
                      : sv_check_cells(job.data, NULL, team, &has_gaps));
    job.team = team;
    job.summaries = SV_NEW(&pool, job.classes, class_summary);
    job.means = SV_NEW(&pool, job.classes * columns, double);
    double *counts = SV_NEW(&pool, job.classes * columns, double);
    row_range held = {.cells = SV_NEW(&pool, RUN_ROWS * columns, double)};
    sv_totals near;
    SV_TRY(sv_totals_init(&near, &pool, job.classes * job.classes, 0, sv_team_size(team)));
    find_means(&job, &held, counts);
    SV_TRY(find_deviations(&job, &held));
    sv_team_stage(team, "scoring", 0, 1);
    SV_TRY(sv_for_blocks(team, job.data->rows, row_work, count_near, &job, &near));
    *scd = add_densities(&job, near.values, intra, inter);
    return SV_OK;
}

int32_t sv_scd_of_named(const sv_map *map, const sv_matrix *data, const double *radii, const int64_t *labels,
                        const char *const *names, int64_t classes, double *scd, double *intra,
                        double *inter) {
    SV_TRY(sv_require_polar(map));
    SV_TRY(check_arguments(data, labels, classes, scd));
    SV_SCOPED_POOL(pool);
    if (!radii) {
        double *found = SV_NEW(&pool, data->rows, double);
        SV_TRY(pool.status);
        SV_TRY(sv_project_polar(map, data, found, NULL, NULL, NULL));
        radii = found;
    }
    const sv_scaler scaler = sv_placing_scaler(map);
    return score((scoring){.scaler = &scaler,
                           .data = data,
                           .radii = radii,
                           .labels = labels,
                           .names = names,
                           .classes = classes},
                 map->options, scd, intra, inter);
}

int32_t sv_scd(const sv_map *map, const sv_matrix *data, const int64_t *labels, int64_t classes, double *scd,
               double *intra, double *inter) {
    return sv_scd_of_named(map, data, NULL, labels, NULL, classes, scd, intra, inter);
}

int32_t sv_scd_of_radii(const sv_matrix *data, const double *radii, const int64_t *labels, int64_t classes,
                        double *scd, double *intra, double *inter) {
    SV_TRY(check_arguments(data, labels, classes, scd));
    SV_REQUIRE(radii);
    for (int64_t row = 0; row < data->rows; row++)
        if (isinf(radii[row]))
            return SV_FAIL(SV_ERROR_DATA, "the radius of row %" PRId64 " is an infinity", row + 1);
    return score((scoring){.data = data, .radii = radii, .labels = labels, .classes = classes}, NULL, scd,
                 intra, inter);
}
