# The library draws SVG. The package rsvg renders that for R's devices, and as PNG or PDF.

need_rsvg <- function() {
  if (!requireNamespace("rsvg", quietly = TRUE)) {
    refuse("state", "drawing on a device, or as .png or .pdf, needs the package rsvg (in Debian, r-cran-rsvg); ",
           "a file of .svg or .html needs nothing")
  }
}

# The paper is widened, or a pixel that it half covers would draw a grey edge.
wide_paper <- charToRaw("svg > rect { stroke: #fff; stroke-width: 20 }")

svg_size <- function(svg) {
  head <- rawToChar(utils::head(svg, 120))
  as.numeric(regmatches(head, regexec('width="([0-9.]+)" height="([0-9.]+)"', head))[[1]][-1])
}

# Fills the current figure, so that par(mfrow) lays pictures out. A device with no pixels of its own reports 72 to
# the inch, and gets a resolution for print.
draw_on_device <- function(svg) {
  margins <- graphics::par(mar = c(0, 0, 0, 0))
  on.exit(graphics::par(margins))
  size <- svg_size(svg)
  graphics::plot.new()
  graphics::plot.window(c(0, size[1]), c(0, size[2]), xaxs = "i", yaxs = "i", asp = 1)
  is_vector <- grepl("pdf|postscript|svg|_ps", names(grDevices::dev.cur()), ignore.case = TRUE)
  dots_an_inch <- if (is_vector) 300 else 2 * grDevices::dev.size("px")[1] / grDevices::dev.size("in")[1]
  pixels <- pmax(1, round(size * min(graphics::par("pin") / size) * dots_an_inch))
  graphics::rasterImage(rsvg::rsvg_nativeraster(svg, pixels[1], pixels[2], wide_paper), 0, 0, size[1], size[2])
}

picture_bytes <- function(svg, format) {
  switch(format, png = rsvg::rsvg_png(svg, width = 2 * svg_size(svg)[1]), pdf = rsvg::rsvg_pdf(svg), svg)
}

picture_format <- function(file) {
  format <- if (is.null(file)) "device" else extension_of(as_path(file))
  if (!is.null(file) && !format %in% c("svg", "html", "png", "pdf")) {
    refuse("argument", quoted(file), " must end in .svg, .html, .png or .pdf")
  }
  if (!format %in% c("svg", "html")) need_rsvg()
  format
}

colour_words <- c("auto", "label", "cluster", "segment", "metacluster", "predicted", "none")

# A column that the model leaves out may still colour its pictures, and so may a vector.
with_colour <- function(given, model, data) {
  colour <- given[["colour"]]
  if (is.numeric(colour) && holds_values(colour)) {
    given$colour <- "value"
  } else if (holds_values(colour)) {
    given[c("label", "colour")] <- list(colour, "label")
  } else if (is_text(colour) && !colour %in% c(colour_words, model$columns$name)) {
    given$keep <- c(given[["keep"]] %||% if (is.null(data)) model$reading[["keep"]], colour)
  }
  given
}

with_shade <- function(rows, colour) {
  if (!is.numeric(colour) || !holds_values(colour)) return(rows)
  if (is.null(rows)) refuse("state", "`colour` describes rows, so `data` is needed")
  check_row_values(colour, "colour", rows$count)
  rows$shade <- list(title = "value", values = as.double(colour))
  rows
}

kohonen_views <- c(codes = "units", changes = "training", counts = "hits", dist.neighbours = "umatrix",
                   mapping = "map", property = "planes")

view_of_type <- function(type) {
  if (!is_text(type) || !type %in% names(kohonen_views)) {
    refuse("argument", "`type` must be one of ", quoted(names(kohonen_views)), "; `view` takes any view")
  }
  kohonen_views[[type]]
}

other_maps <- function(others) {
  lapply(if (inherits(others, "somviz")) list(others) else others, function(other) map_of(open_model(other)))
}

plot.somviz <- function(x, view = NULL, data = NULL, ..., file = NULL, main = NULL, clusters = NULL, newdata = NULL,
                        others = list(), type = NULL, progress = FALSE) {
  if (!is.null(type)) view <- view_of_type(type)
  asked <- checked_options(c(list(...), without_nulls(list(view = view, title = main))), c("plot", "table"))
  given <- with_colour(asked, x, data)
  format <- picture_format(file)
  document <- watched(progress, function(listener) {
    open <- open_model(x, given, listener)
    rows <- with_shade(with_clusters(rows_to_show(x, open, data, given, listener), clusters), asked[["colour"]])
    scene <- list(maps = c(open$map, other_maps(others)), hsom = open$hsom, rows = rows,
                  new_rows = if (!is.null(newdata)) new_rows(x, open, newdata, list(), listener))
    if (!is.null(rows[["files"]]) && (format == "html" || identical(view, "samples"))) {
      scene <- c(scene, list(counts = .Call(C_count_groups, open, rows$files), samples = rows$samples))
    }
    .Call(C_draw_scene, scene, make_options(options_of(given, "plot"), NULL, listener), format == "html")
  })
  if (is.null(file)) draw_on_device(document) else .Call(C_write_file, as_path(file), picture_bytes(document, format))
  invisible(`Encoding<-`(rawToChar(document), "UTF-8"))
}
