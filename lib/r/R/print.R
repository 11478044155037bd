# A model in a few lines.

counted <- function(count, noun) paste0(format(count, big.mark = ","), " ", noun, if (count != 1) "s")

listed <- function(names, most = 8) {
  more <- if (length(names) > most) paste(" and", length(names) - most, "more")
  paste0(paste(utils::head(names, most), collapse = ", "), more)
}

# Names come from the user's data, and may hold a terminal's control characters.
print_line <- function(..., indent = 0) {
  writeLines(strwrap(encodeString(paste0(...)), getOption("width"), indent = indent, exdent = indent + 2))
}

model_title <- function(model) {
  if (is.null(model[["units"]])) return(paste0("Clusters (", model$method, ")"))
  if (is.null(model$units[["umatrix"]])) {
    return(paste0("Polar map (", model$method, ") with ", counted(nrow(model$units), "neuron")))
  }
  paste0("Grid map (", model$method, ", ", model$options[["lattice"]], ") of ", model$options[["grid"]], " units")
}

print.somviz <- function(x, ...) {
  print_line(model_title(x), if (!is.null(x[["rows"]])) paste(", from", counted(nrow(x$rows), "row")))
  inputs <- x$columns[!x$columns$name %in% x[["target"]], ]
  print_line(counted(nrow(inputs), "attribute"), ": ", listed(inputs$name), indent = 2)
  layers <- table(factor(inputs$layer, unique(inputs$layer)))
  if (length(layers)) print_line("layers: ", listed(paste0(names(layers), " (", layers, ")")), indent = 2)
  if (!is.null(x[["target"]])) print_line("target: ", x$target, indent = 2)
  if (!is.null(x[["clusters"]])) {
    sizes <- if (!is.null(x[["rows"]])) paste0(" of ", listed(tabulate(x$rows$cluster, x$clusters), 12), " rows")
    print_line(counted(x$clusters, "cluster"), sizes, indent = 2)
  }
  if (length(x[["segments"]])) print_line(counted(length(x$segments), "segment"), ":", indent = 2)
  for (at in seq_along(x[["segments"]])) print_line(at, ". ", x$segments[at], indent = 4)
  invisible(x)
}
