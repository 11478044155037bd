#include "drawing.h"
#include "plot/axis.h"
#include "plot/escape.h"
#include "plot/lettering.h"

TEST(users_text_stays_text) {
    static const char *const cases[][2] = {
        {"</script><b>&\"'", "&lt;/script&gt;&lt;b&gt;&amp;&quot;&#39;"},
        {"Zürich 東京 🙂", "Zürich 東京 🙂"},
        {"a\tb\r\nc\x01", "a b  c&#9217;"},
        {"caf\xE9 \xEF\xBF\xBF \xE6\x9D", "caf\uFFFD \uFFFD \uFFFD\uFFFD"},
    };
    for (int64_t i = 0; i < SV_COUNT(cases); i++) {
        SV_SCOPED_BUFFER(text);
        sv_append_escaped(&text, cases[i][0]);
        ck_assert_str_eq(text.data, cases[i][1]);
    }
}

TEST(long_names_wrap_at_words_and_keep_their_ends) {
    SV_SCOPED_CANVAS(canvas);
    sv_draw_text(&canvas, (sv_xy){0, 0}, "mean_concave_points_of_the_largest_nucleus_27",
                 (sv_lettering){.size = 12, .room = 110, .lines = 2});
    SHOWS(canvas.svg.data, ">mean_concave_<");
    SHOWS(canvas.svg.data, "…");
    SHOWS(canvas.svg.data, "_27<");
    ck_assert_double_le(sv_canvas_width(&canvas), 110);
}

TEST(numbers_have_the_digits_that_their_step_needs) {
    static const struct {
        double value, step;
        const char *text;
    } cases[] = {{0.30000000000000004, 0.1, "0.3"}, {-2.5, 0.5, "−2.5"},   {-0.001, 0.1, "0.0"},
                 {1250000, 50000, "1,250,000"},     {2009, 1, "2009"},     {3e-9, 1e-9, "3e-09"},
                 {-1.5e300, 5e299, "−1.5e+300"},    {0.12345, 0, "0.123"}, {NAN, 1, "–"}};
    for (int64_t i = 0; i < SV_COUNT(cases); i++) {
        const sv_numeral numeral = sv_value_text(cases[i].value, cases[i].step);
        ck_assert_str_eq(numeral.text, cases[i].text);
    }
}

TEST(ticks_are_round_and_within_the_range) {
    const sv_ticks ticks = sv_round_ticks((sv_interval){278, 1680}, 4, 0);
    ck_assert_int_eq(ticks.count, 3);
    ALL_NEAR(ticks.values, ((double[]){500, 1000, 1500}), 3, 0);
    const sv_ticks counts = sv_round_ticks((sv_interval){1, 2}, 6, 1);
    ck_assert_int_eq(counts.count, 2);
    ck_assert_int_eq(sv_round_ticks((sv_interval){7, 7}, 6, 0).count, 1);
    NEAR(sv_round_ticks((sv_interval){-1.7e308, 1.7e308}, 4, 0).values[2] / 1e308, 1, 1e-9);
}
