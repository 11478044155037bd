/* Notes, which need no measures. */
#include "summaries.h"

/* x1 runs from 0 to 10, and x2 is always 0.1. */
static const double training[] = {0, 0.1, 1, 5, 0.1, 2, 10, 0.1, 4, 7, 0.1, 3};

static sv_summary *checked(const char *settings, const sv_matrix *new_rows) {
    const sv_matrix rows = SV_MATRIX_F64(training, 4, 3);
    sv_summary *summary = summary_of(new_rows ? new_rows : &rows, NULL, NULL);
    OK(sv_summary_set_map(summary, map_trained_on(&rows, settings)));
    OK(sv_summary_set_new(summary, new_rows != NULL));
    OK(sv_summary_check(summary));
    return summary;
}

TEST(a_constant_column_is_named) {
    sv_summary *summary = checked("", NULL);
    ck_assert_str_eq(note_of(summary, "constant", "text"), "constant, so telling no rows apart: x2");
    ck_assert_str_eq(sv_summary_text(summary, "constant_columns/0"), "x2");
    ck_assert_int_eq(sv_summary_count(summary, "notes"), 1);
    sv_summary_destroy(summary);
}

static const struct {
    float cells[3];
    const char *note;
} new_rows[] = {
    {{40, 0.1F, 2}, NULL},
    {{-30, 0.1F, 2}, NULL},
    {{41, 0.1F, 2},
     "1 cell lies far outside the model's training rows: row 1 has 41 for \"x1\", which ran from 0 to 10"},
    {{-31, 0.1F, 99}, "2 cells lie far"},
    {{5, 0.11F, 2}, "0.11 for \"x2\", which was always 0.1"}};

TEST_EACH(new_rows_are_far_past_three_ranges, SV_COUNT(new_rows)) {
    sv_summary *summary = checked("", &(sv_matrix)SV_MATRIX_F32(new_rows[each].cells, 1, 3));
    ck_assert_int_eq(sv_summary_count(summary, "notes"), new_rows[each].note != NULL);
    if (new_rows[each].note) {
        HOLDS(note_of(summary, "far_cells", "text"), new_rows[each].note);
        HOLDS(note_of(summary, "far_cells", "text"), "option na ");
        HOLDS(note_of(summary, "far_cells", "text_with_flags"), " --na ");
        ck_assert_str_eq(note_of(summary, "far_cells", "level"), "warning");
    }
    sv_summary_destroy(summary);
}

TEST(cells_outside_a_stated_range_are_counted) {
    sv_summary *summary = checked("range=0,5", NULL);
    ck_assert_str_eq(note_of(summary, "outside_range", "text_with_flags"),
                     "2 cells lie outside --range 0,5: row 3 has 10 for \"x1\"");
    sv_summary_destroy(summary);
    summary = checked("range=0,10", NULL);
    ck_assert_ptr_null(note_of(summary, "outside_range", "text"));
    sv_summary_destroy(summary);
}

TEST(missing_cells_are_counted) {
    const double cells[] = {NAN, 0.1, 1, NAN, NAN, NAN, 1, 0.1, 1};
    sv_summary *summary = checked("", &(sv_matrix)SV_MATRIX_F64(cells, 3, 3));
    ck_assert_str_eq(note_of(summary, "missing", "text"),
                     "missing: 4 cells in 2 rows; 1 row with no value cannot be placed");
    NEAR(sv_summary_real(summary, "empty_rows"), 1, 0);
    sv_summary_destroy(summary);
}

TEST(unscaled_rows_below_zero_are_counted) {
    const double cells[] = {-9, 0.1, 1, 9, 0.1, 1};
    sv_summary *summary = checked("scale=none", &(sv_matrix)SV_MATRIX_F64(cells, 2, 3));
    HOLDS(note_of(summary, "below_zero", "text"), "move 1 row outwards");
    sv_summary_destroy(summary);
}

TEST(only_a_curve_that_nobody_asked_for_is_noted) {
    const labelled_rows rows = blobs(200, 2, 1, 0, 1);
    rows.values[0] = rows.values[1] = 1e4;
    sv_summary *summary = summary_of(&rows.matrix, NULL, NULL);
    OK(sv_summary_set_map(summary, map_trained_on(&rows.matrix, "layout=even epochs=1 arcsinh=2")));
    OK(sv_summary_check(summary));
    ck_assert_int_eq(sv_summary_count(summary, "notes"), 1);
    ck_assert_str_eq(
        note_of(summary, "curve", "text"),
        "x1: a few wild cells would flatten the rest, so they are drawn in; scale=minmax undoes that");
    ck_assert_str_eq(sv_summary_text(summary, "curves/0/curve"), "clipped");
    ck_assert_str_eq(sv_summary_text(summary, "curves/1/curve"), "arcsinh");
    sv_summary_destroy(summary);
}
