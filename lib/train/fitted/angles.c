/* Descent on t-SNE's cost (van der Maaten and Hinton, "Visualizing Data using t-SNE"), with every radius
 * held. */
#include "base/numbers.h"
#include "train/fitted/fitted.h"

#include <math.h>

#define RIM 7.0         /* in the widths of t-SNE's kernel */
#define FIRST_STEP 0.12 /* radians */
#define EARLY_PULL 2.0  /* on neighbours, in the first third of the steps */
#define LATE_PULL 1.3   /* and after that, which leaves a little room between groups */
#define MOMENTUM 0.8
#define MEMORY 0.95 /* of a slope's square, as in Kingma and Ba, "Adam" */
enum { STEPS = 100, BAND = 16 * SV_PAD };

typedef struct angle_descent {
    const sv_routines *routines;
    int64_t count;
    float *x, *y, *push_x, *push_y, *nearness; /* each padded */
    double *slopes, *means, *squares;
} angle_descent;

static int32_t repel_band(void *context, int64_t band, int worker) {
    const angle_descent *points = context;
    (void)worker;
    points->routines->repel(points->x, points->y, points->count, band * BAND,
                            sv_min((band + 1) * BAND, points->count), points->push_x, points->push_y,
                            points->nearness);
    return SV_OK;
}

/* Only the part of a force that turns a point round the centre counts, which is its cross product with the
 * point. */
static void find_slopes(const angle_descent *points, const sv_row_link *links, float neighbour_pull) {
    const float *x = points->x, *y = points->y;
    double total = 1e-30;
    for (int64_t i = 0; i < points->count; i++)
        total += points->nearness[i];
    for (int64_t i = 0; i < points->count; i++)
        points->slopes[i] = (y[i] * points->push_x[i] - x[i] * points->push_y[i]) / total;
    for (int64_t row = 0; row < points->count; row++) {
        float own = 0;
        for (int k = 0; k < SV_LINKS; k++) {
            const sv_row_link *link = &links[row * SV_LINKS + k];
            const float across = x[row] - x[link->to], up = y[row] - y[link->to],
                        apart = across * across + up * up;
            const float stretch = apart > link->rest ? apart - link->rest : 0;
            const float turn = (k < SV_NEIGHBOUR_LINKS ? neighbour_pull : 1) * link->weight * stretch /
                               ((apart + 1e-9F) * (1 + apart)) * (x[row] * up - y[row] * across);
            own += turn;
            points->slopes[link->to] -= turn;
        }
        points->slopes[row] += own;
    }
}

static void take_step(const angle_descent *points, int step, double *angles) {
    const double rate = FIRST_STEP * (1.02 - (double)step / STEPS), warmth = 1 - pow(MEMORY, step + 1);
    for (int64_t i = 0; i < points->count; i++) {
        points->means[i] = MOMENTUM * points->means[i] + (1 - MOMENTUM) * points->slopes[i];
        points->squares[i] = MEMORY * points->squares[i] + (1 - MEMORY) * sv_square(points->slopes[i]);
        angles[i] -= rate * points->means[i] / sqrt(points->squares[i] / warmth + 1e-14);
    }
}

int32_t sv_settle_angles(sv_sketch *sketch, const sv_row_link *links, const sv_routines *routines,
                         sv_team *team) {
    const int64_t rows = sketch->rows, padded = sv_round_up(rows, SV_PAD);
    SV_SCOPED_POOL(pool);
    angle_descent points = {routines,
                            rows,
                            SV_NEW(&pool, padded, float),
                            SV_NEW(&pool, padded, float),
                            SV_NEW(&pool, padded, float),
                            SV_NEW(&pool, padded, float),
                            SV_NEW(&pool, padded, float),
                            SV_NEW(&pool, rows, double),
                            SV_NEW(&pool, rows, double),
                            SV_NEW(&pool, rows, double)};
    SV_TRY(pool.status);
    for (int step = 0; step < STEPS; step++) {
        for (int64_t i = 0; i < rows; i++) {
            points.x[i] = (float)(RIM * sketch->radii[i]) * cosf((float)sketch->angles[i]);
            points.y[i] = (float)(RIM * sketch->radii[i]) * sinf((float)sketch->angles[i]);
        }
        sv_team_stage(team, "laying out", (double)step / STEPS, (step + 1.0) / STEPS);
        SV_TRY(sv_team_run(team, sv_divide_up(rows, BAND), repel_band, NULL, &points));
        find_slopes(&points, links, 3 * step < STEPS ? EARLY_PULL : LATE_PULL);
        take_step(&points, step, sketch->angles);
    }
    return SV_OK;
}
