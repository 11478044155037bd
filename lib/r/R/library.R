# Calling the library: the life of its objects, its failures and notes, and text.

`%||%` <- function(value, otherwise) if (is.null(value)) otherwise else value

without_nulls <- function(items) Filter(Negate(is.null), items)

# Evaluates `code`, and then frees every object of the library that it made.
scoped <- function(code) {
  kept <- .Call(C_handle_count)
  on.exit(.Call(C_free_handles, kept))
  code
}

# In the order of the library's statuses.
causes <- c("argument", "option", "data", "state", "memory", "limit", "io", "format", "cancelled")

refuse <- function(cause, ..., option = NA_character_, row = NA_integer_, column = NA_integer_) {
  classes <- c(sprintf("somviz_%s_error", cause), "somviz_error")
  stop(errorCondition(paste0(...), option = option, row = row, column = column, class = classes))
}

# C's check() calls this.
raise_failure <- function(failure) {
  refuse(causes[failure$status], failure$message,
         option = failure$option, row = failure$row, column = failure$column)
}

# What was done is a message. What may make the result wrong is a warning.
give_note <- function(text, code, level = "info") {
  if (level == "warning") return(warning(warningCondition(text, code = code, class = "somviz_note")))
  note <- list(message = paste0("Note: ", text, "\n"), call = NULL, code = code)
  message(structure(note, class = c("somviz_note", "message", "condition")))
}

# enc2utf8() would spell the bytes that are invalid in the locale as "<e9>". Here they stay: under the C locale
# they are usually UTF-8, and if they are not, the library refuses them and names the row and column.
as_utf8 <- function(text) {
  text <- as.character(text)
  encoding <- Encoding(text)
  text[encoding == "latin1"] <- enc2utf8(text[encoding == "latin1"])
  if (!l10n_info()$`UTF-8`) {
    converted <- iconv(text, "", "UTF-8")
    is_converted <- encoding == "unknown" & !is.na(converted)
    text[is_converted] <- converted[is_converted]
  }
  if (length(text)) Encoding(text) <- "UTF-8"
  text
}

is_text <- function(value) is.character(value) && length(value) == 1 && !is.na(value)

as_path <- function(path) {
  if (!is_text(path)) refuse("argument", "a path must be one string")
  enc2native(path.expand(path))
}

extension_of <- function(path) tolower(tools::file_ext(path))

as_count <- function(value, name, least = 1) {
  is_count <- is.numeric(value) && length(value) == 1 && !is.na(value) && value == round(value)
  if (!is_count || value < least || value > .Machine$integer.max) {
    refuse("argument", "`", name, "` must be a whole number of at least ", least)
  }
  as.integer(value)
}

check_flag <- function(value, name) {
  if (!isTRUE(value) && !isFALSE(value)) refuse("argument", "`", name, "` must be TRUE or FALSE")
}

quoted <- function(names) paste0('"', names, '"', collapse = ", ")
