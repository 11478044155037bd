# R's arguments as the library's options.

sv_options <- function(topic = NULL) {
  table <- list2DF(.Call(C_option_table))
  if (is.null(topic)) return(table)
  topic <- match.arg(topic, unique(unlist(strsplit(table$topics, " "))), several.ok = TRUE)
  table <- table[vapply(strsplit(table$topics, " "), function(own) any(own %in% topic), NA), ]
  `rownames<-`(table, NULL)
}

option_info <- function(names, field) {
  table <- .Call(C_option_table)
  table[[field]][match(names, table$name)]
}

options_of <- function(given, topic) options_named(given, sv_options(topic)$name)

options_named <- function(given, names) given[names(given) %in% names]

options_but <- function(given, names) given[!names(given) %in% names]

# The arguments that were passed as `...`. Each must be an option of one of the topics.
checked_options <- function(given, topics) {
  if (length(given) && (is.null(names(given)) || !all(nzchar(names(given))))) {
    refuse("option", "options must be named, as in grid = c(8, 6)")
  }
  known <- sv_options(topics)$name
  for (name in setdiff(names(given), known)) {
    if (name %in% sv_options()$name) {
      refuse("option", "the option ", quoted(name), " does not apply to this call", option = name)
    }
    edits <- utils::adist(name, known)
    hint <- if (min(edits) <= 2) paste("did you mean", paste0(quoted(known[which.min(edits)]), "?"))
    refuse("option", "there is no option ", quoted(name), "; ", hint %||% "sv_options() lists them", option = name)
  }
  for (name in names(given)[duplicated(names(given))]) {
    refuse("option", "the option ", quoted(name), " is given twice", option = name)
  }
  without_nulls(given)
}

# Numbers keep every digit, and take no exponent that an integer option would refuse.
spell_items <- function(items) {
  if (is.logical(items)) return(ifelse(items, "yes", "no"))
  if (!is.numeric(items)) return(as_utf8(items))
  short <- sprintf("%.15g", items)
  ifelse(as.numeric(short) == items, short, sprintf("%.17g", items))
}

spell_option <- function(value, name) {
  if (!is.vector(unclass(value)) && !is.atomic(value) || anyNA(value, recursive = TRUE)) {
    refuse("option", "the option ", quoted(name), " takes numbers, strings, TRUE or FALSE, with no NA", option = name)
  }
  range <- option_info(name, "range")
  if (!grepl("=", range) || is.null(names(value))) {
    return(paste(spell_items(unlist(value)), collapse = if (range == "WxH") "x" else ","))
  }
  entries <- vapply(value, function(each) paste(spell_items(each), collapse = ","), "")
  if (name == "kind") entries <- paste0(ifelse(lengths(value) > 1, "ordinal:", ""), entries)
  paste0(as_utf8(names(value)), "=", entries, collapse = ",")
}

make_options <- function(given = list(), schema = NULL, listener = NULL) {
  given <- without_nulls(given)
  values <- vapply(names(given), function(name) spell_option(given[[name]], name), "")
  .Call(C_make_options, values, schema, listener)
}

draw_seed <- function() sample.int(.Machine$integer.max, 1)

# A function of the stage and the fraction, or NULL. A line that was drawn is cleared by the stage "".
progress_listener <- function(progress) {
  if (is.function(progress)) return(progress)
  check_flag(progress, "progress")
  if (progress) show_progress
}

show_progress <- function(stage, fraction) {
  line <- if (nzchar(stage)) sprintf("%s: %.0f%%", stage, 100 * fraction) else ""
  cat("\r", formatC(line, width = -50), "\r", sep = "", file = stderr())
}

# Every exported function that may take long runs in this. `run` gets the listener.
watched <- function(progress, run) {
  listener <- progress_listener(progress)
  if (isTRUE(progress)) on.exit(show_progress("", 0))
  scoped(run(listener))
}
