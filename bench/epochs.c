/* Training speed and memory, each as a ratio to a limit or to another figure of the same run. */
#include "base/random.h"
#include "bench.h"
#include "linalg/linalg.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

enum { REPEATS = 3, CLOUDS = 12 };

static float *floats(int64_t count) {
    float *values = malloc(count * sizeof *values);
    if (!values)
        abort();
    return values;
}

static double peak_mib(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss / 1024;
}

/* Work on one thread is timed by the processor's clock, which other programs do not advance. */
static double seconds_for(const char *settings) {
    return strstr(settings, "threads=1") ? (double)clock() / CLOCKS_PER_SEC : now();
}

static sv_matrix scattered_clouds(int64_t rows, int64_t columns, double scatter) {
    float *values = floats(rows * columns), *centres = floats(CLOUDS * columns);
    sv_random random = sv_random_stream(0, "bench", columns);
    for (int64_t i = 0; i < CLOUDS * columns; i++)
        centres[i] = (float)(scatter * sv_random_uniform(&random));
    for (int64_t row = 0; row < rows; row++) {
        const float *centre = centres + sv_random_below(&random, CLOUDS) * columns;
        for (int64_t column = 0; column < columns; column++)
            values[row * columns + column] = centre[column] + (float)sv_random_normal(&random);
    }
    free(centres);
    return (sv_matrix)SV_MATRIX_F32(values, rows, columns);
}

static sv_matrix clouds(int64_t rows, int64_t columns) {
    return scattered_clouds(rows, columns, 8);
}

static double fit(const sv_matrix *data, const char *settings, const char *more, sv_map **map) {
    sv_options *options = options_from("%s %s", settings, more);
    check(sv_map_create(options, map));
    sv_options_destroy(options);
    const double start = seconds_for(settings);
    check(sv_train_batch(*map, data, NULL));
    return seconds_for(settings) - start;
}

static double best_fit(const sv_matrix *data, const char *settings, const char *more, int repeats) {
    double best = INFINITY;
    for (int repeat = 0; repeat < repeats; repeat++) {
        sv_map *map;
        best = fmin(best, fit(data, settings, more, &map));
        sv_map_destroy(map);
    }
    return best;
}

/* The difference of two fits leaves out the set-up. */
static double epoch_seconds(const sv_matrix *data, const char *settings, int repeats) {
    return (best_fit(data, settings, "epochs=11", repeats) - best_fit(data, settings, "epochs=1", repeats)) /
           10;
}

static double sgemm_rate(void) {
    enum { SIDE = 2048 };
    float *a = floats(2 * SIDE * SIDE), *c = a + SIDE * SIDE;
    for (int64_t i = 0; i < 2 * SIDE * SIDE; i++)
        a[i] = (float)(i % 7);
    double best = INFINITY;
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        const double start = seconds_for("threads=1");
        sv_sgemm(SV_PLAIN, SV_PLAIN, SIDE, SIDE, SIDE, 1, a, SIDE, a, SIDE, 0, c, SIDE);
        best = fmin(best, seconds_for("threads=1") - start);
    }
    free(a);
    return 2 * pow(SIDE, 3) / best;
}

static void compare_kernels(const char *method, const sv_matrix *data, double flops_per_cell, double limit) {
    static const char *const kernels[] = {"auto", "blas", "avx2"};
    printf("%-28s %6lld x %-4lld", method, (long long)data->rows, (long long)data->columns);
    for (int kernel = 0; kernel < 2 + (strstr(sv_build_info(), " avx512") != NULL); kernel++) {
        char settings[128];
        snprintf(settings, sizeof settings, "%s threads=1 kernel=%s", method, kernels[kernel]);
        const double seconds = epoch_seconds(data, settings, REPEATS);
        const double rate = flops_per_cell * (double)(data->rows * data->columns) / seconds;
        printf("  %s %6.1f ms %3.0f%%", kernels[kernel], 1e3 * seconds, 100 * rate / limit);
    }
    printf("\n");
}

static void measure_kernels(void) {
    const double limit = sgemm_rate();
    printf("\nAn epoch on one thread, and its share of a 2048-square sgemm's %.0f GFLOP/s\n", limit / 1e9);
    const int64_t shapes[][2] = {{100000, 4}, {100000, 32}, {10000, 128}, {10000, 784}};
    for (int shape = 0; shape < 4; shape++) {
        const sv_matrix data = clouds(shapes[shape][0], shapes[shape][1]);
        compare_kernels("algorithm=som grid=20x20", &data, 2 * 400, limit);
        if (data.columns <= 128)
            compare_kernels("layout=even", &data, 6 * 10 * (double)data.columns, limit);
        free((void *)data.data);
    }
}

static void measure_scaling(void) {
    static const char *const methods[] = {"algorithm=som grid=20x20", "layout=even"};
    const sv_matrix million = clouds(1000000, 32);
    sv_matrix tenth = million;
    tenth.rows /= 10;
    printf("\nAn epoch on 100,000 x 32: speed on two threads, and time on ten times the rows\n");
    for (int method = 0; method < 2; method++) {
        char one[128], two[128];
        snprintf(one, sizeof one, "%s threads=1", methods[method]);
        snprintf(two, sizeof two, "%s threads=2", methods[method]);
        const double alone = epoch_seconds(&tenth, one, REPEATS);
        printf("%-28s %.2fx  %.1fx\n", methods[method], alone / epoch_seconds(&tenth, two, REPEATS),
               epoch_seconds(&million, one, 2) / alone);
    }
    free((void *)million.data);
}

static void measure_default_fit(const sv_matrix *million, const char *method) {
    sv_map *quick, *thorough;
    double quick_error, thorough_error;
    const double seconds = fit(million, method, "", &quick),
                 thorough_seconds = fit(million, method, "sample=0", &thorough);
    check(sv_map_errors(quick, million, &quick_error, NULL));
    check(sv_map_errors(thorough, million, &thorough_error, NULL));
    printf("%-28s %.2f s = %.1f full passes; quantization error %+.2f%% against %lld full passes\n", method,
           seconds, seconds / thorough_seconds * (double)sv_map_epochs(thorough),
           100 * (quick_error / thorough_error - 1), (long long)sv_map_epochs(thorough));
    sv_map_destroy(quick);
    sv_map_destroy(thorough);
}

static void measure_large(void) {
    const sv_matrix million = clouds(1000000, 32);
    const double before = peak_mib();
    printf("\nThe default fit on 1,000,000 x 32, on one thread\n");
    measure_default_fit(&million, "algorithm=som threads=1");
    measure_default_fit(&million, "algorithm=pposom threads=1");
    printf("Peak memory beyond the data, with the errors measured: %.1f MiB\n", peak_mib() - before);
    free((void *)million.data);
}

static double polar_seconds(int64_t rows, int64_t columns, const char *settings) {
    const sv_matrix data = clouds(rows, columns);
    const double seconds = best_fit(&data, "threads=1", settings, 2);
    free((void *)data.data);
    return seconds;
}

static void measure_layouts(void) {
    const int64_t shapes[][2] = {{10000, 128}, {1000000, 32}};
    printf("\nThe default polar fit on one thread, against even sectors\n");
    for (int shape = 0; shape < 2; shape++) {
        const double fitted = polar_seconds(shapes[shape][0], shapes[shape][1], ""),
                     even = polar_seconds(shapes[shape][0], shapes[shape][1], "layout=even scale=minmax");
        printf("%7lld x %-4lld %.2f s against %.2f s: %.1f times as fast\n", (long long)shapes[shape][0],
               (long long)shapes[shape][1], fitted, even, even / fitted);
    }
    printf("10,000 x 1,000 takes %.1f times as long as 10,000 x 100\n",
           polar_seconds(10000, 1000, "") / polar_seconds(10000, 100, ""));
}

static void measure_corners(const char *kernel, double scatter) {
    const sv_matrix data = scattered_clouds(100000, 32, scatter);
    char settings[128];
    snprintf(settings, sizeof settings, "algorithm=som grid=20x20 sample=0 threads=1 kernel=%s", kernel);
    const double plain = best_fit(&data, settings, "", REPEATS),
                 manhattan = best_fit(&data, settings, "distance=manhattan", REPEATS),
                 cosine = best_fit(&data, settings, "distance=cosine", REPEATS);
    sv_random random = sv_random_stream(0, "gaps", 0);
    for (int64_t cell = 0; cell < data.rows * data.columns; cell++)
        if (sv_random_uniform(&random) < 0.1)
            ((float *)data.data)[cell] = NAN;
    printf("%-5s %-10s %.2f s; 10%% missing %.2fx, Manhattan %.2fx, cosine %.2fx\n", kernel,
           scatter > 0 ? "groups" : "no groups", plain, best_fit(&data, settings, "", REPEATS) / plain,
           manhattan / plain, cosine / plain);
    free((void *)data.data);
}

static void measure_all_corners(void) {
    printf("\nA 20x20 SOM of 100,000 x 32 on one thread, and the same job with a twist\n");
    for (int avx2 = 0; avx2 <= (strstr(sv_build_info(), " avx512") != NULL); avx2++) {
        measure_corners(avx2 ? "avx2" : "auto", 8);
        measure_corners(avx2 ? "avx2" : "auto", 0);
    }
    sv_table *iris;
    check(sv_table_read("examples/data/iris.csv", NULL, &iris));
    const double small = best_fit(sv_table_matrix(iris), "algorithm=som threads=1", "grid=100x100", REPEATS),
                 large = best_fit(sv_table_matrix(iris), "algorithm=som threads=1", "grid=300x300", REPEATS);
    printf("Iris on 300x300 takes %.2f s, %.1f times as long as on 100x100\n", large, large / small);
    sv_table_destroy(iris);
}

static void measure_million_units(void) {
    enum { COLUMNS = 32 };
    const sv_matrix data = clouds(20000, COLUMNS);
    const double before = peak_mib(), needed = 1e6 * (2 * COLUMNS + 1) * sizeof(double) / (1 << 20);
    const double seconds = best_fit(&data, "algorithm=som grid=1000x1000 threads=1", "", 1);
    printf(
        "\nA 1000x1000 SOM of 20,000 x 32 on one thread: %.1f s, and %.0f MiB for weights and sums of %.0f\n",
        seconds, peak_mib() - before, needed);
    free((void *)data.data);
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*measure)(void);
    } parts[] = {{"units", measure_million_units}, {"large", measure_large},     {"kernels", measure_kernels},
                 {"corners", measure_all_corners}, {"threads", measure_scaling}, {"polar", measure_layouts}};
    for (size_t part = 0; part < sizeof parts / sizeof *parts; part++)
        if (argc == 2 && !strcmp(argv[1], parts[part].name)) {
            printf("%s\n", sv_build_info());
            parts[part].measure();
            return EXIT_SUCCESS;
        }
    fprintf(stderr, "name one part: units, large, kernels, corners, threads or polar\n");
    return EXIT_FAILURE;
}
