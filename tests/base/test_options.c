#include "base/names.h"
#include "base/option_table.h"
#include "base/options.h"
#include "support/testing.h"

#include "base/random.h"
#include "base/text.h"

#include <string.h>

TEST(the_message_is_empty_before_any_failure) {
    ck_assert_str_eq(sv_last_error(), "");
}

TEST(a_message_stays_utf8_whatever_it_quotes) {
    FAILS(sv_options_set(options_from(""), "caf\xE9", "1"), SV_ERROR_OPTION, "\"caf?\"");
}

TEST(bad_names_and_values_are_refused_and_change_nothing) {
    sv_options *options = options_from("rings=7");
    FAILS(sv_options_set(options, "ring", "3"), SV_ERROR_OPTION, "no option \"ring\"");
    FAILS(sv_options_set(options, "rings", "0"), SV_ERROR_OPTION, "1..100");
    FAILS(sv_options_set(options, "rings", "2.5"), SV_ERROR_OPTION, "whole number");
    FAILS(sv_options_set(options, "beta", "nan"), SV_ERROR_OPTION, "beta");
    FAILS(sv_options_set(options, "lattice", "he"), SV_ERROR_OPTION, "hex|rect");
    FAILS(sv_options_set(NULL, "rings", "3"), SV_ERROR_ARGUMENT, "options is NULL");
    ck_assert_int_eq(sv_option_integer(options, "rings", 0), 7);
}

TEST(null_and_auto_restore_the_default) {
    sv_options *options = options_from("rings=7 sigma=2");
    OK(sv_options_set(options, "rings", NULL));
    OK(sv_options_set(options, "sigma", "auto"));
    ck_assert_int_eq(sv_option_integer(options, "rings", 0), 10);
    NEAR(sv_option_real(options, "sigma", -1), -1, 0);
}

TEST(numbers_are_kept_exactly) {
    sv_options *options = options_from("");
    OK(sv_options_set_real(options, "beta", 1.0 / 3));
    OK(sv_options_set_integer(options, "seed", INT64_MAX));
    NEAR(sv_option_real(options, "beta", 0), 1.0 / 3, 0);
    ck_assert_int_eq(sv_option_integer(options, "seed", 0), INT64_MAX);
}

TEST(every_row_has_its_own_name_and_a_valid_default) {
    for (int64_t index = 0; index < sv_option_count(); index++) {
        const char *name = sv_option_info(index, "name"), *fallback = sv_option_text(NULL, name);
        ck_assert_int_eq(sv_option_find(name), index);
        if (fallback)
            OK(sv_option_validate(&sv_option_table[index], fallback));
    }
    ck_assert_ptr_null(sv_option_info(sv_option_count(), "name"));
}

TEST(a_list_chooses_by_name_before_position_and_names_may_hold_commas) {
    const char *const names[] = {"a", "size, cm", "size", "1", "e"};
    bool chosen[5] = {false};
    OK(sv_names_choose("size, cm , 1,5", names, 5, "invert", chosen));
    ck_assert(!memcmp(chosen, (bool[]){false, true, false, true, true}, sizeof chosen));
    FAILS(sv_names_choose("a,6", names, 5, "invert", chosen), SV_ERROR_OPTION,
          "invert: there is no column \"6\"");
}

/* As sv_format_real() or sv_format_float(), by printf and strtod alone. */
static const char *shortest_by_printf(char *text, double value, bool is_float) {
    for (int digits = is_float ? 6 : 15; digits <= 17; digits++) {
        sv_format(text, SV_REAL_BYTES, "%.*g", digits, value);
        if ((is_float ? (float)sv_strtod(text, NULL) : sv_strtod(text, NULL)) == value)
            break;
    }
    return text;
}

TEST(any_number_is_written_as_printf_writes_it) {
    sv_random random = sv_random_stream(0, "decimals", 0);
    for (int draw = 0; draw < 30000; draw++) {
        const double round_ones[] = {0, ldexp(1, draw % 83 - 20), pow(10, draw % 23 - 5),
                                     (draw % 4001) / 8.0};
        const double near = round_ones[draw / 3 % 4], any = exp(12 * sv_random_normal(&random));
        const double value = (draw % 2 ? -1 : 1) * (draw % 3 == 0   ? near
                                                    : draw % 3 == 1 ? nextafter(near, 0)
                                                                    : any);
        const int digits = 1 + (int)sv_random_below(&random, 17);
        char own[SV_REAL_BYTES], expected[SV_REAL_BYTES];
        sv_format(expected, sizeof expected, "%.*g", digits, value);
        if (strcmp(sv_format_rounded(own, value, digits), expected) != 0 ||
            strcmp(sv_format_real(own, value), shortest_by_printf(expected, value, false)) != 0 ||
            strcmp(sv_format_float(own, (float)value), shortest_by_printf(expected, (float)value, true)) != 0)
            ck_abort_msg("%s is written as %s", expected, own);
    }
}

TEST(short_decimals_are_written_as_printf_writes_them) {
    for (int64_t digits = -3000; digits <= 3000; digits += 7) {
        for (int power = -9; power <= 9; power++) {
            char own[SV_REAL_BYTES], expected[SV_REAL_BYTES];
            sv_format(own, sizeof own, "%de%d", (int)(digits * 331), power);
            const double value = sv_strtod(own, NULL);
            sv_format(expected, sizeof expected, "%.15g", value);
            if (strcmp(sv_format_real(own, value), expected) != 0)
                ck_abort_msg("%s is written as %s", expected, own);
        }
    }
}
