/* The merge tree, against Ward's method on the same points. */
#include "cluster/tree.h"
#include "support/testing.h"

TEST(every_cut_by_wards_cost_is_that_of_wards_method) {
    enum { ROWS = 60 };
    const labelled_rows rows = blobs(ROWS, 3, 4, 4, 1);
    SV_SCOPED_POOL(pool);
    sv_tree tree;
    OK(sv_tree_init(&tree, &pool, ROWS));
    for (int64_t leaf = 0; leaf < ROWS; leaf++)
        tree.shares[leaf] = 1;
    OK(sv_tree_grow_by_ward(&tree, rows.values, 3));
    ck_assert(sv_tree_is_sound(&tree, ARRAY(ROWS, bool)));
    for (int64_t count = 2; count < ROWS; count++) {
        int64_t cut[ROWS], expected[ROWS];
        OK(sv_tree_cut(&tree, count, cut, NULL));
        OK(sv_ward(&rows.matrix, count, options_from("standardize=no"), expected));
        ck_assert_mem_eq(cut, expected, sizeof cut);
    }
}

TEST(a_group_keeps_its_vertex_until_it_is_merged) {
    const sv_tree tree = {4, (int64_t[]){0, 2, 0}, (int64_t[]){1, 3, 2}, NULL};
    ck_assert(sv_tree_vertex(&tree, 4, 1) == 1 && sv_tree_vertex(&tree, 3, 1) == 4 &&
              sv_tree_vertex(&tree, 2, 0) == 4);
    ck_assert(sv_tree_vertex(&tree, 2, 3) == 5 && sv_tree_vertex(&tree, 1, 3) == 6);
    ck_assert(!sv_tree_is_sound(&(sv_tree){3, (int64_t[]){0, 1}, (int64_t[]){1, 2}, NULL}, ARRAY(3, bool)));
}
