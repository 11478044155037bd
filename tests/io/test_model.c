/* Model files: what they keep. */
#include "io/models.h"

static const char *const methods[] = {
    "algorithm=pposom",
    "algorithm=pposom mode=online scale=rank invert=2",
    "algorithm=pposom rule=published range=0,10",
    "algorithm=polsom seed=7 scale=common",
    "algorithm=som",
    "algorithm=som mode=online lattice=rect topology=toroidal distance=cosine start=sample scale=zscore",
    "algorithm=visom grid=6x5",
};

static const char *with(const char *settings, const char *more) {
    char *text = ARRAY(256, char);
    snprintf(text, 256, "%s %s", settings, more);
    return text;
}

TEST_EACH(five_epochs_saved_and_five_more_equal_ten, SV_COUNT(methods)) {
    const labelled_rows iris = bundled("iris");
    sv_map *whole = map_of(with(methods[each], "epochs=10"), &iris);
    sv_map *paused = map_of(with(methods[each], "epochs=10 stop_after=5"), &iris), *resumed;
    OK(sv_map_save(paused, "paused.model"));
    OK(sv_map_load("paused.model", &resumed));
    ck_assert(sv_map_epochs(resumed) == 5 && !sv_map_is_finished(resumed));
    OK(sv_train_batch(resumed, &iris.matrix, NULL));
    if (!sv_map_is_polar(resumed))
        OK(sv_map_learn_labels(resumed, &iris.matrix, iris.labels, NULL, iris.classes));
    ck_assert(same_bytes(bytes_of(resumed), bytes_of(whole)));
    sv_map_destroy(whole);
    sv_map_destroy(paused);
    sv_map_destroy(resumed);
}

TEST_EACH(a_loaded_map_has_the_same_options_and_places, SV_COUNT(methods)) {
    const labelled_rows iris = bundled("iris");
    sv_map *maps[2] = {map_of(with(methods[each], "stop_after=3"), &iris)};
    OK(sv_map_set_column_names(maps[0], (const char *[]){"a, b", "größe", "", "長さ"}, 4));
    const bytes file = bytes_of(maps[0]);
    OK(sv_map_from_bytes(file.data, file.size, &maps[1]));
    OK(sv_map_configure(maps[0], NULL));
    for (int64_t index = 0; index < sv_option_count(); index++) {
        const char *name = sv_option_info(index, "name");
        ck_assert_pstr_eq(sv_map_option(maps[1], name), sv_map_option(maps[0], name));
    }
    ck_assert_str_eq(sv_map_column_name(maps[1], 3), "長さ");
    double places[2][2 * 150];
    for (int i = 0; i < 2; i++) {
        OK(sv_project(maps[i], &iris.matrix, places[i], places[i] + iris.rows));
        sv_map_destroy(maps[i]);
    }
    ALL_NEAR(places[1], places[0], 2 * iris.rows, 0);
}

TEST(training_in_pieces_goes_on_from_a_saved_map) {
    const labelled_rows rows = blobs(200, 3, 2, 5, 1);
    const sv_matrix first = SV_MATRIX_F64(rows.values, 70, 3),
                    rest = SV_MATRIX_F64(rows.values + 210, 130, 3);
    sv_map *maps[2];
    OK(sv_map_create(options_from("algorithm=som mode=online steps=200"), &maps[0]));
    OK(sv_train_online(maps[0], &first, NULL));
    const bytes file = bytes_of(maps[0]);
    OK(sv_map_from_bytes(file.data, file.size, &maps[1]));
    for (int i = 0; i < 2; i++)
        OK(sv_train_online(maps[i], &rest, NULL));
    ck_assert(same_bytes(bytes_of(maps[0]), bytes_of(maps[1])));
    sv_map_destroy(maps[0]);
    sv_map_destroy(maps[1]);
}

TEST(defaults_are_written_out_and_run_settings_are_not) {
    const labelled_rows iris = bundled("iris");
    sv_map *map = map_of("threads=1 kernel=blas stop_after=1", &iris);
    const bytes file = bytes_of(map);
    ck_assert_ptr_nonnull(memmem(file.data, file.size, "\0rule\0default", 14));
    ck_assert_ptr_nonnull(memmem(file.data, file.size, "\0layout\0fitted", 15));
    const char *const absent[] = {"threads", "kernel", "stop_after", "lattice"};
    for (int i = 0; i < SV_COUNT(absent); i++)
        ck_assert_ptr_null(memmem(file.data, file.size, absent[i], strlen(absent[i])));
    sv_map_destroy(map);
}

TEST_EACH(the_bytes_do_not_depend_on_threads, 2) {
    const labelled_rows rows = blobs(6000, 8, 3, 5, 2);
    const char *settings = each ? "algorithm=som epochs=2" : "epochs=2";
    sv_map *one = map_of(with(settings, "threads=1"), &rows),
           *five = map_of(with(settings, "threads=5"), &rows);
    ck_assert(same_bytes(bytes_of(one), bytes_of(five)));
    sv_map_destroy(one);
    sv_map_destroy(five);
}

TEST(wrong_arguments_are_named) {
    sv_map *map, *loaded;
    OK(sv_map_create(NULL, &map));
    FAILS(sv_map_save(map, "untrained.model"), SV_ERROR_STATE, "not trained");
    FAILS(sv_map_save(NULL, "none.model"), SV_ERROR_ARGUMENT, "NULL");
    FAILS(sv_map_load("absent.model", &loaded), SV_ERROR_IO, "absent.model: No such file");
    FAILS(sv_map_load(".", &loaded), SV_ERROR_IO, "Is a directory");
    FAILS(sv_map_load("/dev/zero", &loaded), SV_ERROR_FORMAT, "not a somviz model");
    FAILS(sv_map_from_bytes(NULL, 0, &loaded), SV_ERROR_ARGUMENT, "NULL");
    FAILS(sv_map_from_bytes("", -1, &loaded), SV_ERROR_ARGUMENT, "negative");
    ck_assert_ptr_null(loaded);
    sv_map_destroy(map);
}

static int32_t save_and_load(void *map) {
    sv_map *loaded;
    SV_TRY(sv_map_save(map, "map.model"));
    SV_TRY(sv_map_load("map.model", &loaded));
    sv_map_destroy(loaded);
    return SV_OK;
}

TEST(every_allocation_may_fail) {
    const labelled_rows rows = blobs(20, 2, 2, 5, 3);
    sv_map *map = map_of("algorithm=som grid=2x2 scale=rank", &rows);
    fail_each_allocation(save_and_load, map);
    sv_map_destroy(map);
}
