# Making models.

classic_methods <- c("kmeans", "ward")

# The options that list attributes, such as `log`. A position in them counts all of a table's columns.
attribute_lists <- function() {
  table <- sv_options(c("map", "hsom", "cluster"))
  table$name[table$range == "A,B" & !grepl("table", table$topics)]
}

# What the reader was told of layers and the target is in the rows' schema.
fit_options <- function(given, rows, listener) {
  given <- options_but(given, setdiff(names(rows$reading), c("threads", "seed")))
  for (name in if (!is.null(rows$table)) intersect(names(given), attribute_lists())) {
    chosen <- .Call(C_choose_attributes, rows$table, spell_option(given[[name]], name), name)
    given[[name]] <- .Call(C_schema_columns, rows$schema)$name[chosen]
  }
  make_options(given, rows$schema, listener)
}

# What the clusters beside a map get of the options that both take, as in the program.
shared_with_clusters <- function(given) {
  own <- options_but(options_of(given, "hsom"), sv_options("map")$name)
  scale <- spell_option(given[["scale"]] %||% "auto", "scale")
  scale <- switch(scale, minmax = , zscore = "zscore", log = , arcsinh = , robust = scale)
  shared <- c("seed", "threads", "kernel", "log", "arcsinh", "robust", "cofactor",
              "layer", "layer_weight", "column_weight")
  c(own, options_named(given, shared), list(scale = scale))
}

fit_map <- function(rows, given, listener) {
  if (is.null(given[["algorithm"]])) {
    choice <- .Call(C_suggest_algorithm, rows, fit_options(given, rows, listener))
    given$algorithm <- choice[1]
    if (!is.na(choice[2])) give_note(choice[2], "algorithm")
  }
  map <- .Call(C_train_map, rows, fit_options(given, rows, listener))
  .Call(C_learn_labels, map, rows, rows$labels %||% rows$table_labels)
  map
}

# The model keeps paths whole, since R's working folder may change.
kept_data <- function(x) if (is_paths(x)) normalizePath(x, mustWork = FALSE) else x

# `fit` takes the rows and the listener, and gives any `map` and `hsom`. k-means and Ward add their `method`, their
# `labels`, and the options for `measuring` those.
fit_model <- function(x, given, keep_data, progress, fit) {
  check_flag(keep_data, "keep_data")
  reading <- options_of(given, "table")
  if (is_paths(x) && length(x) > 1) reading$seed <- given$seed # for the draw
  watched(progress, function(listener) {
    rows <- read_rows(x, reading, listener)
    found <- fit(rows, listener)
    give_notes(found, rows, FALSE)
    model <- new_model(found, rows, given, listener)
    model$reading <- if (keep_data) reading else options_but(reading, names(row_values(reading)))
    model$id_name <- if (!holds_values(reading[["id"]])) rows$id_name
    model$rows <- named_like(model$rows, x, has_own_ids = !is.null(reading[["id"]]))
    if (keep_data) model$data <- kept_data(x)
    model
  })
}

sv_map <- function(x, ..., cluster = FALSE, seed = 0, keep_data = TRUE, progress = FALSE) {
  check_flag(cluster, "cluster")
  given <- checked_options(list(..., seed = seed %||% draw_seed()), c("map", "hsom", "table"))
  cluster <- cluster || !all(names(given) %in% sv_options(c("map", "table"))$name)
  fit_model(x, given, keep_data, progress, function(rows, listener) {
    # The map takes longer, and would be lost to a failure of the clusters.
    hsom <- if (cluster) .Call(C_fit_hsom, rows, fit_options(shared_with_clusters(given), rows, listener))
    list(hsom = hsom, map = fit_map(rows, options_of(given, "map"), listener))
  })
}

sv_som <- function(x, ...) sv_map(x, ..., algorithm = "som")

fit_classic <- function(method, clusters, rows, given, listener) {
  if (method == "ward" && !is.null(rows$reading[["weight"]])) {
    refuse("option", "`weight` does not apply to Ward's method", option = "weight")
  }
  own <- if (method == "ward") options_but(given, c("seed", "threads")) else given
  labels <- .Call(C_classic_labels, method, rows, clusters, fit_options(own, rows, listener))
  has_model <- !rows$is_sparse && !identical(given[["distance"]], "cosine")
  hsom <- if (has_model) .Call(C_hsom_from_labels, rows, labels, clusters, fit_options(given, rows, listener))
  measuring <- c("seed", "standardize", if (!has_model) c("distance", "scale", "cofactor"))
  list(hsom = hsom, method = method, labels = labels, measuring = options_named(given, measuring))
}

sv_cluster <- function(x, clusters = NULL, ..., method = c("hsom", "kmeans", "ward"), seed = 0, keep_data = TRUE,
                       progress = FALSE) {
  method <- match.arg(method)
  topic <- if (method == "hsom") "hsom" else "cluster"
  given <- checked_options(list(..., seed = seed %||% draw_seed()), c(topic, "table"))
  if (method != "hsom" && is.null(clusters)) {
    refuse("option", quoted(method), " needs `clusters`; only HSOM finds the number", option = "clusters")
  }
  fit_model(x, given, keep_data, progress, function(rows, listener) {
    own <- options_of(given, topic)
    if (method != "hsom") return(fit_classic(method, as_count(clusters, "clusters"), rows, own, listener))
    list(hsom = .Call(C_fit_hsom, rows, fit_options(c(own, list(clusters = clusters)), rows, listener)))
  })
}

sv_from_weights <- function(weights, grid, ..., scale = "none") {
  given <- checked_options(list(..., grid = grid, scale = scale), "map")
  given$algorithm <- given[["algorithm"]] %||% "som"
  if (!is_numbers(weights)) refuse("argument", "`weights` must be a numeric matrix with a row for each unit")
  scoped({
    units <- matrix_rows(weights, list(), NULL)
    new_model(list(map = .Call(C_map_from_weights, units, make_options(given, units$schema))))
  })
}
