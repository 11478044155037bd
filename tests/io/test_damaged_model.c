/* Model files that are cut short, damaged, too new or made to do harm. */
#include "io/models.h"

enum { ROWS = 12, COLUMNS = 2 };

/* NULL stands for clusters. */
static const char *const kinds[] = {
    "rings=2 epochs=3 stop_after=1", "algorithm=som grid=2x2 scale=rank mode=online epochs=1",
    "algorithm=visom grid=2x1 epochs=1", NULL, "layout=even rings=2 epochs=1"};

static bytes small_model(const char *settings, const labelled_rows *rows) {
    if (settings) {
        sv_map *map = map_of(settings, rows);
        const bytes file = bytes_of(map);
        sv_map_destroy(map);
        return file;
    }
    sv_hsom *hsom;
    sv_buffer *buffer;
    OK(sv_hsom_create(options_from("experiments=2 clusters=2"), &hsom));
    OK(sv_hsom_fit(hsom, &rows->matrix, NULL));
    OK(sv_hsom_to_bytes(hsom, &buffer));
    sv_hsom_destroy(hsom);
    return kept(buffer);
}

static bytes any_model(int kind) {
    const labelled_rows rows = blobs(ROWS, COLUMNS, 2, 40, 1);
    return small_model(kinds[kind], &rows);
}

/* For a file that must be refused. */
static int32_t load(int kind, bytes file) {
    sv_map *map;
    sv_hsom *hsom;
    return kinds[kind] ? sv_map_from_bytes(file.data, file.size, &map)
                       : sv_hsom_from_bytes(file.data, file.size, &hsom);
}

TEST_EACH(a_model_cut_anywhere_is_refused_as_cut_short, SV_COUNT(kinds)) {
    bytes file = any_model(each);
    while (file.size-- > 0)
        FAILS(load(each, file), SV_ERROR_FORMAT, "cut short");
}

TEST_EACH(any_flipped_bit_is_refused_as_damage, SV_COUNT(kinds)) {
    const bytes file = any_model(each);
    int64_t refused = 0;
    for (int64_t bit = 0; bit < 8 * file.size; bit++) {
        file.data[bit / 8] ^= 1 << bit % 8;
        refused += load(each, file) == SV_ERROR_FORMAT && strstr(sv_last_error(), "checksum does not match");
        file.data[bit / 8] ^= 1 << bit % 8;
    }
    ck_assert_int_eq(refused, 8 * file.size);
}

TEST(a_later_version_is_refused_as_such) {
    const bytes file = any_model(0);
    file.data[8] = 3;
    reseal(file);
    FAILS(load(0, file), SV_ERROR_FORMAT, "later version");

    file.data[8] = 2;
    memcpy(memmem(file.data, file.size, "anchor", 6), "engine", 6);
    reseal(file);
    FAILS(load(0, file), SV_ERROR_FORMAT, "later version: there is no option \"engine\"");
}

TEST(an_unknown_section_is_passed_over_unless_it_is_required) {
    static const char section[] = "map.later\0\0\3\0\0\0\0\0\0\0abc";
    const bytes known = any_model(0),
                file = {ARRAY(known.size + sizeof section, unsigned char), known.size + sizeof section - 1};
    memcpy(mempcpy(file.data, known.data, known.size), section, sizeof section);
    reseal(file);
    sv_map *map;
    OK(sv_map_from_bytes(file.data, file.size, &map));
    ck_assert(same_bytes(bytes_of(map), known));
    sv_map_destroy(map);
    file.data[known.size + sizeof "map.later"] = 1;
    reseal(file);
    FAILS(load(0, file), SV_ERROR_FORMAT, "later version of libsomviz: it needs the section \"map.later\"");
}

TEST(bytes_past_the_end_are_refused) {
    bytes file = any_model(0);
    file.size++;
    FAILS(load(0, file), SV_ERROR_FORMAT, "bytes follow its end");
    reseal(file);
    FAILS(load(0, file), SV_ERROR_FORMAT, "promise more");
}

TEST(each_kind_is_told_from_the_other) {
    const bytes map = any_model(0), clusters = any_model(3);
    FAILS(load(3, map), SV_ERROR_STATE, "holds a map, not clusters");
    FAILS(load(0, clusters), SV_ERROR_STATE, "holds clusters, not a map");
    for (int is_map = 0; is_map < 2; is_map++) {
        const bytes file = is_map ? map : clusters;
        sv_map *loaded_map;
        sv_hsom *loaded_hsom;
        OK(sv_write_file("model", file.data, file.size));
        OK(sv_model_load("model", &loaded_map, &loaded_hsom));
        ck_assert_int_eq(loaded_map != NULL, is_map);
        ck_assert_int_eq(loaded_hsom == NULL, is_map);
        sv_map_destroy(loaded_map);
        sv_hsom_destroy(loaded_hsom);
    }
}

/* These calls may fail. What is tested is that they return, with nothing for the sanitizers to find. */
static void use_map(sv_map *map, const sv_matrix *data, const sv_options *one_epoch) {
    double cells[ROWS * COLUMNS], more[ROWS];
    int64_t labels[ROWS];
    sv_buffer *text;
    sv_project(map, data, cells, more);
    sv_map_fill(map, data, cells);
    sv_map_errors(map, data, cells, more);
    sv_map_classify(map, data, labels);
    sv_map_export(map, "cod", NULL, &text);
    sv_buffer_destroy(text);
    sv_map_configure(map, one_epoch);
    sv_train_batch(map, data, NULL);
    sv_train_online(map, data, NULL);
}

static void use_clusters(const sv_hsom *hsom, const sv_matrix *data) {
    double cells[ROWS];
    int64_t clusters[ROWS] = {0}, subgroups[ROWS] = {0};
    sv_hsom_assign(hsom, data, clusters, subgroups, cells);
    for (int row = 0; row < ROWS; row++)
        ck_assert(clusters[row] < sv_hsom_clusters(hsom) && subgroups[row] < sv_hsom_subgroups(hsom));
    sv_hsom_node(hsom, 0, cells, cells, cells, cells);
}

/* Returns whether the file was taken. */
static bool load_and_use(int kind, bytes file, const sv_matrix *data, const sv_options *one_epoch) {
    sv_map *map = NULL;
    sv_hsom *hsom = NULL;
    const int32_t status = kinds[kind] ? sv_map_from_bytes(file.data, file.size, &map)
                                       : sv_hsom_from_bytes(file.data, file.size, &hsom);
    if (map)
        use_map(map, data, one_epoch);
    else if (hsom)
        use_clusters(hsom, data);
    else if (status != SV_ERROR_FORMAT)
        OK(status);
    sv_map_destroy(map);
    sv_hsom_destroy(hsom);
    return status == SV_OK;
}

/* In a number's highest byte these give zero, huge and negative values; in a text, an end and a digit. */
TEST_EACH(wrong_contents_with_right_checksums_do_no_harm, SV_COUNT(kinds)) {
    static const unsigned char wrong[] = {0x00, '9', 0x7E, 0xFE};
    const labelled_rows rows = blobs(ROWS, COLUMNS, 2, 40, 1);
    const bytes file = small_model(kinds[each], &rows);
    const sv_options *one_epoch = options_from("stop_after=1");
    rows.values[3] = NAN;
    int64_t outcomes[2] = {0};
    for (int64_t at = HEADER_BYTES; at < file.size; at++) {
        const unsigned char right = file.data[at];
        for (int i = 0; i < SV_COUNT(wrong); i++) {
            file.data[at] = wrong[i];
            reseal(file);
            outcomes[load_and_use(each, file, &rows.matrix, one_epoch)]++;
        }
        file.data[at] = right;
    }
    ck_assert(outcomes[false] > 100 && outcomes[true] > 100);
}
