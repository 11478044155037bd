/* Reads one table, and prints its count of cells, their sum and the seconds taken.
 * read_csv.py and read_xlsx.py run it. */
#include "base/matrix.h"
#include "bench.h"

#include <inttypes.h>

int main(int count, char **arguments) {
    if (count != 3) {
        fputs("usage: bench_read_table FILE THREADS\n", stderr);
        return 2;
    }
    sv_options *options = options_from("threads=%s", arguments[2]);
    sv_table *table;
    const double start = now();
    check(sv_table_read(arguments[1], options, &table));
    const double seconds = now() - start;

    const sv_matrix *data = sv_table_matrix(table);
    double sum = 0;
    for (int64_t row = 0; row < data->rows; row++)
        for (int64_t column = 0; column < data->columns; column++)
            sum += sv_matrix_at(data, row, column);
    printf("%" PRId64 " %.17g %.6f\n", data->rows * data->columns, sum, seconds);
    sv_table_destroy(table);
    sv_options_destroy(options);
    return 0;
}
