# The rows that a model's methods work on: new ones, or those that it has kept.

# What the model's own reading says about any rows. What it says of a column holds if a frame has that one.
inherited_reading <- function(model, newdata) {
  own <- utils::modifyList(model$reading, as.list(c(id = model[["id_name"]])))
  is_present <- function(name) is.character(name) && is.data.frame(newdata) && all(name %in% names(newdata))
  c(if (!is_sparse(newdata)) options_named(own, c("na", "missing_codes")),
    Filter(is_present, options_named(own, c("id", "label", "ignore"))))
}

new_rows <- function(model, open, newdata, given, listener) {
  reading <- utils::modifyList(inherited_reading(model, newdata), options_of(given, "table"))
  rows <- read_rows(newdata, reading, listener, open)
  give_notes(open, rows, TRUE)
  rows
}

# The rows that made a model, read as they were then.
kept_rows <- function(model, given, listener) {
  reading <- utils::modifyList(model$reading, options_of(given, "table"))
  rows <- read_rows(model$data, reading, listener)
  if (rows$count != nrow(model$rows)) refuse("state", "the model's rows have changed since it was made")
  if (model$method %in% classic_methods) rows$clusters <- as_groups(model$rows$cluster)
  rows
}

# A missing cell is no news, nor are the columns that a model passes over, and a score is for summary() to give.
give_notes <- function(open, rows, are_new) {
  unsaid <- c("missing", "prediction", if (are_new) c("skipped", "describing"))
  for (note in .Call(C_review_rows, open, rows, are_new)) {
    if (!note$code %in% unsaid) give_note(note$text, note$code, note$level)
  }
}

# The rows that a method works on: `data`, or else the model's own, or else none.
rows_to_show <- function(model, open, data, given, listener) {
  if (!is.null(given[["use_layers"]])) data <- data %||% model[["data"]] # only a model's schema can hide layers
  if (!is.null(data)) return(new_rows(model, open, data, given, listener))
  if (!is.null(model[["data"]])) kept_rows(model, given, listener)
}

with_clusters <- function(rows, clusters) {
  if (is.null(clusters)) return(rows)
  if (is.null(rows)) refuse("state", "`clusters` describe rows, so `data` is needed")
  check_row_values(clusters, "clusters", rows$count)
  rows$clusters <- as_groups(clusters)
  rows
}
