# Each group's rows in each of several files.

sv_shares <- function(model, paths = NULL, ..., counts = FALSE, progress = FALSE) {
  check_model(model)
  check_flag(counts, "counts")
  given <- checked_options(list(...), "table")
  is_own <- is.null(paths)
  paths <- paths %||% model[["data"]]
  if (!is_paths(paths)) refuse("argument", "`paths` must be those of files; for rows in R, use table() on predict()")
  watched(progress, function(listener) {
    open <- open_model(model, given, listener)
    reading <- if (is_own) model$reading else inherited_reading(model, paths)
    rows <- sample_rows(paths, utils::modifyList(reading, given), if (!is_own) open, listener)
    if (!is_own) give_notes(open, rows, TRUE)
    found <- .Call(C_count_groups, open, rows$files) %||% refuse("state", "shares need clusters or a grid map")
    found <- as.table(`dimnames<-`(t(found), list(sample = rows$samples, group = seq_len(nrow(found)))))
    if (counts) found else proportions(found, "sample")
  })
}
