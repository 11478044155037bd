# A file as a data frame.

table_columns <- function(rows, schema, are_descriptions) {
  if (is.null(schema)) return(list())
  decoded_columns(.Call(C_table_cells, rows$table, are_descriptions), .Call(C_schema_columns, schema))
}

sv_read <- function(path, ..., progress = FALSE) {
  given <- checked_options(list(...), "table")
  path <- as_path(path)
  watched(progress, function(listener) {
    rows <- read_rows(path, given, listener)
    if (rows$is_sparse) refuse("data", "the file holds sparse rows; give its path to sv_som() or sv_cluster()")
    own <- given_columns(rows)
    names(own) <- c(id = rows$id_name, label = rows$label_name)[names(own)]
    columns <- c(own, table_columns(rows, rows$schema, FALSE), table_columns(rows, rows$description_schema, TRUE))
    give_notes(list(), rows, FALSE)
    list2DF(columns[order(match(names(columns), rows$names))])
  })
}
