#include "map/spanning_tree.h"

#include "base/numbers.h"
#include "map/map.h"

#include <somviz/metaclusters.h>

#include <inttypes.h>
#include <math.h>

/* The squared distance, or any value over `bound` once it is sure to be. */
static double squares_up_to(const double *a, const double *b, int64_t features, double bound) {
    double sum = 0;
    for (int64_t feature = 0; feature < features && sum <= bound; feature++)
        sum += sv_square(a[feature] - b[feature]);
    return sum;
}

/* Prim's algorithm. A tie goes to the newest node, so that equal points make a chain and not a hub. */
int32_t sv_find_spanning_tree(const double *points, int64_t nodes, int64_t features, sv_team *team,
                              sv_pool *pool, sv_spanning_tree *tree) {
    *tree = (sv_spanning_tree){nodes, SV_NEW(pool, nodes, int64_t), .lengths = SV_NEW(pool, nodes, double)};
    int64_t *outside = SV_NEW(pool, nodes, int64_t);
    SV_TRY(pool->status);
    double *squares = tree->lengths;
    tree->parents[0] = -1;
    for (int64_t node = 1; node < nodes; node++) {
        outside[node - 1] = node;
        squares[node] = INFINITY;
    }
    for (int64_t left = nodes - 1, newest = 0; left > 0; left--) {
        const double done = 1 - sv_square((double)left / (double)nodes);
        sv_team_stage(team, "spanning the units", done, done);
        SV_TRY(sv_team_poll(team, 0));
        int64_t nearest = 0;
        for (int64_t i = 0; i < left; i++) {
            const int64_t node = outside[i];
            const double found =
                squares_up_to(points + node * features, points + newest * features, features, squares[node]);
            if (found <= squares[node]) {
                squares[node] = found;
                tree->parents[node] = newest;
            }
            nearest = squares[node] < squares[outside[nearest]] ? i : nearest;
        }
        newest = outside[nearest];
        outside[nearest] = outside[left - 1];
    }
    for (int64_t node = 0; node < nodes; node++)
        tree->lengths[node] = sqrt(squares[node]);
    return SV_OK;
}

static int32_t lay_out_units(sv_spanning_tree *tree, sv_team *team, sv_pool *pool) {
    double *radii = SV_NEW(pool, tree->nodes, double);
    SV_TRY(pool->status);
    for (int64_t node = 0; node < tree->nodes; node++)
        radii[node] = 0.5;
    return sv_lay_out_tree(tree, radii, team, pool);
}

int32_t sv_map_spanning_tree(const sv_map *map, int64_t *parents, double *lengths, double *x, double *y) {
    SV_TRY(sv_require_grid(map));
    if (map->units > SV_MOST_TREE_UNITS)
        return SV_FAIL(SV_ERROR_LIMIT, "a spanning tree takes at most %d units, and the map has %" PRId64,
                       SV_MOST_TREE_UNITS, map->units);
    SV_SCOPED_POOL(pool);
    SV_SCOPED_TEAM(team);
    SV_TRY(sv_team_start(map->options, 0, &team));
    sv_spanning_tree tree;
    SV_TRY(sv_find_spanning_tree(map->weights, map->units, map->features, team, &pool, &tree));
    if (x || y)
        SV_TRY(lay_out_units(&tree, team, &pool));
    if (parents)
        memcpy(parents, tree.parents, map->units * sizeof *parents);
    if (lengths)
        memcpy(lengths, tree.lengths, map->units * sizeof *lengths);
    if (x)
        memcpy(x, tree.x, map->units * sizeof *x);
    if (y)
        memcpy(y, tree.y, map->units * sizeof *y);
    return SV_OK;
}
