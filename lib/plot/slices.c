#include "plot/slices.h"

void sv_path_slice(sv_canvas *canvas, sv_xy centre, double radius, double from, double to) {
    sv_path_wedge(canvas, centre, 0, radius, M_PI / 2 - 2 * M_PI * to, M_PI / 2 - 2 * M_PI * from);
}

void sv_draw_pie(sv_canvas *canvas, const sv_key *key, const sv_bins *bins, int64_t bin, int64_t leader,
                 sv_xy centre, double radius, double hub) {
    int64_t counts[SV_CLASS_STYLES + 1] = {0}; /* rows with no entry first */
    for (int64_t row = bins->first[bin]; row >= 0; row = bins->next[row])
        counts[sv_key_entry_of(key, key->classes.of_row[row]) + 1]++;
    double from = 0;
    for (int entry = -1; entry < key->count; entry++) {
        const double share = (double)counts[entry + 1] / (double)bins->sizes[bin];
        const sv_colour colour = sv_class_marker(entry).colour;
        if (share == 1) {
            sv_draw_circle(canvas, centre, radius, colour, SV_NO_COLOUR);
        } else if (share > 0) {
            sv_begin_path(canvas, colour, SV_PAPER, 0.4);
            sv_path_slice(canvas, centre, radius, from, from + share);
            sv_end_path(canvas);
        }
        from += share;
    }
    if (hub == 0)
        return;
    sv_draw_circle(canvas, centre, hub, SV_PAPER, SV_NO_COLOUR);
    sv_draw_marker(canvas, sv_class_marker(sv_key_entry_of(key, leader)), centre, 0.62 * hub, SV_NO_COLOUR);
}
