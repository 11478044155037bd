#include "plot/page.h"

#include "base/numbers.h"
#include "base/options.h"
#include "base/text.h"
#include "plot/escape.h"

#include <math.h>
#include <string.h>

enum {
    MARGIN = 18,
    KEY_GAP = 24,
    LEAST_WIDTH = 420,
    LONGEST_LINE = 1100,
    LEAST_SIZE = 100,
    MOST_SIZE = 16000
};

int32_t sv_page_open(sv_page *page, const sv_options *options) {
    SV_TRY(sv_option_size(options, "size", &page->width, &page->height));
    if (page->width &&
        (sv_min(page->width, page->height) < LEAST_SIZE || sv_max(page->width, page->height) > MOST_SIZE))
        return SV_FAIL(SV_ERROR_OPTION, SV_OPTION("size") " must be from %d to %d pixels each way, not %s",
                       LEAST_SIZE, MOST_SIZE, sv_option_text(options, "size"));
    return SV_OK;
}

void sv_page_release(sv_page *page) {
    sv_canvas_release(&page->body);
    sv_canvas_release(&page->legend);
    sv_canvas_release(&page->bars);
    sv_buffer_release(&page->caption);
    sv_buffer_release(&page->notes);
}

void sv_say(sv_buffer *paragraph, const char *format, ...) {
    char sentence[SV_MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    sv_vformat(sentence, sizeof sentence, format, arguments);
    va_end(arguments);
    if (!strstr(sv_buffer_data(paragraph), sentence))
        sv_buffer_printf(paragraph, "%s%s", paragraph->size ? " " : "", sentence);
}

int64_t sv_page_tiles_across(const sv_page *page, int64_t count, sv_xy tile) {
    const double wanted = page->width ? (double)page->width / (double)page->height : 1.5;
    int64_t best = 1;
    double least = INFINITY;
    for (int64_t across = 1; across <= count; across++) {
        const int64_t down = sv_divide_up(count, across);
        const double misshape = fabs(log((double)across * tile.x / ((double)down * tile.y) / wanted));
        const double cost = misshape + 5 * (double)(across * down - count) / (double)count;
        if (cost < least) {
            least = cost;
            best = across;
        }
    }
    return best;
}

sv_xy sv_page_stretch(const sv_page *page, sv_xy size) {
    if (!page->width)
        return size;
    const double shape = (double)page->width / (double)page->height, frame = 110; /* axes, margins, caption */
    return (sv_xy){fmax(size.x, (size.y + frame) * shape - frame),
                   fmax(size.y, (size.x + frame) / shape - frame)};
}

static void add_paragraph(sv_canvas *sheet, const char *text, sv_lettering style, double gap) {
    SV_SCOPED_CANVAS(paragraph);
    sv_draw_text(&paragraph, (sv_xy){0, 0}, text, style);
    sv_canvas_add_below(sheet, &paragraph, gap);
}

/* A dial leaves its corners empty, so the keys slide in as far as they can. */
static sv_xy corner_for_keys(const sv_page *page) {
    const sv_box body = page->body.bounds;
    const double width = sv_canvas_width(&page->legend), bottom = body.top + sv_canvas_height(&page->legend);
    double left = body.right;
    while (page->disc > 0 && left + width + KEY_GAP > body.right &&
           hypot(left, fmin(bottom, 0)) > page->disc &&
           sv_canvas_is_free(&page->body, (sv_box){left - 4, body.top, body.right, bottom + KEY_GAP}))
        left -= 4;
    return (sv_xy){left + KEY_GAP, body.top};
}

static void compose(sv_page *page, const sv_options *options, sv_canvas *sheet) {
    sv_canvas_add_below(&page->legend, &page->bars, 18);
    sv_canvas_place(&page->body, &page->legend, corner_for_keys(page));

    const double width = fmax(sv_canvas_width(&page->body), LEAST_WIDTH);
    const char *title = sv_option_text(options, "title");
    if (title)
        add_paragraph(sheet, title,
                      (sv_lettering){.size = SV_TITLE_TEXT, .bold = true, .room = width, .lines = 3}, 0);
    sv_canvas_add_below(sheet, &page->body, 14);

    sv_lettering small = {.size = SV_SMALL_TEXT, .room = fmin(width, LONGEST_LINE), .lines = 20};
    add_paragraph(sheet, sv_buffer_data(&page->notes), small, 14);
    small.colour = SV_MUTED;
    if (sv_option_is(options, "caption", "yes"))
        add_paragraph(sheet, sv_buffer_data(&page->caption), small, page->notes.size ? 3 : 14);
}

/* A size that is asked for scales the whole sheet, and pads it to shape: the layout never gets tighter. */
static void append_root(sv_buffer *svg, const sv_page *page, sv_box sheet) {
    const double natural_width = ceil(sheet.right - sheet.left),
                 natural_height = ceil(sheet.bottom - sheet.top);
    const double width = page->width ? (double)page->width : natural_width;
    const double height = page->width ? (double)page->height : natural_height;
    const double scale = fmax(natural_width / width, natural_height / height);
    const double left = sheet.left - (width * scale - natural_width) / 2;
    const double top = sheet.top - (height * scale - natural_height) / 2;
    sv_buffer_printf(svg,
                     "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" "
                     "viewBox=\"%g %g %g %g\" role=\"img\" font-family=\"Helvetica, Arial, sans-serif\" "
                     "font-size=\"%d\" fill=\"none\" stroke-linejoin=\"round\" xml:space=\"preserve\">\n",
                     width, height, left, top, width * scale, height * scale, SV_BODY_TEXT);
    sv_buffer_printf(svg, "<rect x=\"%g\" y=\"%g\" width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n", left,
                     top);
}

int32_t sv_page_write(sv_page *page, const sv_options *options, const char *name, sv_buffer *svg) {
    SV_TRY(page->caption.status);
    SV_TRY(page->notes.status);
    SV_SCOPED_CANVAS(sheet);
    compose(page, options, &sheet);
    SV_TRY(sheet.svg.status);

    append_root(svg, page, sv_box_grown(sheet.bounds, MARGIN));
    sv_buffer_puts(svg, "<title>");
    sv_append_escaped(svg, sv_option_given(options, "title") ? sv_option_text(options, "title") : name);
    sv_buffer_puts(svg, "</title>\n");
    sv_buffer_append(svg, sheet.svg.data, sheet.svg.size);
    sv_buffer_puts(svg, "</svg>\n");
    return svg->status;
}
