#include "render.h"

#include <cairo-pdf.h>
#include <librsvg/rsvg.h>
#include <math.h>
#include <string.h>

static const double PNG_ZOOM = 2; /* sharp in print and on dense screens */
static const double PNG_LONGEST_ZOOMED_SIDE = 8000;
static const double POINTS_PER_PIXEL = 72.0 / 96.0;
static const size_t LARGEST_FONT_BYTES = 32 << 20;

/* The caller finds a failed write on its own stream. */
static cairo_status_t write_bytes(void *file, const unsigned char *bytes, unsigned int size) {
    fwrite(bytes, 1, size, file);
    return CAIRO_STATUS_SUCCESS;
}

static cairo_surface_t *pdf_surface(FILE *file, RsvgRectangle page) {
    cairo_surface_t *surface =
        cairo_pdf_surface_create_for_stream(write_bytes, file, page.width, page.height);
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATE_DATE,
                                   ""); /* the same bytes each time */
    return surface;
}

/* Pango leaves out, in silence, a font that it has no room to map. With this much to spare, it had room. */
static cairo_status_t check_spare_memory(void) {
    void *spare = g_try_malloc(LARGEST_FONT_BYTES);
    if (!spare)
        return CAIRO_STATUS_NO_MEMORY;
    g_free(spare);
    return CAIRO_STATUS_SUCCESS;
}

static cairo_status_t draw(RsvgHandle *picture, bool is_png, FILE *file, GError **error) {
    double width = 0, height = 0;
    rsvg_handle_get_intrinsic_size_in_pixels(picture, &width, &height);
    const double zoom = !is_png                                                     ? POINTS_PER_PIXEL
                        : PNG_ZOOM * fmax(width, height) <= PNG_LONGEST_ZOOMED_SIDE ? PNG_ZOOM
                                                                                    : 1;
    const RsvgRectangle page = {0, 0, zoom * width, zoom * height};
    cairo_surface_t *surface =
        is_png ? cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)page.width, (int)page.height)
               : pdf_surface(file, page);
    cairo_t *canvas = cairo_create(surface);
    cairo_status_t status = cairo_status(canvas);
    const bool is_drawn =
        status == CAIRO_STATUS_SUCCESS && rsvg_handle_render_document(picture, canvas, &page, error);
    cairo_destroy(canvas);
    if (is_drawn)
        status = check_spare_memory();
    if (is_drawn && is_png && status == CAIRO_STATUS_SUCCESS)
        status = cairo_surface_write_to_png_stream(surface, write_bytes, file);
    cairo_surface_finish(surface);
    if (status == CAIRO_STATUS_SUCCESS)
        status = cairo_surface_status(surface);
    cairo_surface_destroy(surface);
    return status;
}

bool somviz_render(const char *svg, size_t size, const char *format, FILE *file, char *cause) {
    g_autoptr(GError) error = NULL;
    RsvgHandle *picture = rsvg_handle_new_from_data((const guint8 *)svg, size, &error);
    const cairo_status_t status =
        picture ? draw(picture, !strcmp(format, "png"), file, &error) : CAIRO_STATUS_SUCCESS;
    g_clear_object(&picture);
    snprintf(cause, RENDER_CAUSE_BYTES, "%s", error ? error->message : cairo_status_to_string(status));
    return !error && status == CAIRO_STATUS_SUCCESS;
}
