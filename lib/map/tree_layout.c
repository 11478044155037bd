/* Drawing a tree. It starts on rings round its middle, where no edges cross (Eades's radial layout). Forces
 * then fold it onto a page, in steps too short for a node to pass an edge (as in Bertault's PrEd). */
#include "map/spanning_tree.h"

#include "base/numbers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FOLDING_STEPS = 320, SETTLING_STEPS = 60 };

/* Lengths are in units of the mean radius. */
#define LEAST_GAP 0.25  /* between the discs at the ends of the shortest edge */
#define MOST_GAP 3.0    /* and of the longest */
#define STRETCH 0.35    /* of that gap, for each median edge's length */
#define MARGIN 0.45     /* between discs that no edge joins */
#define ROOM 17.0       /* the area for each node at which the pull to the centre balances repulsion */
#define REPULSION 0.012 /* between two nodes, at a distance of 1 */
#define STIFFNESS 0.22  /* of edges, and of discs that touch */
#define MOMENTUM 0.85   /* the share of a step that carries on into the next */
#define LONGEST_STEP 1.0
#define PAGE_SHAPE 1.25 /* width over height */

typedef struct node {
    int64_t parent;
    double x, y, radius;
    double rest;           /* the length that the edge to the parent would like */
    double step_x, step_y; /* the next move */
    double clearance;      /* the least distance from it to an edge, or from one of its edges to a node */

    /* For the rings. */
    int64_t size, depth; /* the nodes of its branch, and the edges to the root */
    double from, width;  /* what is left of the wedge that its children share, and the whole of it */
} node;

/* Lists the nodes with children before parents, and counts their branches. */
static void order_upwards(node *nodes, int64_t count, int64_t *order, int64_t *waiting) {
    int64_t listed = 0;
    for (int64_t i = 0; i < count; i++) {
        nodes[i].size = 1;
        if (nodes[i].parent >= 0)
            waiting[nodes[i].parent]++;
    }
    for (int64_t i = 0; i < count; i++)
        if (waiting[i] == 0)
            order[listed++] = i;
    for (int64_t i = 0; i < count - 1; i++) {
        const node *child = &nodes[order[i]];
        nodes[child->parent].size += child->size;
        if (--waiting[child->parent] == 0)
            order[listed++] = child->parent;
    }
}

/* Makes the root the node that has no more than half of the tree on any side. */
static void root_at_centroid(node *nodes, int64_t count, const int64_t *order) {
    while (2 * nodes[*order].size <= count)
        order++;
    int64_t below = -1;
    double rest = 0;
    for (int64_t at = *order; at >= 0;) {
        const node old = nodes[at];
        nodes[at].parent = below;
        nodes[at].rest = rest;
        below = at;
        at = old.parent;
        rest = old.rest;
    }
}

/* A node's children share a wedge by the sizes of their branches. It ends where the tangent at the node meets
 * the next ring, so no edge dips into a neighbour's. */
static void place_on_rings(node *nodes, int64_t count, const int64_t *order, double spacing) {
    nodes[order[count - 1]].width = 2 * M_PI;
    for (int64_t i = count - 2; i >= 0; i--) {
        node *child = &nodes[order[i]], *parent = &nodes[child->parent];
        const double share = parent->width * (double)child->size / (double)(parent->size - 1);
        const double angle = parent->from + share / 2, ring = (double)parent->depth + 1;
        parent->from += share;
        child->depth = parent->depth + 1;
        child->width = fmin(share, 2 * acos(ring / (ring + 1)));
        child->from = angle - child->width / 2;
        child->x = spacing * ring * cos(angle);
        child->y = spacing * ring * sin(angle);
    }
}

static void push(node *at, double dx, double dy, double strength) {
    at->step_x += strength * dx;
    at->step_y += strength * dy;
}

static void pull_along_edges(node *nodes, int64_t count) {
    for (node *child = nodes; child < nodes + count; child++) {
        if (child->parent < 0)
            continue;
        node *parent = &nodes[child->parent];
        const double dx = parent->x - child->x, dy = parent->y - child->y, length = sqrt(dx * dx + dy * dy);
        const double pull = STIFFNESS * fmin(length - child->rest, 1) / length;
        push(child, dx, dy, pull);
        push(parent, dx, dy, -pull);
    }
}

/* Under a repulsion of 1 / distance and a pull to the centre that grows with it, nodes spread evenly. */
static void spread(node *nodes, int64_t count, double repulsion) {
    const double gravity = 2 * M_PI * repulsion / ROOM / (1 + PAGE_SHAPE);
    for (node *a = nodes; a < nodes + count; a++) {
        double sum_x = -gravity * a->x, sum_y = -gravity * a->y * PAGE_SHAPE;
        for (node *b = nodes; b < a; b++) {
            const double dx = a->x - b->x, dy = a->y - b->y, squares = dx * dx + dy * dy;
            const double touch = a->radius + b->radius + MARGIN;
            double strength = repulsion / squares;
            if (squares < touch * touch && a->parent != b - nodes && b->parent != a - nodes)
                strength = repulsion / (touch * touch) + STIFFNESS * (touch / sqrt(squares) - 1);
            sum_x += strength * dx;
            sum_y += strength * dy;
            push(b, dx, dy, -strength);
        }
        push(a, sum_x, sum_y, 1);
    }
}

static void keep_off_edge(node *at, node *child, node *parent) {
    const double along_x = parent->x - child->x, along_y = parent->y - child->y;
    const double foot = ((at->x - child->x) * along_x + (at->y - child->y) * along_y) /
                        (along_x * along_x + along_y * along_y);
    const double share = fmin(fmax(foot, 0), 1);
    const double dx = at->x - child->x - share * along_x, dy = at->y - child->y - share * along_y;
    const double distance = sqrt(dx * dx + dy * dy), touch = at->radius + MARGIN;
    at->clearance = fmin(at->clearance, distance);
    child->clearance = fmin(child->clearance, distance);
    parent->clearance = fmin(parent->clearance, distance);
    if (distance >= touch)
        return;
    const double strength = STIFFNESS * (touch / distance - 1);
    push(at, dx, dy, strength);
    push(child, dx, dy, -strength * (1 - share));
    push(parent, dx, dy, -strength * share);
}

static void keep_off_edges(node *nodes, int64_t count) {
    for (node *child = nodes; child < nodes + count; child++) {
        if (child->parent < 0)
            continue;
        node *parent = &nodes[child->parent];
        const double x = (child->x + parent->x) / 2, y = (child->y + parent->y) / 2;
        const double near = sv_square(hypot(child->x - x, child->y - y) + 3 * LONGEST_STEP);
        for (node *at = nodes; at < nodes + count; at++)
            if (sv_square(at->x - x) + sv_square(at->y - y) < near && at != child && at != parent)
                keep_off_edge(at, child, parent);
    }
}

/* A node and an edge each cover at most a third of the way between them. */
static void take_step(node *nodes, int64_t count, double repulsion, double momentum) {
    for (node *at = nodes; at < nodes + count; at++) {
        at->step_x *= momentum;
        at->step_y *= momentum;
        at->clearance = 3 * LONGEST_STEP;
    }
    pull_along_edges(nodes, count);
    spread(nodes, count, repulsion);
    keep_off_edges(nodes, count);
    for (node *at = nodes; at < nodes + count; at++) {
        const double length = sqrt(sv_square(at->step_x) + sv_square(at->step_y));
        const double allowed = length > at->clearance / 3 ? at->clearance / 3 / length : 1;
        at->x += at->step_x *= allowed;
        at->y += at->step_y *= allowed;
    }
}

static int32_t fold(node *nodes, int64_t count, sv_team *team) {
    for (int step = 0; step < FOLDING_STEPS + SETTLING_STEPS; step++) {
        const double done = (double)step / (FOLDING_STEPS + SETTLING_STEPS);
        sv_team_stage(team, "laying out the tree", done, done);
        SV_TRY(sv_team_poll(team, 0));
        if (step < FOLDING_STEPS)
            take_step(nodes, count, REPULSION, MOMENTUM);
        else
            take_step(nodes, count, 0, MOMENTUM / 2);
    }
    return SV_OK;
}

/* What the places must be multiplied by for the closest discs to part. */
static double parting_scale(const node *nodes, int64_t count) {
    double squared = 1;
    for (const node *a = nodes; a < nodes + count; a++)
        for (const node *b = nodes; b < a; b++)
            squared = fmax(squared, sv_square(a->radius + b->radius + LEAST_GAP / 4) /
                                        (sv_square(a->x - b->x) + sv_square(a->y - b->y)));
    return sqrt(squared);
}

/* `sorted` is room for the lengths. */
static void describe_nodes(const sv_spanning_tree *tree, const double *radii, double unit, double *sorted,
                           node *nodes) {
    memcpy(sorted, tree->lengths, tree->nodes * sizeof *sorted);
    qsort(sorted, tree->nodes, sizeof *sorted, sv_compare_doubles);
    const double median = sorted[tree->nodes / 2];
    for (int64_t i = 0; i < tree->nodes; i++) {
        const int64_t parent = tree->parents[i];
        const double length = tree->lengths[i] > 0 ? tree->lengths[i] / median : 0;
        const double gap = fmin(LEAST_GAP + STRETCH * length * length, MOST_GAP);
        nodes[i] = (node){.parent = parent,
                          .radius = radii[i] / unit,
                          .rest = parent < 0 ? 0 : (radii[i] + radii[parent]) / unit + gap};
    }
}

int32_t sv_lay_out_tree(sv_spanning_tree *tree, const double *radii, sv_team *team, sv_pool *pool) {
    const int64_t count = tree->nodes;
    tree->x = SV_NEW(pool, count, double);
    tree->y = SV_NEW(pool, count, double);
    node *nodes = SV_NEW(pool, count, node);
    int64_t *order = SV_NEW(pool, count, int64_t), *waiting = SV_NEW(pool, count, int64_t);
    SV_TRY(pool->status);
    double unit = 0;
    for (int64_t i = 0; i < count; i++)
        unit += radii[i] / (double)count;
    describe_nodes(tree, radii, unit, tree->x, nodes);

    order_upwards(nodes, count, order, waiting);
    root_at_centroid(nodes, count, order);
    order_upwards(nodes, count, order, waiting);
    place_on_rings(nodes, count, order, 2 + MOST_GAP / 2);
    if (count <= SV_MOST_FOLDED_NODES) {
        SV_TRY(fold(nodes, count, team));
        unit *= parting_scale(nodes, count);
    }
    for (int64_t i = 0; i < count; i++) {
        tree->x[i] = unit * nodes[i].x;
        tree->y[i] = unit * nodes[i].y;
    }
    return SV_OK;
}
