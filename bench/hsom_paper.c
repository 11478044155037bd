/* Reruns Table 2 of Jun, "An Optimal Clustering using Hybrid Self Organizing Map", and prints it as Markdown.
 */
#include "base/matrix.h"
#include "bench.h"

#include <inttypes.h>
#include <math.h>

enum { SEEDS = 10, METHODS = 5, ABALONE_ATTRIBUTES = 8 };

typedef struct data_set {
    const char *name;
    int64_t classes;
    const char *printed[METHODS]; /* the paper's count, mean and deviation */
    sv_matrix data;
} data_set;

/* Writes labels, and returns how many clusters there are. */
typedef int64_t (*method_fn)(const data_set *set, int seed, int64_t *labels);

/* The paper gives no size for its maps, and takes 5x5 as its example. */
static int64_t by_som(const data_set *set, int seed, int64_t *labels) {
    sv_options *options = options_from(
        "algorithm=som grid=5x5 lattice=rect scale=zscore mode=online start=sample seed=%d", seed);
    sv_map *map;
    int64_t clusters;
    check(sv_map_create(options, &map));
    check(sv_train_batch(map, &set->data, NULL));
    check(sv_map_occupied_units(map, &set->data, labels, &clusters));
    sv_map_destroy(map);
    sv_options_destroy(options);
    return clusters;
}

static int64_t by_kmeans(const data_set *set, int seed, int64_t *labels) {
    sv_options *options = options_from("seed=%d", seed);
    check(sv_kmeans(&set->data, NULL, set->classes, options, labels, NULL, NULL));
    sv_options_destroy(options);
    return set->classes;
}

static int64_t by_ward(const data_set *set, int seed, int64_t *labels) {
    (void)seed;
    check(sv_ward(&set->data, set->classes, NULL, labels));
    return set->classes;
}

static int64_t by_hsom(const data_set *set, sv_options *options, int64_t *labels) {
    sv_hsom *hsom;
    check(sv_hsom_create(options, &hsom));
    check(sv_hsom_fit(hsom, &set->data, NULL));
    check(sv_hsom_assign(hsom, &set->data, labels, NULL, NULL));
    const int64_t clusters = sv_hsom_clusters(hsom);
    sv_hsom_destroy(hsom);
    sv_options_destroy(options);
    return clusters;
}

static int64_t by_published_hsom(const data_set *set, int seed, int64_t *labels) {
    return by_hsom(set, options_from("rule=published seed=%d", seed), labels);
}

static int64_t by_default_hsom(const data_set *set, int seed, int64_t *labels) {
    return by_hsom(set, options_from("seed=%d", seed), labels);
}

static const struct {
    const char *name;
    method_fn run;
} methods[METHODS] = {{"SOM", by_som},
                      {"k-means", by_kmeans},
                      {"Ward", by_ward},
                      {"HSOM, published", by_published_hsom},
                      {"HSOM, default", by_default_hsom}};

static void *allocate(int64_t count, size_t size) {
    void *items = calloc(count, size);
    if (!items) {
        perror("bench_hsom_paper");
        exit(EXIT_FAILURE);
    }
    return items;
}

/* A seed that finds one cluster has no CCVP, and is left out of the mean. */
static void print_row(const data_set *set, int method, int64_t *labels) {
    int64_t fewest = INT64_MAX, most = 0;
    double scored = 0, sum = 0, squares = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
        const int64_t clusters = methods[method].run(set, seed, labels);
        fewest = clusters < fewest ? clusters : fewest;
        most = clusters > most ? clusters : most;
        double ccvp = 0;
        if (clusters > 1)
            check(sv_ccvp(&set->data, labels, clusters, &ccvp, NULL, NULL));
        scored += clusters > 1;
        sum += ccvp;
        squares += ccvp * ccvp;
    }
    printf("| %s | %s | %" PRId64, set->name, methods[method].name, fewest);
    if (most > fewest)
        printf("-%" PRId64, most);
    if (scored > 1)
        printf(" | %.3f | %.3f", sum / scored, sqrt(fmax(squares - sum * sum / scored, 0) / (scored - 1)));
    else
        printf(" | none |");
    printf(" | %s |\n", set->printed[method] ? set->printed[method] : "| |");
}

static void print_rows(const data_set *set) {
    int64_t *labels = allocate(set->data.rows, sizeof *labels);
    for (int method = 0; method < METHODS; method++)
        print_row(set, method, labels);
    free(labels);
}

static sv_table *read_table(const char *path, sv_options *options) {
    sv_table *table;
    check(sv_table_read(path, options, &table));
    sv_options_destroy(options);
    return table;
}

static void run_bundled(data_set set, const char *folder, const char *file, const char *label) {
    char path[4096];
    sv_format(path, sizeof path, "%s/%s", folder, file);
    sv_table *table = read_table(path, options_from("label=%s", label));
    set.data = *sv_table_matrix(table);
    print_rows(&set);
    sv_table_destroy(table);
}

/* UCI's layout: sex, seven measurements, and rings. Sex is an attribute, coded M 0, F 1, I 2. */
static void run_abalone(data_set set, const char *path) {
    sv_table *table = read_table(path, options_from("label=1 columns=2,3,4,5,6,7,8"));
    const sv_matrix *measured = sv_table_matrix(table);
    double *values = allocate(measured->rows * ABALONE_ATTRIBUTES, sizeof *values);
    for (int64_t row = 0; row < measured->rows; row++) {
        const int64_t label = sv_table_labels(table)[row];
        const int sex = label < 0 ? -1 : sv_word_index("M F I", ' ', sv_table_class_names(table)[label]);
        values[row * ABALONE_ATTRIBUTES] = sex < 0 ? NAN : (double)sex;
        sv_matrix_read_row(measured, row, values + row * ABALONE_ATTRIBUTES + 1);
    }
    set.data = (sv_matrix)SV_MATRIX_F64(values, measured->rows, ABALONE_ATTRIBUTES);
    print_rows(&set);
    free(values);
    sv_table_destroy(table);
}

static const data_set iris = {
    "Iris", 3,
    .printed = {"5 | 0.017 | 0.146", "3 | 0.093 | 0.583", "3 | 0.121 | 0.912", "3 | 0.002 | 0.058"}};
static const data_set glass = {
    "Glass", 7,
    .printed = {"11 | 0.184 | 0.364", "7 | 0.312 | 0.986", "7 | 0.498 | 1.014", "6 | 0.105 | 0.215"}};
static const data_set abalone = {
    "Abalone", 29,
    .printed = {"24 | 2.515 | 6.311", "29 | 4.319 | 11.358", "29 | 5.914 | 12.984", "20 | 1.313 | 4.560"}};

int main(int count, char **arguments) {
    if (count < 2 || count > 3) {
        fputs("usage: bench_hsom_paper examples/data [ABALONE]\n", stderr);
        return 2;
    }
    puts("| Data | Method | Clusters | CCVP | Deviation | Paper: clusters | CCVP | Deviation |");
    puts("|---|---|---|---|---|---|---|---|");
    run_bundled(iris, arguments[1], "iris.csv", "species");
    run_bundled(glass, arguments[1], "glass.csv", "type");
    if (count == 3)
        run_abalone(abalone, arguments[2]);
    return 0;
}
