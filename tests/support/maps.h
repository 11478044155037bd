/* Maps for tests. Like arrays, they last until the test ends. */
#ifndef TESTS_SUPPORT_MAPS_H
#define TESTS_SUPPORT_MAPS_H

#include "support/testing.h"

/* `settings` are as for options_from. */
sv_map *new_map(const char *settings);
sv_map *map_trained_on(const sv_matrix *data, const char *settings);
sv_map *map_of_weights(const sv_matrix *weights, const char *settings);

/* A map that has been set up, and still has its first weights. */
sv_map *map_started_on(const sv_matrix *data, const char *settings);

double *scaled_weights_of(const sv_map *map);
double *scaled_rows_of(const sv_map *map, const sv_matrix *data);
void assert_same_weights(const sv_map *a, const sv_map *b, double tolerance);

/* A copy in which about `share` of the cells are missing. */
labelled_rows with_gaps(labelled_rows table, double share);

sv_matrix rows_between(const sv_matrix *data, int64_t first, int64_t end);

/* Every method in each of its modes. */
enum { METHOD_COUNT = 9 };
extern const char *const every_method[METHOD_COUNT];

/* Every kernel of this architecture. AVX-512 is emulated where need be; NULL for AVX2 on a processor without.
 */
#ifdef __x86_64__
enum { KERNEL_COUNT = 5 };
#elif defined(__aarch64__)
enum { KERNEL_COUNT = 3 };
#else
enum { KERNEL_COUNT = 2 };
#endif
const char *kernel_setting(int index);

__attribute__((format(printf, 1, 2))) const char *text_of(const char *format, ...);

#endif
