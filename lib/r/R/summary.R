# The library's measures, verdicts and descriptions of groups.

# Lists of texts become character vectors.
simplified <- function(value) {
  if (!is.list(value)) return(value)
  is_scalar <- function(item) is.atomic(item) && length(item) == 1
  are_alike <- all(vapply(value, is_scalar, NA)) && length(unique(vapply(value, typeof, ""))) == 1
  if (are_alike && is.null(names(value))) unlist(value) else lapply(value, simplified)
}

summary.somviz <- function(object, data = NULL, ..., clusters = NULL, sample = 500, progress = FALSE) {
  given <- checked_options(list(...), "table")
  sample <- as_count(sample, "sample", least = 0)
  watched(progress, function(listener) {
    open <- if (is.raw(object[["bytes"]]) || !is.null(data)) open_model(object, given, listener)
    rows <- with_clusters(rows_to_show(object, open, data, given, listener), clusters)
    options <- make_options(c(object[["measuring"]], options_named(given, "threads")), NULL, listener)
    values <- .Call(C_measure_rows, open, rows, !is.null(data), sample, options)
    structure(simplified(values), heading = model_title(object), class = "summary.somviz")
  })
}

print_groups <- function(profiles, noun, most_traits = 4) {
  for (group in profiles) {
    cat("\n")
    print_line(noun, " ", group$name, ": ", counted(group$rows, "row"), sprintf(" (%.0f%%)", 100 * group$share),
               if (!is.null(group[["title"]])) paste0(", ", group$title))
    for (trait in c(group[["class_traits"]], utils::head(group[["traits"]], most_traits))) {
      print_line(trait$words, indent = 2)
    }
  }
}

print.summary.somviz <- function(x, ...) {
  print_line(attr(x, "heading"))
  print_line(if (isTRUE(x[["rows"]] > 0)) paste0(counted(x$rows, "row"), ", "), counted(length(x$columns), "attribute"),
             ": ", listed(x$columns), indent = 2)
  if (!is.null(x[["missing_words"]])) print_line("missing: ", x$missing_words, indent = 2)
  for (measure in x[["measures"]]) {
    if (is.null(measure[["verdict"]])) next
    print_line(measure$title, ": ", paste(c(measure$shown, measure$grade), collapse = ", "), ". ", measure$verdict,
               indent = 2)
  }
  for (row in x[["furthest"]]) print_line("outlier ", row$name, ": ", row$words, indent = 2)
  if (is.null(x[["cluster_profiles"]])) {
    print_groups(utils::head(x[["class_profiles"]], 12), "Class")
  } else if (is.null(x[["segment_profiles"]]) || x$segments == x$clusters) {
    print_groups(x$cluster_profiles, "Cluster")
  } else {
    if (x$clusters > 1) print_groups(x$cluster_profiles, "Cluster")
    print_groups(x$segment_profiles, "Segment")
  }
  invisible(x)
}
