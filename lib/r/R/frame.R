# R's frames, matrices and lists of layers as Arrow's columns. Only types are translated here. What a column is
# for is the library's to judge.

# `kind` is what to state where nothing is to be guessed. `offset` counts the cells before a matrix's column.
arrow_column <- function(format, values = NULL, present = NULL, kind = "number", ...) {
  list(format = format, values = values, present = if (!all(present)) present, kind = kind, ...)
}

empty_column <- arrow_column("n")

date_column <- function(seconds) {
  present <- is.finite(seconds)
  if (any(abs(seconds[present]) * 1e6 >= 2^63)) { # Arrow's microseconds would overflow
    refuse("data", "a date is over 290,000 years away; was it made from a number in other units?")
  }
  arrow_column("tsu:UTC", ifelse(present, seconds * 1e6, 0), present, "date")
}

text_column <- function(values) arrow_column("U", as_utf8(values), !is.na(values), "category")

as_column <- function(values) {
  if (is.factor(values)) {
    arrow_column("i", as.integer(values) - 1L, !is.na(values), if (is.ordered(values)) "ordinal" else "category",
                 levels = text_column(levels(values)), ordered = is.ordered(values))
  } else if (inherits(values, "Date")) {
    date_column(as.double(values) * 86400)
  } else if (inherits(values, "POSIXt")) {
    date_column(as.double(values))
  } else if (inherits(values, "difftime")) {
    arrow_column("g", as.double(values, units = "secs"))
  } else if (inherits(values, "integer64")) {
    arrow_column("l", values, !is.na(values))
  } else {
    switch(typeof(values),
      double = arrow_column("g", values),
      integer = arrow_column("i", values, !is.na(values)),
      logical = if (all(is.na(values))) empty_column else arrow_column("b", values, !is.na(values), "flag"),
      character = text_column(values),
      list = arrow_column("+l", kind = "text"),
      arrow_column("?", kind = "text")
    )
  }
}

# The columns of a frame, a matrix or a vector. One that has no name of its own is named "".
columns_of <- function(x) {
  if (is.data.frame(x)) {
    for (odd in which(vapply(x, NROW, 0) != nrow(x))) { # C reads every column to the frame's end
      refuse("argument", "the column ", quoted(names(x)[odd]), " has ", NROW(x[[odd]]), " rows, and its frame ", nrow(x))
    }
    return(do.call(c, unname(Map(frame_columns, x, as_utf8(names(x))))) %||% list())
  }
  if (length(dim(x)) > 2) refuse("argument", "an array of over two dimensions is not a table")
  if (!is.matrix(x)) return(stats::setNames(list(as_column(x)), ""))
  column_at <- function(at) {
    if (is.double(x)) arrow_column("g", x, offset = (at - 1) * nrow(x)) else as_column(x[, at])
  }
  stats::setNames(lapply(seq_len(ncol(x)), column_at), as_utf8(colnames(x) %||% character(ncol(x))))
}

# As data.frame() names the columns of a matrix that it is given.
qualified_names <- function(owner, names) paste(owner, ifelse(nzchar(names), names, seq_along(names)), sep = ".")

frame_columns <- function(values, name) {
  columns <- columns_of(values)
  if (!length(columns)) return(list())
  stats::setNames(columns, if (length(columns) == 1) name else qualified_names(name, names(columns)))
}

# Row numbers that R made up, or kept from a larger frame, name nothing.
own_row_names <- function(x) {
  names <- if (is.data.frame(x)) attr(x, "row.names") else rownames(x)
  if (is.character(names)) as_utf8(names)
}

# A frame is its `columns`, its `count` of rows and any `row_names`. In one that `is_literal`, as a numeric matrix
# is, each column is what its type says.
as_frame <- function(x, wanted = NULL) {
  if (is.list(x) && !is.data.frame(x)) return(layered_frame(x, wanted))
  is_literal <- !is.data.frame(x) && !is.character(x)
  list(columns = columns_of(x), count = NROW(x), row_names = own_row_names(x), is_literal = is_literal)
}

as_layer <- function(part, name) {
  if (inherits(part, "sparseMatrix")) refuse("argument", "the layer ", quoted(name), " is sparse; layers are dense")
  if (inherits(part, "Matrix")) return(as.matrix(part))
  if (!is.data.frame(part) && !is.atomic(part)) {
    refuse("argument", "the layer ", quoted(name), " must be a matrix, a data frame or a vector")
  }
  part
}

# A column keeps its own name, unless it has none or another layer has it too. `wanted` are a model's names.
layer_column_names <- function(own, layer, clashing, wanted) {
  if (identical(own, "")) return(layer)
  qualified <- qualified_names(layer, own)
  needs_layer <- if (is.null(wanted)) any(own %in% clashing) else qualified %in% wanted
  ifelse(!nzchar(own) | needs_layer, qualified, own)
}

layered_frame <- function(layers, wanted) {
  titles <- as_utf8(names(layers) %||% character(length(layers)))
  titles <- ifelse(nzchar(titles), titles, paste0("layer", seq_along(layers)))
  if (!length(layers) || anyDuplicated(titles)) refuse("argument", "a list needs layers, each with its own name")
  layers <- Map(as_layer, layers, titles)
  counts <- vapply(layers, NROW, 0L)
  for (odd in which(counts != counts[1])) {
    refuse("argument", "the layer ", quoted(titles[odd]), " has ", counts[odd], " rows, and ", quoted(titles[1]),
           " has ", counts[1])
  }
  parts <- unname(lapply(layers, columns_of))
  own <- lapply(parts, names)
  taken <- c(unlist(lapply(own, unique)), titles[vapply(own, identical, NA, "")])
  names <- Map(layer_column_names, own, titles, list(taken[duplicated(taken)]), list(wanted))
  list(columns = stats::setNames(do.call(c, parts), unlist(names)), count = counts[[1]],
       row_names = Find(Negate(is.null), lapply(layers, own_row_names)),
       is_literal = !any(vapply(layers, is.data.frame, NA)), layers = rep(titles, lengths(parts)))
}

# As the library names a table's columns: "x3" for one with no name, and "mass_7" for a repeat.
distinct_names <- function(names) {
  names <- ifelse(is.na(names), "", trimws(names))
  names <- ifelse(nzchar(names), names, paste0("x", seq_along(names)))
  ifelse(duplicated(names), paste(names, seq_along(names), sep = "_"), names)
}

has_no_names <- function(names) identical(distinct_names(names), paste0("x", seq_along(names)))

# The option `kind` that takes each column by its type.
literal_kinds <- function(frame) {
  kinds <- vapply(frame$columns, `[[`, "", "kind")
  names(kinds) <- distinct_names(names(kinds))
  as.list(c("*" = "number", kinds[kinds != "number"]))
}
