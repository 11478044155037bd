/* The view `tree`: how the groups divide as their number grows. */
#include "plot/views.h"

#include "base/numbers.h"

#include <somviz/hsom.h>

#include <math.h>

enum { MOST_GROUPS = 30, LINE_HEIGHT = 22, WIDEST_BRANCH = 14, NAME_ROOM = 330 };

/* The tree down to `last` groups, each of which has a line. Arrays by count start at 1. */
typedef struct branches {
    const sv_hsom *hsom;
    int64_t last;
    int64_t groups[MOST_GROUPS + 1][MOST_GROUPS]; /* by count: the group that holds each line */
    double shares[MOST_GROUPS + 1][MOST_GROUPS];
    double step; /* across, from one count to the next */
} branches;

/* Lines go in the order of their groups at the first count that tells them apart, so no branches cross. */
static bool comes_before(const branches *tree, int64_t a, int64_t b) {
    int64_t count = 1;
    while (count < tree->last && tree->groups[count][a] == tree->groups[count][b])
        count++;
    return tree->groups[count][a] < tree->groups[count][b];
}

static int32_t read_tree(branches *tree, sv_pool *pool) {
    const int64_t leaves = sv_hsom_leaves(tree->hsom);
    int64_t *finest = SV_NEW(pool, leaves, int64_t), *cut = SV_NEW(pool, leaves, int64_t),
            lines[MOST_GROUPS] = {0};
    SV_TRY(pool->status);
    SV_TRY(sv_hsom_tree(tree->hsom, tree->last, finest, NULL));
    for (int pass = 0; pass < 2; pass++) {
        for (int64_t count = 1; count <= tree->last; count++) {
            SV_TRY(sv_hsom_tree(tree->hsom, count, cut, tree->shares[count]));
            for (int64_t leaf = 0; leaf < leaves; leaf++)
                tree->groups[count][pass == 0 ? finest[leaf] : lines[finest[leaf]]] = cut[leaf];
        }
        for (int64_t a = 0; pass == 0 && a < tree->last; a++)
            for (int64_t b = 0; b < tree->last; b++)
                lines[a] += comes_before(tree, b, a);
    }
    return SV_OK;
}

/* Midway between the first and the last line of the group that holds `line`. */
static double height_of(const branches *tree, int64_t count, int64_t line) {
    const int64_t *groups = tree->groups[count];
    int64_t first = line, last = line;
    while (first > 0 && groups[first - 1] == groups[line])
        first--;
    while (last + 1 < tree->last && groups[last + 1] == groups[line])
        last++;
    return LINE_HEIGHT * (double)(first + last + 1) / 2;
}

static void draw_branches(sv_canvas *canvas, const branches *tree) {
    const int64_t segments = sv_hsom_segments(tree->hsom);
    for (int64_t count = 1; count <= tree->last; count++) {
        for (int64_t line = 0; line < tree->last; line++) {
            const int64_t group = tree->groups[count][line];
            if (line > 0 && tree->groups[count][line - 1] == group)
                continue;
            const sv_colour colour =
                sv_class_marker(count < segments ? -1 : tree->groups[segments][line]).colour;
            const double left = tree->step * (double)(count - 1), y = height_of(tree, count, line);
            const double width = 1 + (WIDEST_BRANCH - 1) * tree->shares[count][group];
            if (count > 1 && height_of(tree, count - 1, line) != y)
                sv_draw_line(canvas, (sv_xy){left, height_of(tree, count - 1, line)}, (sv_xy){left, y},
                             colour, 1.5);
            sv_draw_box(canvas, (sv_box){left, y - width / 2, left + tree->step + 0.5, y + width / 2},
                        colour);
        }
    }
}

static void mark_cut(sv_canvas *canvas, const branches *tree, int64_t count, const char *title, double top) {
    if (count > tree->last)
        return;
    const double middle = tree->step * ((double)count - 0.5);
    sv_draw_box(
        canvas,
        (sv_box){middle - tree->step / 2, 0, middle + tree->step / 2, LINE_HEIGHT * (double)tree->last},
        sv_blend(SV_RULE, SV_PAPER, 0.6));
    sv_draw_text(canvas, (sv_xy){middle, top}, title,
                 (sv_lettering){.size = SV_SMALL_TEXT, .anchor = SV_MIDDLE, .bold = true});
}

static int32_t write_texts(sv_canvas *canvas, const branches *tree) {
    const double right = tree->step * (double)tree->last, bottom = LINE_HEIGHT * (double)tree->last;
    for (int64_t line = 0; line < tree->last; line++) {
        const int64_t group = tree->groups[tree->last][line];
        const double y = height_of(tree, tree->last, line);
        char name[SV_GROUP_NAME_BYTES], share[SV_REAL_BYTES];
        SV_TRY(sv_hsom_group_name(tree->hsom, tree->last, group, name));
        sv_format(share, sizeof share, "%.1f%%", 100 * tree->shares[tree->last][group]);
        sv_draw_text(canvas, (sv_xy){right + 48, y}, share,
                     (sv_lettering){.size = SV_SMALL_TEXT, .colour = SV_MUTED, .anchor = SV_END});
        sv_draw_text(canvas, (sv_xy){right + 56, y}, name,
                     (sv_lettering){.size = SV_BODY_TEXT, .room = NAME_ROOM});
        sv_draw_text(canvas, (sv_xy){tree->step * ((double)line + 0.5), bottom + 12},
                     sv_count_text(line + 1).text,
                     (sv_lettering){.size = SV_SMALL_TEXT, .colour = SV_MUTED, .anchor = SV_MIDDLE});
    }
    sv_draw_text(canvas, (sv_xy){right / 2, bottom + 32}, "number of groups",
                 (sv_lettering){.size = SV_BODY_TEXT, .anchor = SV_MIDDLE});
    return SV_OK;
}

int32_t sv_view_tree(sv_page *page, const sv_scene *scene) {
    const sv_hsom *hsom = scene->plot->hsom;
    const int64_t leaves = sv_hsom_leaves(hsom), clusters = sv_hsom_clusters(hsom),
                  segments = sv_hsom_segments(hsom);
    branches *tree = SV_NEW(scene->pool, 1, branches);
    SV_TRY(scene->pool->status);
    tree->hsom = hsom;
    tree->last = sv_min(leaves, MOST_GROUPS);
    tree->step = fmax(20, sv_page_stretch(page, (sv_xy){360, LINE_HEIGHT * (double)tree->last}).x /
                              (double)tree->last);
    SV_TRY(read_tree(tree, scene->pool));
    mark_cut(&page->body, tree, clusters, clusters == segments ? "clusters and segments" : "clusters", -10);
    if (clusters != segments)
        mark_cut(&page->body, tree, segments, "segments", -24);
    draw_branches(&page->body, tree);
    sv_say(&page->caption,
           "Each step to the right divides one group in two. A branch is as thick as its share of the rows, "
           "and has the colour of its segment.");
    if (leaves > tree->last)
        sv_say(&page->notes, "The tree goes on to %s groups.", sv_count_text(leaves).text);
    return write_texts(&page->body, tree);
}
