/* The density of rows along the line that best separates two nodes. docs/maths.md derives the depth. */
#ifndef SV_HSOM_VALLEY_H
#define SV_HSOM_VALLEY_H

#include <stdint.h>

/* Where two nodes lie along their line. */
typedef struct sv_fisher_places {
    double means[2], deviations[2];
} sv_fisher_places;

/* The distance between the means, over the sum of the deviations. */
static inline double sv_separation(const sv_fisher_places *line) {
    return (line->means[1] - line->means[0]) / (line->deviations[0] + line->deviations[1]);
}

typedef struct sv_valley {
    double depth;      /* in standard errors */
    double blockiness; /* of both nodes */
} sv_valley;

/* `along` holds the positions of the first node's `first` rows, and then the other's. */
sv_valley sv_valley_of(const sv_fisher_places *line, const double *along, int64_t first, int64_t count);

/* The log odds that positions come from a block with sharp edges, and not from a bell. */
double sv_blockiness(const double *along, int64_t count);

#endif
