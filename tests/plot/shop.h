/* A small table with a column of each kind, for the tests of pictures and of the report. */
#ifndef TESTS_PLOT_SHOP_H
#define TESTS_PLOT_SHOP_H

#include "plot/drawing.h"

/* `region` and `joined` only describe; `count` weighs the rows if `settings` says so. */
static inline sv_table *shop_table(const char *settings) {
    static const char text[] = "name,spend,visits,plan,member,size,region,joined,count,group\n"
                               "ann,10,1,monthly,no,S,north,2020-01-01,3,a\n"
                               "bob,12,3,monthly,no,S,north,2020-01-03,1,a\n"
                               "cat,14,2,monthly,yes,M,north,2020-01-05,1,a\n"
                               "dan,16,2,yearly,no,M,south,2020-01-07,3,a\n"
                               "eve,30,7,yearly,yes,L,south,2021-06-01,2,b\n"
                               "fay,32,5,yearly,yes,L,south,2021-06-03,2,b\n"
                               "gus,34,9,free,yes,M,,2021-06-05,1,b\n"
                               "hal,36,7,yearly,yes,L,south,2021-06-07,1,b\n";
    sv_options *options = options_from(settings);
    OK(sv_options_set(options, "id", "name"));
    OK(sv_options_set(options, "label", "group"));
    OK(sv_options_set(options, "columns", "spend,visits,plan,member,size"));
    OK(sv_options_set(options, "keep", "region,joined"));
    OK(sv_options_set(options, "kind", "size=ordinal:S,M,L"));
    sv_table *table;
    OK(sv_table_parse(text, sizeof text - 1, options, &table));
    return table;
}

typedef struct shop {
    sv_table *table;
    sv_map *map;
    sv_plot *plot;
} shop;

static inline void close_shop(shop *open) {
    sv_plot_destroy(open->plot);
    sv_map_destroy(open->map);
    sv_table_destroy(open->table);
}

/* With `of_map` NULL there is no map. */
static inline shop open_shop(const char *of_table, const char *of_map) {
    shop open = {.table = shop_table(of_table)};
    if (of_map) {
        sv_options *options = options_from(of_map);
        OK(sv_options_set_schema(options, sv_table_schema(open.table)));
        OK(sv_map_create(options, &open.map));
        OK(sv_train_batch(open.map, sv_table_attributes(open.table), NULL));
    }
    open.plot = plot_of(open.map, NULL, NULL);
    OK(sv_plot_set_table(open.plot, open.table));
    return open;
}

#define SHOP(of_table, of_map) __attribute__((cleanup(close_shop))) shop mixed = open_shop(of_table, of_map)

#endif
