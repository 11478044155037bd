# What a model says of each row.

as_factor <- function(codes, levels, ordered = FALSE) {
  structure(as.integer(codes), levels = levels, class = c(if (ordered) "ordered", "factor"))
}

# A column's cells in the type that R has for its kind.
decoded <- function(cells, kind, levels) {
  cells[is.nan(cells)] <- NA
  if (identical(levels, c("false", "true")) && kind == "flag") return(cells == 1)
  if (length(levels)) return(as_factor(cells + 1, levels, kind == "ordinal"))
  if (kind != "date") return(cells)
  if (all(cells == floor(cells), na.rm = TRUE)) .Date(cells) else .POSIXct(round(cells * 86400e3) / 1e3, "UTC")
}

decoded_columns <- function(cells, columns) {
  stats::setNames(Map(decoded, cells, columns$kind, columns$levels), columns$name)
}

segment_names <- function(segments, names) factor(names[segments], unique(names))

score_rows <- function(hsom, rows) {
  scores <- .Call(C_score_rows, hsom, rows)
  parts <- .Call(C_hsom_parts, hsom)
  if (!length(parts$membership)) scores[c("probability", "subgroup")] <- NULL # k-means and Ward have neither
  append(scores, list(segment_name = segment_names(scores$segment, parts$segments)), length(scores) - 1)
}

map_places <- function(map, rows) {
  places <- .Call(C_place_rows, map, rows)
  for (name in intersect(names(places), c("sector", "top_attribute"))) {
    places[[name]] <- as_factor(places[[name]], .Call(C_feature_names, map))
  }
  places
}

# A factor gets the levels that it was given with, so that predictions compare with the truth.
predict_target <- function(open, rows) {
  result <- .Call(C_predict_rows, open$map, rows)
  levels <- open$columns$levels[[open$target]]
  value <- decoded(result$value, open$columns$kind[open$target], levels)
  classes <- if (is.factor(value)) levels else if (is.logical(value)) c(FALSE, TRUE) else 0:1
  places <- match(levels, trimws(open$classes))
  if (length(levels) && !anyNA(places)) {
    classes <- open$classes[places]
    value <- as_factor(places[result$value + 1], open$classes, is.ordered(value))
  }
  if (is.null(result$probabilities)) return(list(value = value))
  probabilities <- `colnames<-`(t(result$probabilities), classes)
  list(value = value, probabilities = probabilities[, order(places[seq_along(classes)]), drop = FALSE])
}

given_columns <- function(rows) {
  labels <- rows$labels %||% rows$table_labels
  samples <- if (!is.null(rows$samples)) as_factor(rep(seq_along(rows$samples), rows$drawn_sizes), rows$samples)
  classes <- if (!is.null(labels)) as_factor(labels$codes, labels$names)
  without_nulls(list(sample = samples, id = rows$ids, label = classes))
}

# The columns of the program's --out.
place_rows <- function(open, rows) {
  placed <- c(given_columns(rows), if (!is.null(open$map)) map_places(open$map, rows))
  if (!is.null(open$target)) placed$predicted <- predict_target(open, rows)$value
  if (is.null(open$hsom)) {
    placed$distance <- .Call(C_map_distances, open$map, rows)
  } else {
    placed$metacluster <- .Call(C_metaclusters, open)[placed[["unit"]]]
    placed <- c(placed, score_rows(open$hsom, rows))
  }
  if (!is.null(placed[["distance"]])) placed$outlier <- placed$distance > 1
  list2DF(lapply(placed, function(values) if (is.double(values)) replace(values, is.nan(values), NA) else values))
}

row_names_of <- function(x) {
  if (is.data.frame(x)) return(if (.row_names_info(x) > 0) attr(x, "row.names"))
  if (is.list(x)) Find(Negate(is.null), lapply(x, row_names_of)) else rownames(x)
}

# Results have the row names of the caller's rows, which were their ids too unless they have their own.
named_like <- function(result, x, has_own_ids) {
  names <- row_names_of(x)
  if (is.null(names) || length(names) != NROW(result)) return(result)
  if (is.null(dim(result))) return(stats::setNames(result, names))
  if (is.data.frame(result) && (anyNA(names) || anyDuplicated(names))) return(result)
  if (is.data.frame(result) && is.character(names) && !has_own_ids) result$id <- NULL
  `rownames<-`(result, names)
}

filled_rows <- function(open, rows) {
  cells <- .Call(C_fill_rows, map_of(open), rows)
  list2DF(decoded_columns(lapply(seq_len(nrow(cells)), function(column) cells[column, ]), open$columns))
}

response <- function(open, rows) {
  if (!is.null(open$target)) return(predict_target(open, rows)$value)
  classes <- .Call(C_classify_rows, map_of(open), rows)
  if (is.null(classes)) refuse("state", "the map has nothing to predict; train it with `target`")
  as_factor(classes$codes, classes$names)
}

class_probabilities <- function(open, rows) {
  probabilities <- if (!is.null(open$target)) predict_target(open, rows)$probabilities
  probabilities %||% refuse("state", "probabilities need a map whose `target` holds classes")
}

explain_rows <- function(open, rows) `colnames<-`(t(.Call(C_explain_rows, open, rows)), open$columns$name)

stacked <- function(parts) {
  if (is.data.frame(parts[[1]])) return(list2DF(do.call(Map, c(list(c), parts))))
  do.call(if (is.matrix(parts[[1]])) rbind else c, parts)
}

# Where the table of several files is a draw, each file is read again in turn.
for_every_row <- function(rows, answer) {
  if (identical(rows[["sizes"]], rows[["drawn_sizes"]])) return(answer(rows))
  stacked(lapply(seq_along(rows$samples), function(file) scoped({
    piece <- table_rows(.Call(C_read_piece, rows$files, file), rows$reading)
    answer(c(piece, list(samples = rows$samples[file], drawn_sizes = piece$count)))
  })))
}

predict.somviz <- function(object, newdata = NULL, type = c("rows", "response", "prob", "filled", "explain"), ...,
                           progress = FALSE) {
  answer <- switch(match.arg(type),
    rows = place_rows, response = response, prob = class_probabilities, filled = filled_rows, explain = explain_rows
  )
  given <- checked_options(list(...), "table")
  is_placing <- identical(answer, place_rows)
  is_known <- is_placing && is.null(newdata) && !length(given) && !is_paths(object[["data"]])
  if (is_known && !is.null(object[["rows"]])) return(object$rows)
  watched(progress, function(listener) {
    open <- open_model(object, given, listener)
    rows <- rows_to_show(object, open, newdata, given, listener)
    if (is.null(rows)) refuse("state", "the model has not kept its rows, so `newdata` is needed")
    result <- for_every_row(rows, function(part) answer(open, part))
    named_like(result, newdata %||% object[["data"]], has_own_ids = !is_placing || !is.null(given[["id"]]))
  })
}
