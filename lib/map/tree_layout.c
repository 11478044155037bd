/* Drawing a tree with no crossings. It grows from its middle, a generation at a time, while forces fold it
 * onto a page in steps that cannot take a node past an edge (as in Bertault's PrEd). A tree too large for
 * that goes on rings round its middle (Eades's radial layout). */
#include "map/spanning_tree.h"

#include "base/numbers.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { GROWING_STEPS = 200, FEWEST_STEPS = 3, MOST_STEPS = 20, FOLDING_STEPS = 200, SETTLING_STEPS = 80 };

/* Lengths are in units of the mean radius. */
#define LEAST_GAP 0.25 /* between the discs at the ends of the shortest edge */
#define MOST_GAP 3.0   /* and of the longest */
#define STRETCH 0.35   /* of that gap, for each median edge's length */
#define MARGIN 0.45    /* between discs that no edge joins */
#define STIFFNESS 0.22 /* of edges, and of discs that touch */
#define LONGEST_STEP 1.0
#define LEAST_CLEARANCE 0.05 /* no step brings a node nearer to an edge */
#define CURL 0.02            /* radians: a straight chain would not know which way to fold */
#define PAGE_SHAPE 1.25      /* width over height */

typedef struct phase {
    double repulsion; /* between two nodes, at a distance of 1 */
    double room;      /* the area for each node at which the pull to the centre balances that */
    double momentum;  /* the share of a step that carries on into the next */
} phase;

static const phase growing = {0.012, 70, 0.85}, folding = {0.012, 17, 0.85}, settling = {0, 1, 0.4};

/* The root is first, and each generation follows the last. A node's children stand together. */
typedef struct layout_node {
    int64_t index; /* in the tree as it was given */
    int64_t parent, first_child, children, depth;
    int64_t size; /* the nodes of its branch */
    double x, y, radius;
    double rest;           /* the length that the edge to the parent would like */
    double step_x, step_y; /* the next move */
    double from, width;    /* on rings: the start of what is left of its children's wedge, and all of it */
} layout_node;

/* The neighbours of node i are `neighbours[starts[i]]` up to `neighbours[starts[i + 1]]`. */
typedef struct adjacency {
    int64_t *starts, *neighbours;
} adjacency;

static void list_neighbours(const sv_spanning_tree *tree, adjacency lists) {
    for (int64_t i = 1; i < tree->nodes; i++) {
        lists.starts[i + 2]++;
        lists.starts[tree->parents[i] + 2]++;
    }
    for (int64_t i = 0; i < tree->nodes; i++)
        lists.starts[i + 2] += lists.starts[i + 1];
    for (int64_t i = 1; i < tree->nodes; i++) {
        lists.neighbours[lists.starts[i + 1]++] = tree->parents[i];
        lists.neighbours[lists.starts[tree->parents[i] + 1]++] = i;
    }
}

static void order_from(int64_t root, adjacency lists, layout_node *nodes, int64_t count) {
    nodes[0] = (layout_node){.index = root, .parent = -1, .size = 1};
    for (int64_t i = 0, listed = 1; i < count; i++) {
        layout_node *at = &nodes[i];
        at->first_child = listed;
        for (int64_t next = lists.starts[at->index]; next < lists.starts[at->index + 1]; next++)
            if (i == 0 || lists.neighbours[next] != nodes[at->parent].index)
                nodes[listed++] = (layout_node){
                    .index = lists.neighbours[next], .parent = i, .depth = at->depth + 1, .size = 1};
        at->children = listed - at->first_child;
    }
    for (int64_t i = count - 1; i > 0; i--)
        nodes[nodes[i].parent].size += nodes[i].size;
}

/* The node that has no more than half of the tree on any side. */
static int64_t centroid_of(const layout_node *nodes, int64_t count) {
    const layout_node *at = nodes + count - 1;
    while (2 * at->size <= count)
        at--;
    return at->index;
}

/* A node's children share a wedge by the sizes of their branches. It ends where the tangent at the node meets
 * the next ring, so no edge dips into a neighbour's. */
static void place_on_rings(layout_node *nodes, int64_t count) {
    nodes[0].width = 2 * M_PI;
    for (layout_node *child = nodes + 1; child < nodes + count; child++) {
        layout_node *parent = &nodes[child->parent];
        const double share = parent->width * (double)child->size / (double)(parent->size - 1);
        const double angle = parent->from + share / 2, ring = (double)child->depth;
        parent->from += share;
        child->width = fmin(share, 2 * acos(ring / (ring + 1)));
        child->from = angle - child->width / 2;
        child->x = (2 + MOST_GAP) * ring * cos(angle);
        child->y = (2 + MOST_GAP) * ring * sin(angle);
    }
}

/* A node with many edges is heavier, or their pulls together would throw it about. */
static void push(layout_node *at, double dx, double dy, double strength) {
    strength /= at->children > 2 ? (double)at->children / 2 : 1;
    at->step_x += strength * dx;
    at->step_y += strength * dy;
}

static void pull_along_edges(layout_node *nodes, int64_t count) {
    for (layout_node *child = nodes + 1; child < nodes + count; child++) {
        layout_node *parent = &nodes[child->parent];
        const double dx = parent->x - child->x, dy = parent->y - child->y, length = sqrt(dx * dx + dy * dy);
        const double pull = STIFFNESS * fmin(length - child->rest, MOST_GAP) / length;
        push(child, dx, dy, pull);
        push(parent, dx, dy, -pull);
    }
}

/* Under a repulsion of 1 / distance and a pull to the centre that grows with it, nodes spread evenly. */
static void spread(layout_node *nodes, int64_t count, phase forces) {
    const double repulsion = forces.repulsion,
                 gravity = 2 * M_PI * repulsion / forces.room / (1 + PAGE_SHAPE);
    for (layout_node *a = nodes; a < nodes + count; a++) {
        double sum_x = -gravity * a->x, sum_y = -gravity * a->y * PAGE_SHAPE;
        for (layout_node *b = nodes; b < a; b++) {
            const double dx = a->x - b->x, dy = a->y - b->y, squares = dx * dx + dy * dy;
            const double touch = a->radius + b->radius + MARGIN;
            double strength = repulsion / squares;
            if (squares < touch * touch && a->parent != b - nodes)
                strength = repulsion / (touch * touch) + STIFFNESS * (touch / sqrt(squares) - 1);
            sum_x += strength * dx;
            sum_y += strength * dy;
            push(b, dx, dy, -strength);
        }
        push(a, sum_x, sum_y, 1);
    }
}

/* The shortest way from an edge to a node. */
typedef struct way {
    double dx, dy, length;
    double share; /* how far along the edge it starts, from the child */
} way;

static way way_between(const layout_node *child, const layout_node *parent, const layout_node *at) {
    const double along_x = parent->x - child->x, along_y = parent->y - child->y;
    const double foot = ((at->x - child->x) * along_x + (at->y - child->y) * along_y) /
                        (along_x * along_x + along_y * along_y);
    const double share = foot < 0 ? 0 : foot > 1 ? 1 : foot;
    const double dx = at->x - child->x - share * along_x, dy = at->y - child->y - share * along_y;
    return (way){dx, dy, sqrt(dx * dx + dy * dy), share};
}

typedef void (*encounter)(layout_node *child, layout_node *parent, layout_node *at, way between);

/* For each node that a step could bring near an edge that is not its own. */
static inline void meet_edges(layout_node *nodes, int64_t count, encounter meet) {
    for (layout_node *child = nodes + 1; child < nodes + count; child++) {
        layout_node *parent = &nodes[child->parent];
        const double x = (child->x + parent->x) / 2, y = (child->y + parent->y) / 2;
        const double near = sv_square(hypot(child->x - x, child->y - y) + 3 * LONGEST_STEP);
        for (layout_node *at = nodes; at < nodes + count; at++)
            if (sv_square(at->x - x) + sv_square(at->y - y) < near && at != child && at != parent)
                meet(child, parent, at, way_between(child, parent, at));
    }
}

/* Very near, the push outgrows all others, so nothing stays wedged. */
static void push_apart(layout_node *child, layout_node *parent, layout_node *at, way between) {
    const double strength =
        STIFFNESS * ((at->radius + MARGIN) / between.length - 1) * fmax(1, MARGIN / between.length);
    if (strength <= 0)
        return;
    push(at, between.dx, between.dy, strength);
    push(child, between.dx, between.dy, -strength * (1 - between.share));
    push(parent, between.dx, between.dy, -strength * between.share);
}

static void shorten_step(layout_node *at, double length, double allowed) {
    if (length > allowed) {
        at->step_x *= allowed / length;
        at->step_y *= allowed / length;
    }
}

/* The node, and each end of the edge, covers less than half of the way between them. */
static void hold_back(layout_node *child, layout_node *parent, layout_node *at, way between) {
    const double allowed = fmax(between.length - LEAST_CLEARANCE, 0) / 2;
    const double dx = between.dx / between.length, dy = between.dy / between.length;
    shorten_step(at, -(at->step_x * dx + at->step_y * dy), allowed);
    shorten_step(child, child->step_x * dx + child->step_y * dy, allowed);
    shorten_step(parent, parent->step_x * dx + parent->step_y * dy, allowed);
}

static int32_t relax(layout_node *nodes, int64_t count, int64_t steps, phase forces, sv_team *team) {
    for (int64_t step = 0; step < steps; step++) {
        SV_TRY(sv_team_poll(team, 0));
        pull_along_edges(nodes, count);
        spread(nodes, count, forces);
        meet_edges(nodes, count, push_apart);
        for (layout_node *at = nodes; at < nodes + count; at++)
            shorten_step(at, sqrt(sv_square(at->step_x) + sv_square(at->step_y)), LONGEST_STEP);
        meet_edges(nodes, count, hold_back);
        for (layout_node *at = nodes; at < nodes + count; at++) {
            at->x += at->step_x;
            at->y += at->step_y;
            at->step_x *= forces.momentum;
            at->step_y *= forces.momentum;
        }
    }
    return SV_OK;
}

/* Its children, which are the next nodes, fan out within a disc that no other edge enters. They lean away
 * from the centre, so as not to be shut in, and far out they go round it. */
static void sprout(layout_node *nodes, const layout_node *parent) {
    double room = INFINITY, heading = 0;
    for (const layout_node *other = nodes + 1; other < nodes + parent->first_child; other++)
        if (other != parent)
            room = fmin(room, way_between(other, &nodes[other->parent], parent).length / 2);
    if (parent > nodes) {
        heading = atan2(parent->y - nodes[parent->parent].y, parent->x - nodes[parent->parent].x);
        const bool is_far_out =
            M_PI * (sv_square(parent->x) + sv_square(parent->y)) > growing.room * (double)nodes->size;
        heading +=
            remainder(atan2(parent->y, parent->x) + (is_far_out ? M_PI / 2 : 0) - heading, 2 * M_PI) / 4;
    }
    const double turn = 2 * M_PI / (double)(parent->children + (parent > nodes ? 1 + parent->children : 0));
    for (int64_t i = 0; i < parent->children; i++) {
        layout_node *child = &nodes[parent->first_child + i];
        const double angle = heading + CURL + turn * ((double)i - (double)(parent->children - 1) / 2);
        child->x = parent->x + fmin(room, child->rest) * cos(angle);
        child->y = parent->y + fmin(room, child->rest) * sin(angle);
    }
}

static int32_t grow(layout_node *nodes, int64_t count, sv_team *team) {
    const int64_t steps = sv_clamp(GROWING_STEPS / (nodes[count - 1].depth + 1), FEWEST_STEPS, MOST_STEPS);
    for (int64_t first = 0, end = 1; end < count;) {
        const double done = (double)end / (double)count;
        sv_team_stage(team, "laying out the tree", done, done);
        for (; first < end; first++)
            sprout(nodes, &nodes[first]);
        end = nodes[first - 1].first_child + nodes[first - 1].children;
        SV_TRY(relax(nodes, end, steps, growing, team));
    }
    SV_TRY(relax(nodes, count, FOLDING_STEPS, folding, team));
    return relax(nodes, count, SETTLING_STEPS, settling, team);
}

/* What the places must be multiplied by for the closest discs to part. */
static double parting_scale(const layout_node *nodes, int64_t count) {
    double squared = 1;
    for (const layout_node *a = nodes; a < nodes + count; a++)
        for (const layout_node *b = nodes; b < a; b++)
            squared = fmax(squared, sv_square(a->radius + b->radius + LEAST_GAP / 4) /
                                        (sv_square(a->x - b->x) + sv_square(a->y - b->y)));
    return sqrt(squared);
}

/* An edge is also long enough for all the discs round either of its ends. `sorted` is room for the lengths.
 */
static void measure_nodes(const sv_spanning_tree *tree, const double *radii, double unit, double *sorted,
                          layout_node *nodes) {
    memcpy(sorted, tree->lengths, tree->nodes * sizeof *sorted);
    qsort(sorted, tree->nodes, sizeof *sorted, sv_compare_doubles);
    const double median = sorted[tree->nodes / 2];
    nodes->radius = radii[nodes->index] / unit;
    for (layout_node *child = nodes + 1; child < nodes + tree->nodes; child++) {
        const layout_node *parent = &nodes[child->parent];
        const double length =
            tree->lengths[tree->parents[child->index] == parent->index ? child->index : parent->index];
        const double gap =
            fmin(LEAST_GAP + (length > 0 ? STRETCH * sv_square(length / median) : 0), MOST_GAP);
        const double around =
            (2 + MARGIN) * (double)(sv_max(child->children, parent->children) + 1) / (2 * M_PI);
        child->radius = radii[child->index] / unit;
        child->rest = fmax(child->radius + parent->radius + gap, around);
    }
}

int32_t sv_lay_out_tree(sv_spanning_tree *tree, const double *radii, sv_team *team, sv_pool *pool) {
    const int64_t count = tree->nodes;
    tree->x = SV_NEW(pool, count, double);
    tree->y = SV_NEW(pool, count, double);
    layout_node *nodes = SV_NEW(pool, count, layout_node);
    const adjacency lists = {SV_NEW(pool, count + 2, int64_t), SV_NEW(pool, 2 * count, int64_t)};
    SV_TRY(pool->status);
    list_neighbours(tree, lists);
    order_from(0, lists, nodes, count);
    order_from(centroid_of(nodes, count), lists, nodes, count);
    double unit = 0;
    for (int64_t i = 0; i < count; i++)
        unit += radii[i] / (double)count;
    if (count > SV_MOST_FOLDED_NODES) {
        place_on_rings(nodes, count);
    } else {
        measure_nodes(tree, radii, unit, tree->x, nodes);
        SV_TRY(grow(nodes, count, team));
        unit *= parting_scale(nodes, count);
    }
    for (const layout_node *at = nodes; at < nodes + count; at++) {
        tree->x[at->index] = unit * at->x;
        tree->y[at->index] = unit * at->y;
    }
    return SV_OK;
}
