/* Dates, and the order of their day and month. */
#include "base/random.h"
#include "data/date.h"
#include "table/typed.h"

#include <time.h>

enum { MARCH_14_2021 = 18700, MARCH_4_2021 = 18690, APRIL_3_2021 = 18720 };

static double days_in(const char *cell) {
    sv_table *table = table_of(beside_numbers("day", cell, 2), "columns=day");
    ck_assert_msg(!strcmp(sv_table_column_info(table, 2, "kind"), "date"), "%s is no date", cell);
    const double days = sv_matrix_at(sv_table_attributes(table), 0, 0);
    sv_table_destroy(table);
    return days;
}

TEST(the_usual_forms_are_one_day) {
    const char *const forms[] = {
        "2021-03-14",      "2021/3/14",      "2021.03.14",       "14-03-2021",     "3/14/2021",
        "14/3/21",         "14.3.2021",      "14.03.21",         "14. 3. 2021",    "14 Mar 2021",
        "14-MAR-21",       "March 14, 2021", "Sun, 14 Mar 2021", "Mar. 14th 2021", "2021-03-14T00:00:00Z",
        "3/14/21 12:00 AM"};
    for (int64_t i = 0; i < SV_COUNT(forms); i++)
        NEAR(days_in(forms[i]), MARCH_14_2021, 0);
    NEAR(days_in("2021-03"), MARCH_14_2021 - 13, 0);
    NEAR(days_in("Mar 2021"), MARCH_14_2021 - 13, 0);
    NEAR(days_in("31.12.69"), -1, 0);
}

TEST(a_time_is_a_fraction_of_the_day_in_utc) {
    const char *const evenings[] = {
        "2021-03-14 18:00",          "14.03.2021, 18:00:00",          "3/14/2021 6:00:00 PM",
        "2021-03-14T20:30:00+02:30", "2021-03-15 02:00:00.000 +0800", "2021-03-14 13:00-05"};
    for (int64_t i = 0; i < SV_COUNT(evenings); i++)
        NEAR(days_in(evenings[i]), MARCH_14_2021 + 0.75, 1e-10);
    NEAR(days_in("1970-01-01T00:00:43.2"), 0.0005, 1e-15);
}

TEST(any_moment_agrees_with_the_c_library) {
    sv_random random = sv_random_stream(1, "dates", 0);
    for (int i = 0; i < 20000; i++) {
        const time_t seconds = (time_t)sv_random_below(&random, 20000000000) - 10000000000;
        char text[64], spelled[SV_REAL_BYTES];
        sv_date date;
        strftime(text, sizeof text, "%Y-%m-%d %H:%M:%S", gmtime(&seconds));
        if (!sv_date_read(text, &date) || fabs(date.day_first * 86400 - (double)seconds) > 1e-4 ||
            strncmp(sv_date_spell(spelled, date.day_first), text, seconds % 86400 ? sizeof text : 10) != 0)
            ck_abort_msg("%s is misread", text);
    }
}

TEST(versions_ranges_and_ratios_are_no_dates) {
    const char *const others[] = {
        "1.2.3|1.2.10", "2.10.11|1.4.12",  "2021.1.3|2021.2.1",     "10-12|1-2",
        "1/2|3/4",      "5-10-10|4-12-12", "2009-10|2010-11",       "1000-10|1000-11",
        "May|June",     "10:30|11:00",     "2021-02-29|2021-02-30", "13/01/2021|01/13/2021"};
    for (int64_t i = 0; i < SV_COUNT(others); i++)
        expect_kind("c", others[i], 2, "category");
    reads_noting(beside_numbers("c", "2021-01-01|2021-01-02|soon", 2), "", NULL, "not read as dates");
}

TEST(the_whole_column_settles_the_order) {
    NEAR(days_in("04/03/2021|14/03/2021"), MARCH_4_2021, 0);
    NEAR(days_in("04/03/2021|04/14/2021"), APRIL_3_2021, 0);
    NEAR(days_in("04.03.2021"), MARCH_4_2021, 0);
    const char *open = beside_numbers("day", "03/03/2021|04/03/2021", 2);
    reads_noting(open, "", NULL, "\"04/03/2021\" with the day first");
    REFUSES(open, "columns=day", SV_ERROR_FORMAT, "line 3, column 3 (day): \"04/03/2021\" could have");
    REFUSES(open, "columns=day", SV_ERROR_FORMAT, "--kind day=date:dmy");
    expect_attributes(open, "columns=day kind=day=date:mdy", "day | 18689 | 18720");
    REFUSES(beside_numbers("day", "14/03/2021", 2), "kind=day=date:mdy", SV_ERROR_DATA,
            "with the month first");
}

TEST(a_date_describes_even_as_the_id) {
    const char *text = beside_numbers("day", "2021-03-14|2021-03-04", 1);
    expect_infos(text, "", "role", "attribute attribute id");
    expect_descriptions(text, "", "day | 18700 | 18690");
    expect_descriptions(text, "id=day", "day | 18700 | 18690");
    expect_descriptions(beside_numbers("day", "20210314|NA", 1), "kind=day=date", "day | 18700 | ?");
}
