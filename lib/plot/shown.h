/* The columns or features that a view draws, by the option `show`, with the notes that they call for. */
#ifndef SV_PLOT_SHOWN_H
#define SV_PLOT_SHOWN_H

#include "plot/columns.h"
#include "plot/page.h"

enum { SV_MOST_SHOWN = 320 };

/* Explains the arrow in the column's title, if it has one. */
void sv_note_inverted(sv_page *page, const sv_scene *scene, int64_t column);

/* Says that only the first are drawn, if so. */
void sv_note_cut(sv_page *page, const sv_choice *shown);

/* As many as a picture can hold. */
int32_t sv_shown_columns(sv_page *page, const sv_scene *scene, sv_choice *columns);

/* The same for the features of the scene's map, where a category stands for its levels. */
int32_t sv_shown_features(sv_page *page, const sv_scene *scene, int64_t most, sv_choice *features,
                          const char ***titles);

#endif
