# From whatever the caller has to rows that C can view: a `table` of the library, or the `cells` of a matrix.

# The arguments that name a column, or else hold a value for each row.
roles <- c("id", "label", "weight", "target")

is_paths <- function(x) is.character(x) && is.null(dim(x))

is_sparse <- function(x) inherits(x, "sparseMatrix")

is_numbers <- function(x) is.matrix(x) && (is.numeric(x) || is.logical(x))

# A vector is one column, or else one row of a model that has `width` columns.
as_tabular <- function(x, width = 1) {
  if (isS4(x) && inherits(x, "Matrix")) return(if (is_sparse(x)) x else as.matrix(x))
  if (is.null(x) || !(is.list(x) || is.atomic(x)) || inherits(x, "dist")) {
    refuse("argument", "rows must be a data frame, a matrix, a list of layers or paths, not ", quoted(class(x)[1]))
  }
  if (!is.numeric(x) || length(dim(x)) > 1) return(x)
  if (width > 1) t(c(x)) else as.matrix(c(x))
}

holds_values <- function(option) length(option) > 1 || is.factor(option)

row_values <- function(reading) Filter(holds_values, options_named(reading, roles))

check_row_values <- function(values, name, count) {
  if (!is.atomic(values) || NCOL(values) != 1 || NROW(values) != count) {
    refuse("argument", "`", name, "` must name a column, or be a vector with a value for each of the ", count, " rows")
  }
  if (name == "weight" && !is.numeric(values)) refuse("argument", "`weight` must be numbers")
}

as_groups <- function(values, title = NULL) {
  values <- factor(values)
  list(codes = as.integer(values), names = as_utf8(levels(values)), title = title)
}

# Values that go with the rows of a frame become its last columns, so that positions keep their meaning.
with_added_columns <- function(frame, reading, model) {
  values <- options_but(row_values(reading), "label")
  if (is.null(reading[["id"]])) values$id <- frame$row_names
  for (role in names(values)) {
    check_row_values(values[[role]], role, frame$count)
    column <- as_column(values[[role]])
    if (role == "id") column$kind <- "id"
    if (role == "target" && !is.null(model$target)) {
      frame$columns[[model$columns$name[model$target]]] <- column
      reading$target <- NULL
    } else {
      reading[[role]] <- utils::tail(make.unique(c(union(names(frame$columns), model$columns$name), role)), 1)
      frame$columns[[reading[[role]]]] <- column
    }
  }
  list(frame = frame, reading = reading)
}

table_rows <- function(table, reading) {
  rows <- c(list(table = table, reading = reading), .Call(C_table_parts, table))
  rows$table_labels <- if (length(rows$classes)) list(codes = rows$labels, names = rows$classes)
  rows$labels <- NULL
  rows
}

reader_options <- function(reading, model, listener) {
  make_options(options_but(reading, names(row_values(reading))), model$schema, listener)
}

# The rows also have the handle `files`, and the names and sizes of the samples.
sample_rows <- function(paths, reading, model, listener) {
  parts <- .Call(C_read_files, vapply(paths, as_path, ""), reader_options(reading, model, listener))
  c(table_rows(parts$table, reading), options_but(parts, "table"))
}

file_rows <- function(paths, reading, model, listener) {
  for (role in setdiff(names(row_values(reading)), "label")) {
    refuse("argument", "with a file, `", role, "` must name a column")
  }
  if (!length(paths)) refuse("argument", "there are no paths")
  if (length(paths) > 1) return(sample_rows(paths, reading, model, listener))
  table_rows(.Call(C_read_file, as_path(paths), reader_options(reading, model, listener)), reading)
}

# Columns go by name, also as read.csv() changes it. Where either side has no names, they go by position.
matched_names <- function(names, model) {
  wanted <- model$inputs
  if (has_no_names(names) && length(names) == length(model$columns$name)) return(model$columns$name)
  if (all(wanted %in% distinct_names(names))) return(distinct_names(names))
  if (has_no_names(names) || has_no_names(wanted)) {
    if (length(names) == length(wanted)) return(wanted)
    refuse("data", "the model has ", length(wanted), " columns, and the new rows have ", length(names))
  }
  lacking <- setdiff(model$columns$name, names)
  renamed <- match(names, make.names(lacking))
  distinct_names(ifelse(is.na(renamed), names, lacking[renamed]))
}

frame_rows <- function(x, reading, model, listener) {
  frame <- as_frame(x, model$columns$name)
  if (!is.null(model) && is.null(frame$layers)) names(frame$columns) <- matched_names(names(frame$columns), model)
  added <- with_added_columns(frame, reading, model)
  reading <- added$reading
  if (frame$is_literal && is.null(model)) {
    reading$kind <- vapply(without_nulls(list(literal_kinds(added$frame), reading[["kind"]])), spell_option, "", "kind")
    reading$missing_codes <- reading[["missing_codes"]] %||% FALSE
  }
  if (is.null(model) && (frame$is_literal || !is.null(frame$layers))) {
    reading$categories <- reading[["categories"]] %||% "use"
  }
  has_layers <- is.null(model) && !is.null(frame$layers)
  if (has_layers) reading$layer_weight <- NULL # the reader does not know these layers
  table <- .Call(C_read_frame, added$frame$columns, frame$count, reader_options(reading, model, listener))
  rows <- table_rows(table, reading)
  target <- which(rows$roles == "target")
  if (length(target)) rows$target_levels <- added$frame$columns[[target]]$levels$values
  if (has_layers) {
    layers <- replace(frame$layers, target, NA)[match(.Call(C_schema_columns, rows$schema)$name, rows$names)]
    rows$schema <- .Call(C_layered_schema, rows$schema, layers)
  }
  rows
}

matrix_names <- function(x) distinct_names(as_utf8(colnames(x) %||% character(ncol(x))))

# New documents have their own vocabulary. Terms that the model lacks are left out, and its others are 0.
with_terms <- function(x, terms) {
  x <- methods::as(x, "TsparseMatrix")
  places <- match(matrix_names(x), terms)
  if (all(is.na(places))) refuse("data", "the new rows have none of the model's columns")
  if (anyNA(places)) give_note(paste(sum(is.na(places)), "columns that the model lacks are left out"), "skipped")
  columns <- places[x@j + 1]
  kept <- !is.na(columns)
  Matrix::sparseMatrix(x@i[kept] + 1, columns[kept], x = x@x[kept], dims = c(nrow(x), length(terms)))
}

sparse_cells <- function(x, model) {
  x <- methods::as(methods::as(x, "dMatrix"), "generalMatrix")
  methods::validObject(x)
  terms <- model$columns$name
  are_named <- !is.null(terms) && !has_no_names(terms) && !is.null(colnames(x))
  if (are_named && !identical(matrix_names(x), terms)) x <- with_terms(x, terms)
  attributes(methods::as(x, "RsparseMatrix"))
}

matrix_rows <- function(x, reading, model) {
  for (role in names(row_values(reading))) check_row_values(reading[[role]], role, nrow(x))
  cells <- if (is_sparse(x)) sparse_cells(x, model) else if (is.double(x)) x else x + 0
  ids <- reading[["id"]] %||% own_row_names(x)
  list(cells = cells, count = nrow(x), is_sparse = is_sparse(x), reading = row_values(reading),
       schema = model$schema %||% .Call(C_number_schema, matrix_names(x)),
       weights = if (!is.null(reading[["weight"]])) as.double(reading[["weight"]]),
       ids = if (!is.null(ids)) as_utf8(ids))
}

# The options for which a matrix has to go through the table reader.
reader_needs <- function(reading) {
  setdiff(names(reading), c(sv_options("hsom")$name, setdiff(names(row_values(reading)), "target")))
}

fits_in_place <- function(x, model) {
  if (is.null(model)) return(TRUE)
  columns <- model$columns
  all(columns$kind == "number" & !columns$has_codes) &&
    identical(matched_names(matrix_names(x), model), columns$name)
}

# `reading` holds the reader's options and the roles. With an open `model`, the rows get its columns.
read_rows <- function(x, reading, listener, model = NULL) {
  x <- as_tabular(x, max(1, length(model$inputs)))
  if (!is_paths(x) && NROW(x) == 0 && !is.null(dim(x))) refuse("data", "there are no rows")
  for (name in if (is_sparse(x)) reader_needs(reading)) {
    refuse("option", "`", name, "` does not apply to a sparse matrix",
           if (name %in% roles) "; `label`, `id` and `weight` take a value for each row", option = name)
  }
  rows <- if (is_paths(x)) {
    file_rows(x, reading, model, listener)
  } else if (is_sparse(x) || is_numbers(x) && !length(reader_needs(reading)) && fits_in_place(x, model)) {
    matrix_rows(x, reading, model)
  } else {
    frame_rows(x, reading, model, listener)
  }
  labels <- row_values(reading)[["label"]]
  if (!is.null(labels)) {
    check_row_values(labels, "label", rows$count)
    rows$labels <- as_groups(labels, "label")
  }
  rows
}
