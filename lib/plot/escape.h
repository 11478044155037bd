/* Users' text, kept as text. */
#ifndef SV_PLOT_ESCAPE_H
#define SV_PLOT_ESCAPE_H

#include "base/buffer.h"

/* Appends text for an XML or HTML element or quoted attribute. Tabs and line ends become spaces; what XML
 * cannot hold becomes its Unicode control picture, or U+FFFD. */
void sv_append_escaped(sv_buffer *buffer, const char *text);
void sv_append_escaped_part(sv_buffer *buffer, const char *text, const char *end);

#endif
