# The object of class "somviz". It holds a model file's bytes and no pointer, so it can be saved, copied and sent to
# other processes. Each call opens the bytes anew.

run_options <- c("threads", "kernel")

check_model <- function(model) {
  if (!inherits(model, "somviz")) refuse("argument", "a model must come from sv_map(), sv_cluster() or sv_load()")
}

model_bytes <- function(model) {
  check_model(model)
  if (!is.raw(model[["bytes"]])) {
    refuse("state", "k-means on sparse rows or by the cosine distance gives no model to save, draw or reuse")
  }
  model$bytes
}

# The handles `map`, `hsom` and `schema`; the `columns`; the place of any `target`; and the names of the others, which
# are its `inputs`.
open_model <- function(model, given = list(), listener = NULL) {
  options <- make_options(options_named(given, run_options), NULL, listener)
  open <- .Call(C_model_from_bytes, model_bytes(model), options)
  open$columns <- .Call(C_schema_columns, open$schema)
  target <- .Call(C_map_target, open$map)
  open$target <- if (!is.na(target)) target
  open$inputs <- setdiff(open$columns$name, open$columns$name[open$target])
  open$classes <- model[["classes"]]
  open
}

map_of <- function(open) open$map %||% refuse("state", "this needs a map, and the model has only clusters")

map_fields <- function(map) {
  parts <- .Call(C_map_parts, map)
  options <- stats::setNames(parts$options, sv_options()$name)
  list(method = options[["algorithm"]], options = options[!is.na(options) & nzchar(options)],
       weights = `colnames<-`(t(parts$weights), parts$features),
       units = list2DF(without_nulls(parts[c("x", "y", "umatrix")])), costs = parts$costs)
}

cluster_fields <- function(hsom) {
  parts <- .Call(C_hsom_parts, hsom)
  membership <- stats::setNames(parts$membership, seq_along(parts$membership))
  list(clusters = parts$clusters, segments = parts$segments, leaves = parts$leaves,
       membership = membership[membership > 0])
}

# A category's mean is no level of it.
cluster_centres <- function(rows, labels, count) {
  columns <- .Call(C_schema_columns, rows$schema)
  means <- t(.Call(C_group_means, rows, labels, count))
  dimnames(means) <- list(seq_len(count), columns$name)
  means[, columns$kind != "category", drop = FALSE]
}

# Ward's own labels stand, though a few rows are nearer to another cluster's mean.
with_own_labels <- function(placed, labels, hsom) {
  parts <- .Call(C_hsom_parts, hsom)
  placed$cluster <- labels
  placed$segment <- parts$segment_of_leaf[labels]
  placed$segment_name <- segment_names(placed$segment, parts$segments)
  placed
}

with_metaclusters <- function(model, open) {
  groups <- .Call(C_metaclusters, open)
  if (is.null(groups)) return(model)
  model$units$metacluster <- groups
  if (!is.null(model[["rows"]])) model$rows$metacluster <- groups[model$rows$unit]
  model
}

with_row_fields <- function(model, open, rows, labels) {
  model$rows <- if (is.null(open)) list2DF(c(given_columns(rows), list(cluster = labels))) else place_rows(open, rows)
  if (!is.null(labels) && !is.null(open)) model$rows <- with_own_labels(model$rows, labels, open$hsom)
  if (!is.null(model$rows[["unit"]])) model$units$rows <- tabulate(model$rows$unit, nrow(model$units))
  if (!is.null(model[["clusters"]])) model$centres <- cluster_centres(rows, model$rows$cluster, model$clusters)
  model
}

# `found` is as fit_model() describes it.
new_model <- function(found, rows = NULL, given = list(), listener = NULL) {
  model <- structure(list(method = found$method %||% "hsom"), class = "somviz")
  open <- NULL
  if (is.null(found$map) && is.null(found$hsom)) {
    model$clusters <- max(found$labels, na.rm = TRUE)
  } else {
    model$bytes <- .Call(C_model_to_bytes, found)
    model$classes <- rows$target_levels
    open <- open_model(model, given, listener)
    model$target <- if (!is.null(open$target)) open$columns$name[open$target]
    fields <- c(if (!is.null(open$map)) map_fields(open$map), if (!is.null(open$hsom)) cluster_fields(open$hsom))
    model[names(fields)] <- fields
    model <- with_metaclusters(model, open)
  }
  model$columns <- list2DF(.Call(C_schema_columns, open$schema %||% rows$schema)[c("name", "kind", "layer")])
  model$reading <- list()
  model$measuring <- found$measuring
  if (is.null(rows)) model else with_row_fields(model, open, rows, found$labels)
}

sv_save <- function(model, path) {
  .Call(C_write_file, as_path(path), model_bytes(model))
  invisible(model)
}

sv_load <- function(path) {
  path <- as_path(path)
  is_codebook <- extension_of(path) %in% c("cod", "wts")
  scoped(new_model(if (is_codebook) .Call(C_import_codebook, path) else .Call(C_load_model, path)))
}

sv_segments <- function(model, count = length(model$segments), names = character()) {
  scoped({
    open <- open_model(model)
    if (is.null(open$hsom)) refuse("state", "the model has no clusters; make it with cluster = TRUE")
    count <- as_count(count, "count")
    if (length(names) > count) refuse("argument", "there are more names than the ", count, " segments")
    .Call(C_set_segments, open$hsom, count, as_utf8(names))
    model$bytes <- .Call(C_model_to_bytes, open)
    model$segments <- cluster_fields(open$hsom)$segments
    if (is.null(model[["data"]])) {
      model$rows[c("segment", "segment_name")] <- NULL
    } else if (model$method %in% classic_methods) {
      model$rows <- with_own_labels(model$rows, model$rows$cluster, open$hsom)
    } else {
      groups <- score_rows(open$hsom, kept_rows(model, list(), NULL))[c("segment", "segment_name")]
      model$rows[base::names(groups)] <- groups
    }
    with_metaclusters(model, open)
  })
}

sv_spanning_tree <- function(model) scoped(list2DF(.Call(C_spanning_tree, map_of(open_model(model)))))

sv_adjusted_rand <- function(first, second) {
  if (!is.atomic(first) || !is.atomic(second) || length(first) != length(second)) {
    refuse("argument", "`first` and `second` must be vectors of the same length")
  }
  .Call(C_adjusted_rand, as_groups(first)$codes, as_groups(second)$codes)
}
