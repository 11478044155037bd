/* A cytometer's FCS files. */
#include "table/cytometer.h"

#define BYTES(literal) literal, sizeof(literal) - 1
#define TWO_BYTES "$PAR/2/$DATATYPE/I/$BYTEORD/1,2/$P1N/a/$P1B/8/$P1R/256/$P2N/b/$P2B/8/$P2R/256/"

static sv_table *table_in(fcs_file file, const char *options) {
    sv_table *table;
    OK(sv_table_parse(file.bytes, file.size, options_from(options), &table));
    return table;
}

static void holds(fcs_file file, const char *options, const char *expected) {
    sv_table *table = table_in(file, options);
    ck_assert_str_eq(attributes(table, 9), expected);
    sv_table_destroy(table);
}

static void refuses(fcs_file file, int32_t status, const char *phrase) {
    FAILS(sv_table_parse(file.bytes, file.size, NULL, &(sv_table *){NULL}), status, phrase);
}

static fcs_file plain(const char *keywords, const void *events, int64_t size) {
    return fcs_with((fcs_offsets){0}, keywords, events, size);
}

#define MIXED "$PAR/3/$TOT/1/$DATATYPE/I/$P1N/a/$P1B/8/$P1R/256/$P2N/b/$P2B/16/$P2R/1000/$P3N/c/$P3B/24/"

TEST(integers_have_mixed_widths_and_masks) {
    holds(plain(MIXED "$BYTEORD/1,2,3,4/", BYTES("\xFF\x02\xF1\3\2\1")), "", "a b c | 255 258 66051");
    holds(plain(MIXED "$BYTEORD/4,3,2,1/", BYTES("\xFF\xF1\x02\1\2\3")), "", "a b c | 255 258 66051");
}

#define ONE "$PAR/1/$TOT/1/$P1N/a/"

TEST(floats_and_doubles_come_in_either_order) {
    holds(plain(ONE "$DATATYPE/F/$P1B/32/$BYTEORD/4,3,2,1/", BYTES("\xC0\x20\0\0")), "", "a | -2.5");
    holds(plain(ONE "$DATATYPE/F/$P1B/32/$BYTEORD/1,2,3,4/", BYTES("\0\0\x20\xC0")), "", "a | -2.5");
    holds(plain(ONE "$DATATYPE/D/$P1B/64/$BYTEORD/4,3,2,1/", BYTES("\x3F\xF8\0\0\0\0\0\0")), "", "a | 1.5");
    holds(plain(ONE "$DATATYPE/D/$P1B/64/$BYTEORD/1,2,3,4/", BYTES("\0\0\0\0\0\0\xF8\x3F")), "", "a | 1.5");
}

TEST(amplification_and_gain_are_undone) {
    holds(plain(TWO_BYTES "$P1E/4,0/$P2G/8/", BYTES("\0\4\x80\x10")), "", "a b | 1 0.5 | 100 2");
    holds(plain(TWO_BYTES "$P1E/2.0,0.1/", BYTES("\x80\1")), "", "a b | 1 1");
    holds(fcs_of("Time,a", "$TIMESTEP/0.5/$P1G/0.01/$P2E/4,1/", FLOATS(6, 7)), "columns=Time,a",
          "Time a | 3 7");
}

TEST_EACH(the_end_may_be_off_by_one_and_the_offsets_in_text_alone, 6) {
    const fcs_offsets offsets = {each / 3, each % 3 - 1};
    holds(fcs_with(offsets, TWO_BYTES "$TOT/2/", BYTES("\1\2\3\4")), "", "a b | 1 2 | 3 4");
}

TEST(delimiters_may_be_doubled_and_values_empty) {
    const fcs_file file = plain("$p1s/NK1//1/$COM//X///y/$P2S/\xB5 ///" TWO_BYTES, BYTES("\1\2"));
    holds(file, "encoding=latin1", "NK1/1 \u00B5 / | 1 2");
    refuses(file, SV_ERROR_FORMAT, "$P2S is not UTF-8; name the file's encoding");
    holds(plain("$CYT/\xAA/$P2S/\u00B5/" TWO_BYTES, BYTES("\1\2")), "", "a \u00B5 | 1 2");
}

TEST(a_supplement_adds_keywords) {
    const fcs_file file = plain(TWO_BYTES "$BEGINSTEXT/1000/$ENDSTEXT/1009/", BYTES("\1\2"));
    memcpy(file.bytes + 1000, BYTES("/$P2S/CD4/"));
    holds(file, "", "a CD4 | 1 2");
}

TEST(columns_go_by_marker_or_by_detector) {
    const fcs_file file = fcs_of("FSC-A=size,B1=CD4,B2= ,R1=IgG,R2=IgG", "", FLOATS(1, 2, 3, 4, 5));
    holds(file, "", "CD4 B2 IgG (R1) IgG (R2) | 2 3 4 5");
    holds(file, "columns=R2,B1,size", "IgG (R2) CD4 FSC-A | 5 2 1");
    sv_table *table = table_in(file, "ignore=B1");
    ck_assert_str_eq(infos(table, "alias"), "size B1 - R1 R2");
    ck_assert_ptr_null(sv_table_note(table, 0));
    sv_table_destroy(table);
}

static void expect_channels(fcs_file file, const char *reasons, double cofactor) {
    sv_table *table = table_in(file, "");
    ck_assert_str_eq(infos(table, "reason"), reasons);
    ck_assert_int_eq(sv_schema_columns(sv_table_description_schema(table)),
                     sv_table_width(table) - occurrences(reasons, "-"));
    ck_assert_str_eq(sv_schema_scale(sv_table_schema(table), 0), "arcsinh");
    NEAR(sv_schema_cofactor(sv_table_schema(table), 0), cofactor, 0);
    sv_table_destroy(table);
}

TEST(only_markers_shape_and_their_cofactor_suits_the_instrument) {
    expect_channels(fcs_of("Time,FSC-A,SS Lin,PE-A", "", FLOATS(1, 2, 3, 4)), "time scatter scatter -", 150);
    expect_channels(fcs_of("Event_length,Nd142Di=CD19,Ir191Di=191Ir_DNA1,beadDist", "", FLOATS(1, 2, 3, 4)),
                    "bookkeeping - bookkeeping bookkeeping", 5);
    expect_channels(fcs_of("CD3,DNA1", "$CYT/DVSSCIENCES-CYTOF-6.7/", FLOATS(1, 2)), "- bookkeeping", 5);
    expect_channels(fcs_of("B1-A=CD4,B1-H=CD4,B1-W,R1-H=CD8,R1-A,V1-H", "", FLOATS(1, 2, 3, 4, 5, 6)),
                    "- pulse shape pulse shape - - -", 150);
    expect_channels(fcs_of("B1", "$P1R/4194304/", FLOATS(1)), "-", 2400);
    expect_channels(fcs_of("B1", "$P1R/812/", FLOATS(1)), "-", 150);
    expect_channels(plain(TWO_BYTES "$P1E/4,0/", BYTES("\1\2")), "- -", 6);
}

TEST(wide_noise_about_zero_raises_a_flow_cofactor) {
    enum { ROWS = 200 };
    float values[ROWS][4];
    for (int row = 0; row < ROWS; row++) {
        const float even = (float)row - 100;
        memcpy(values[row], (float[]){8 * even, even, row < 9 ? -5000 : 1, 1000 * even}, sizeof values[row]);
    }
    for (int mass = 0; mass < 2; mass++) {
        sv_table *table = table_in(
            fcs_of("wide,narrow,stray,vast", mass ? "$CYT/Helios/" : "", values[0], 4 * (int64_t)ROWS), "");
        for (int column = 0; column < 4; column++)
            NEAR(sv_schema_cofactor(sv_table_schema(table), column),
                 mass ? 5 : ((double[]){760, 150, 150, 6000})[column], 0);
        sv_table_destroy(table);
    }
}

TEST(no_guess_touches_the_numbers) {
    enum { ROWS = 200 };
    float values[ROWS][3];
    for (int row = 0; row < ROWS; row++)
        memcpy(values[row], (float[]){(float)row, row % 20 ? (float)(row % 7) : 9999, (float)(row % 2)},
               sizeof values[row]);
    sv_table *table = table_in(fcs_of("id,B1,B2", "", values[0], 3 * (int64_t)ROWS), "");
    ck_assert_str_eq(infos(table, "kind"), "number number number");
    ck_assert_str_eq(attributes(table, 2), "id B1 B2 | 0 9999 0 | 1 1 1");
    sv_table_destroy(table);
}

/* True values of 100 and 40 are detected as 100 + 0.25 * 40 and 0.5 * 100 + 40. */
static fcs_file spilled(const char *matrix) {
    return fcs_of("FSC-A,a,b=CD4", matrix, FLOATS(7, 110, 90));
}

TEST(the_files_own_matrix_compensates) {
    static const char *const matrices[] = {"$SPILLOVER/2,a,b,1,0.5,0.25,1/", "SPILL/2,b,a,1,0.25,0.5,1/",
                                           "$SPILL/2, 2, CD4, 1,.5,.25,1,/", "$COMP/2,1,0.5,0.25,1/",
                                           "$COMP/3,1,0,0,0,1,0.5,0,0.25,1/"};
    for (int64_t i = 0; i < SV_COUNT(matrices); i++)
        holds(spilled(matrices[i]), "", "a CD4 | 100 40");
    holds(spilled(matrices[0]), "columns=CD4", "CD4 | 40");
    holds(spilled(matrices[0]), "compensate=no", "a CD4 | 110 90");
    holds(spilled("SPILL/2,a,b,0,1,1,1/"), "", "a CD4 | -20 110");
}

TEST(what_is_compensated_is_left_alone) {
    holds(spilled("$COMP/2,0,-10,-40,0/"), "", "a CD4 | 110 90");
    holds(fcs_of("Comp-a,Comp-b", "SPILL/2,a,b,1,0.5,0.25,1/", FLOATS(3, 4)), "", "Comp-a Comp-b | 3 4");
}

TEST(every_block_of_a_long_file_is_compensated) {
    enum { ROWS = 9000 };
    float *values = ARRAY(2 * (int64_t)ROWS, float);
    for (int64_t row = 0; row < ROWS; row++) {
        values[2 * row] = (float)row;
        values[2 * row + 1] = (float)row / 2 + 3;
    }
    sv_table *table = table_in(fcs_of("a,b", "SPILL/2,a,b,1,0.5,0,1/", values, 2 * (int64_t)ROWS), "");
    int64_t right = 0;
    for (int64_t row = 0; row < ROWS; row++)
        right += sv_matrix_at(sv_table_attributes(table), row, 0) == (double)row &&
                 sv_matrix_at(sv_table_attributes(table), row, 1) == 3;
    ck_assert_int_eq(right, ROWS);
    sv_table_destroy(table);
}

TEST(a_saved_model_keeps_the_cofactor_and_the_choice_of_compensation) {
    const fcs_file file = fcs_of("a,b", "SPILL/2,a,b,1,0.5,0.25,1/", FLOATS(110, 90, 1, 2, 500, 7));
    sv_table *table = table_in(file, "compensate=no"), *again;
    sv_options *options = options_from("algorithm=som grid=2x2 epochs=1"), *reading = options_from("");
    sv_map *map, *loaded;
    OK(sv_options_set_schema(options, sv_table_schema(table)));
    OK(sv_map_create(options, &map));
    OK(sv_train_batch(map, sv_table_attributes(table), NULL));
    OK(sv_map_save(map, "cells.model"));
    OK(sv_map_load("cells.model", &loaded));
    NEAR(sv_schema_cofactor(sv_map_schema(loaded), 1), 150, 0);
    OK(sv_options_set_schema(reading, sv_map_schema(loaded)));
    OK(sv_table_parse(file.bytes, file.size, reading, &again));
    ck_assert_str_eq(attributes(again, 1), "a b | 110 90");
    sv_table_destroy(table);
    sv_table_destroy(again);
    sv_map_destroy(map);
    sv_map_destroy(loaded);
}

TEST(faults_are_named) {
    fcs_file file = plain(TWO_BYTES "$TOT/2/", BYTES("\1\2\3\4"));
    refuses((fcs_file){file.bytes, file.size - 1}, SV_ERROR_FORMAT, "holds 1 of its 2 events");
    refuses((fcs_file){file.bytes, 99}, SV_ERROR_FORMAT, "cut short within its keywords");
    file.bytes[3] = '1';
    refuses(file, SV_ERROR_FORMAT, "version");
    refuses(plain(TWO_BYTES "$TOT/9/", BYTES("\1\2")), SV_ERROR_FORMAT, "$TOT is 9, but DATA has room for 1");
    refuses(plain(TWO_BYTES "$TOT/0/", BYTES("")), SV_ERROR_DATA, "no events");
    refuses(plain("$P2B/10/" TWO_BYTES, BYTES("\1\2")), SV_ERROR_FORMAT, "$P2B is \"10\"");
    refuses(plain("$MODE/C/" TWO_BYTES, BYTES("\1\2")), SV_ERROR_FORMAT, "histograms");
    refuses(plain("$DATATYPE/A/" TWO_BYTES, BYTES("12")), SV_ERROR_FORMAT, "$DATATYPE is \"A\"");
    refuses(plain("$BYTEORD/3,4,1,2/" TWO_BYTES, BYTES("12")), SV_ERROR_FORMAT, "$BYTEORD");
    refuses(spilled("SPILL/2,a,b,1,1,1,1/"), SV_ERROR_FORMAT, "has no inverse; compensate=no");
    refuses(spilled("SPILL/2,a,z,1,0.5,0,1/"), SV_ERROR_FORMAT, "the file lacks: z");
    refuses(spilled("SPILL/2,a,b,1,0.5,0/"), SV_ERROR_FORMAT, "size");
    REFUSES("a,b\n1,2\n", "compensate=no", SV_ERROR_OPTION, "does not apply to delimited text");
}

static int32_t read_spilled(void *context) {
    const fcs_file *file = context;
    sv_table *table;
    const int32_t status = sv_table_parse(file->bytes, file->size, NULL, &table);
    sv_table_destroy(table);
    return status;
}

TEST(any_allocation_may_fail) {
    fcs_file file = fcs_of("Time,a=x,b=x", "SPILL/2,a,b,1,0.5,0.25,1/", FLOATS(1, 2, 3));
    fail_each_allocation(read_spilled, &file);
}
