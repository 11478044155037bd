/* Trains on known.csv, and prints what the models say of new.csv. */
#include <somviz/somviz.h>

#include <stdio.h>
#include <stdlib.h>

enum { MOST_ROWS = 100, CLASSES = 3 };

static void must(int32_t status) {
    if (status != SV_OK) {
        fprintf(stderr, "%s\n", sv_last_error());
        exit(EXIT_FAILURE);
    }
}

typedef struct study {
    sv_table *known, *unseen;
    sv_options *options; /* they hold the schema */
    sv_map *map;
} study;

static study train(const char *ignored, const char *target) {
    study made;
    must(sv_options_create(&made.options));
    must(sv_options_set(made.options, "ignore", ignored));
    must(sv_options_set(made.options, "target", target));
    must(sv_table_read("known.csv", made.options, &made.known));
    must(sv_options_set(made.options, "ignore", NULL));
    must(sv_options_set(made.options, "target", NULL));
    must(sv_options_set_schema(made.options, sv_table_schema(made.known)));
    must(sv_table_read("new.csv", made.options, &made.unseen));
    must(sv_options_set(made.options, "algorithm", target ? "som" : NULL));
    must(sv_map_create(made.options, &made.map));
    must(sv_train_batch(made.map, sv_table_attributes(made.known), NULL));
    return made;
}

static void release(study *done) {
    sv_map_destroy(done->map);
    sv_options_destroy(done->options);
    sv_table_destroy(done->unseen);
    sv_table_destroy(done->known);
}

int main(void) {
    study polar = train("plan,value", NULL), classifier = train("value", "plan"),
          regressor = train("plan", "value");
    const sv_matrix *rows = sv_table_attributes(polar.unseen);
    if (rows->rows > MOST_ROWS || sv_map_target_classes(classifier.map) != CLASSES)
        return EXIT_FAILURE;
    double x[MOST_ROWS], y[MOST_ROWS], distances[MOST_ROWS], plans[MOST_ROWS], chances[MOST_ROWS][CLASSES],
        values[MOST_ROWS];
    int64_t clusters[MOST_ROWS], units[MOST_ROWS];
    sv_hsom *hsom;
    must(sv_hsom_create(polar.options, &hsom));
    must(sv_hsom_fit(hsom, sv_table_attributes(polar.known), NULL));
    must(sv_hsom_score(hsom, rows, clusters, NULL, NULL, NULL, distances));
    must(sv_project(polar.map, rows, x, y));
    must(sv_map_winners(classifier.map, sv_table_attributes(classifier.unseen), units, NULL));
    must(sv_map_predict(classifier.map, sv_table_attributes(classifier.unseen), plans, chances[0]));
    must(sv_map_predict(regressor.map, sv_table_attributes(regressor.unseen), values, NULL));

    const sv_schema *schema = sv_map_schema(classifier.map);
    const int64_t target = sv_map_target(classifier.map);
    printf("x,y,cluster,distance,unit,plan,%s,value\n", sv_schema_level(schema, target, 0));
    for (int64_t row = 0; row < rows->rows; row++)
        printf("%.17g,%.17g,%d,%.17g,%d,%s,%.17g,%.17g\n", x[row], y[row], (int)clusters[row] + 1,
               distances[row], (int)units[row], sv_schema_level(schema, target, (int64_t)plans[row]),
               chances[row][0], values[row]);
    sv_hsom_destroy(hsom);
    release(&regressor);
    release(&classifier);
    release(&polar);
    return EXIT_SUCCESS;
}
