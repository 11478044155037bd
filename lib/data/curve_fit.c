/* Choosing and fitting the curves that are broken lines. docs/maths.md gives the rules. */
#include "base/numbers.h"
#include "data/curve.h"

#include <math.h>

#define CORE_TAIL 0.25  /* the share at each end that may be wild */
#define BODY_TAIL 0.1   /* and that is no part of the body */
#define LEAST_BODY 0.2  /* of a column's range; a narrower body is flattened by the tails */
#define LEAST_HALF 0.02 /* likewise, for the half of the cells at either end */
#define LEAST_SKEW 1.5  /* for a logarithm: that of a log-normal whose quartiles are 1.8 times apart */
#define GROUP_SHARE 0.025
#define ROBUST_TAIL 0.005 /* the share at each end that robust's straight half leaves out */
enum { ROBUST_KNOTS = 256, WILD_KNOTS = 24 };

/* A run of a column's distinct values, by index. */
typedef struct stretch {
    int64_t first, last;
} stretch;

static double width_of(const sv_weighted *cells, stretch run) {
    return cells[run.last].value - cells[run.first].value;
}

static double total_weight(const sv_weighted *cells, int64_t count) {
    double total = 0;
    for (int64_t i = 0; i < count; i++)
        total += cells[i].weight;
    return total;
}

/* The cells less a `tail` share at each end. A value that a quarter of them share, as 0 in a sparse column,
 * says nothing of their spread: the core is then that value and the middle of the others. */
static stretch find_core(const sv_weighted *cells, int64_t count, double tail) {
    int64_t commonest = 0;
    for (int64_t i = 1; i < count; i++)
        commonest = cells[i].weight > cells[commonest].weight ? i : commonest;
    const double total = total_weight(cells, count);
    const int64_t apart = cells[commonest].weight > (0.25 + 1e-9) * total ? commonest : -1;
    const double outer = (tail - 1e-9) * (total - (apart < 0 ? 0 : cells[apart].weight));
    stretch core = {0, count - 1};
    for (double below = 0; core.first < count - 1; core.first++)
        if (core.first != apart && (below += cells[core.first].weight) > outer)
            break;
    for (double above = 0; core.last > core.first; core.last--)
        if (core.last != apart && (above += cells[core.last].weight) > outer)
            break;
    return apart < 0 ? core : (stretch){sv_min(core.first, apart), sv_max(core.last, apart)};
}

/* Grows the core until the next value on either side lies further off than the whole width so far. The values
 * that are left out are wild. */
static stretch find_usual(const sv_weighted *cells, int64_t count) {
    stretch run = find_core(cells, count, CORE_TAIL);
    for (bool grew = true; grew;) {
        const double width = width_of(cells, run) * (1 + 1e-9);
        const bool down = run.first > 0 && cells[run.first].value - cells[run.first - 1].value <= width,
                   up = run.last < count - 1 && cells[run.last + 1].value - cells[run.last].value <= width;
        run = (stretch){run.first - down, run.last + up};
        grew = down || up;
    }
    return width_of(cells, run) > 1e-280 ? run : (stretch){0, count - 1};
}

/* Many far cells are a group, whose distance is worth showing until it flattens the rest. */
static bool are_few_far(const sv_weighted *cells, int64_t count, stretch usual) {
    const int64_t kept = usual.last - usual.first + 1;
    return count - kept == 1 ||
           total_weight(cells + usual.first, kept) > (1 - GROUP_SHARE) * total_weight(cells, count);
}

static bool needs_clipping(const sv_weighted *cells, int64_t count, stretch usual, bool for_z_scores) {
    const double least = !are_few_far(cells, count, usual) ? LEAST_BODY / 2 : for_z_scores ? LEAST_BODY : 1;
    return width_of(cells, usual) < least * width_of(cells, (stretch){0, count - 1});
}

/* Whether half of the cells crowd at one end, as values that run over many powers of ten do. */
static bool is_lopsided(const sv_weighted *cells, int64_t count, stretch usual) {
    const stretch middle = find_core(cells, count, 0.5);
    return fmin(width_of(cells, (stretch){usual.first, middle.last}),
                width_of(cells, (stretch){middle.first, usual.last})) < LEAST_HALF * width_of(cells, usual);
}

/* Z-scores are for finding clusters. Ranks would fill in the valleys between those, so there the body stays
 * straight and only the tails bend. A tail also sways a deviation less than it does a range. */
void sv_curve_choose(sv_curve *curve, const sv_weighted *cells, int64_t count, bool for_z_scores) {
    const stretch usual = find_usual(cells, count), body = find_core(cells, count, BODY_TAIL);
    const double width = width_of(cells, body);
    if (for_z_scores ? width >= LEAST_BODY / 2 * width_of(cells, usual)
                     : width >= LEAST_BODY * width_of(cells, usual) && !is_lopsided(cells, count, usual))
        curve->kind = needs_clipping(cells, count, usual, for_z_scores) ? SV_CLIPPED : SV_STRAIGHT;
    else if (for_z_scores && width >= 1e-99 && width <= 1e99)
        *curve = (sv_curve){SV_ARCSINH, .shift = -(cells[body.first].value + width / 2), .cofactor = width};
    else
        curve->kind = SV_ROBUST;
}

/* Of log(value + shift), or with an infinite shift of the values themselves. */
static double skewness(const sv_weighted *cells, stretch run, double shift) {
    const double middle = cells[(run.first + run.last) / 2].value;
    double total = 0, mean = 0, second = 0, third = 0;
    for (const sv_weighted *cell = cells + run.first; cell <= cells + run.last; cell++) {
        const double x = isinf(shift) ? (cell->value - middle) / width_of(cells, run)
                                      : log((cell->value + shift) / (middle + shift));
        total += cell->weight;
        mean += cell->weight * x;
        second += cell->weight * x * x;
        third += cell->weight * x * x * x;
    }
    mean /= total;
    const double variance = second / total - mean * mean;
    return (third / total - mean * (3 * variance + mean * mean)) / (variance * sqrt(variance));
}

/* Zeros must not lie far below the rest, so their shift is at least the lower quartile of that. */
bool sv_curve_even_skew(sv_curve *curve, const sv_weighted *cells, int64_t count) {
    const stretch usual = find_usual(cells, count);
    if (cells[0].value < 0 || count < 3 || !(skewness(cells, usual, INFINITY) > LEAST_SKEW))
        return false;
    const int64_t zeros = cells[0].value == 0;
    const stretch middle = find_core(cells + zeros, count - zeros, CORE_TAIL);
    const double typical = cells[zeros + middle.first].value;
    double shift = zeros ? typical : 0;
    for (double next = typical / 16; skewness(cells, usual, shift) < 0 && next < 1e3 * typical; next *= 2)
        shift = fmax(shift, next);
    const sv_curve evened = {SV_LOG, shift, .floor = SV_LOG_FLOOR * (cells[0].value + shift)};
    if (sv_curve_is_sound(&evened))
        *curve = evened;
    return curve->kind == SV_LOG;
}

/* Heights are 0 to 1 over the usual values, go straight on for `margin`, and then grow by `slowing` for each
 * e-fold. */
typedef struct clipping {
    double low, width, margin, slowing;
} clipping;

/* A group keeps a clear gap, and so does any far cell that clusters or outliers are sought in. A few wild
 * cells on a map stay close, since the picture must reach them. */
static clipping clipping_of(const sv_weighted *cells, int64_t count, stretch usual, bool for_z_scores) {
    const bool is_close = !for_z_scores && are_few_far(cells, count, usual);
    return (clipping){cells[usual.first].value, width_of(cells, usual), is_close ? 0.1 : 1,
                      is_close ? 0.01 : 0.05};
}

static double clipped_height(clipping by, double value) {
    const double from_middle = value - (by.low + by.width / 2),
                 excess = fabs(from_middle) - (0.5 + by.margin) * by.width;
    if (excess <= 0)
        return (value - by.low) / by.width;
    const double e_folds = log(excess + by.slowing * by.width) - log(by.slowing * by.width);
    return 0.5 + copysign(0.5 + by.margin + by.slowing * e_folds, from_middle);
}

static void add_knot(sv_curve *curve, double value, double height) {
    curve->values[curve->knots] = value;
    curve->heights[curve->knots++] = height;
}

/* Knots from the end of the straight part to the wildest value, at even steps of height, and one far beyond.
 */
static void add_wild_knots(sv_curve *curve, clipping by, double wildest) {
    const double low = by.low, width = by.width, way = wildest < low ? -1 : 1,
                 start = low + width / 2 + way * (0.5 + by.margin) * width;
    const double slow = by.slowing * width, e_folds = log(fabs(wildest - start) + slow) - log(slow);
    for (int i = 0; i < WILD_KNOTS; i++) {
        const int step = way < 0 ? WILD_KNOTS - 1 - i : i;
        double value = step == 0 ? start : wildest;
        if (step > 0 && step < WILD_KNOTS - 2)
            value = start + way * (exp(log(slow) + e_folds * step / (WILD_KNOTS - 2)) - slow);
        if (step == WILD_KNOTS - 1)
            value += way * fmin(1000 * fabs(wildest - low), 2e150);
        add_knot(curve, value, clipped_height(by, value));
    }
}

static void fit_clipped(sv_curve *curve, const sv_weighted *cells, int64_t count, stretch usual,
                        clipping by) {
    if (usual.first > 0)
        add_wild_knots(curve, by, cells[0].value);
    add_knot(curve, by.low, 0);
    add_knot(curve, cells[usual.last].value, 1);
    if (usual.last < count - 1)
        add_wild_knots(curve, by, cells[count - 1].value);
}

/* Tied values share their middle rank, and the ends are 0 and 1. */
static void write_ranks(const sv_weighted *cells, int64_t count, double *ranks) {
    ranks[0] = 0;
    for (int64_t i = 1; i < count; i++)
        ranks[i] = ranks[i - 1] + (cells[i - 1].weight + cells[i].weight) / 2;
    for (int64_t i = 1; i < count; i++)
        ranks[i] /= ranks[count - 1];
}

static double quantile(const double *ranks, const double *values, double share) {
    int64_t i = 1;
    while (ranks[i] < share)
        i++;
    return values[i - 1] + (values[i] - values[i - 1]) * (share - ranks[i - 1]) / (ranks[i] - ranks[i - 1]);
}

/* Moves each rank halfway to the value's place in the central 99%, in which a few wild cells have no say. */
static void blend_with_places(const sv_weighted *cells, int64_t count, stretch usual, double *places,
                              double *ranks) {
    const clipping by = clipping_of(cells, count, usual, false);
    const bool are_few = are_few_far(cells, count, usual);
    for (int64_t i = 0; i < count; i++)
        places[i] = clipped_height(by, cells[are_few ? sv_clamp(i, usual.first, usual.last) : i].value);
    const double low = quantile(ranks, places, ROBUST_TAIL), high = quantile(ranks, places, 1 - ROBUST_TAIL);
    for (int64_t i = 0; high > low && i < count; i++)
        ranks[i] = (ranks[i] + fmin(fmax((places[i] - low) / (high - low), 0), 1)) / 2;
}

/* Keeps a knot wherever dropping it would let one segment rise too far, so both sides of a jump stay. */
static void keep_knots(sv_curve *curve, const sv_weighted *cells, const double *heights, int64_t count,
                       int64_t most) {
    const double step = count <= most ? -1 : 2.0 / (double)(most - 3) * (1 + 1e-9);
    for (int64_t i = 0; i < count; i++)
        if (i == 0 || i == count - 1 || heights[i + 1] - curve->heights[curve->knots - 1] > step)
            add_knot(curve, cells[i].value, heights[i]);
}

int32_t sv_curve_fit(sv_curve *curve, sv_pool *pool, const sv_weighted *cells, int64_t count,
                     bool for_z_scores) {
    const int64_t most = curve->kind == SV_CLIPPED
                             ? 2 * WILD_KNOTS + 2
                             : sv_min(count, curve->kind == SV_RANK ? SV_MOST_KNOTS : ROBUST_KNOTS);
    const stretch usual = curve->kind == SV_RANK ? (stretch){0, count - 1} : find_usual(cells, count);
    *curve = (sv_curve){curve->kind, .values = SV_NEW(pool, most, double),
                        .heights = SV_NEW(pool, most, double), .run = width_of(cells, usual)};
    SV_TRY(pool->status);
    if (curve->kind == SV_CLIPPED) {
        fit_clipped(curve, cells, count, usual, clipping_of(cells, count, usual, for_z_scores));
        return SV_OK;
    }
    SV_SCOPED_POOL(scratch);
    double *heights = SV_NEW(&scratch, count, double), *places = SV_NEW(&scratch, count, double);
    SV_TRY(scratch.status);
    write_ranks(cells, count, heights);
    if (curve->kind == SV_ROBUST)
        blend_with_places(cells, count, usual, places, heights);
    keep_knots(curve, cells, heights, count, most);
    return SV_OK;
}
