\name{somviz-package}
\alias{somviz-package}
\alias{somviz}
\alias{somviz_error}
\alias{somviz_note}
\docType{package}
\title{Self-Organizing Maps, Clusters and Their Pictures}
\description{
  \code{\link{sv_map}} and \code{\link{sv_som}} make maps, and \code{\link{sv_cluster}} finds clusters. Their
  \link[=somviz-model]{models} have the methods \code{print}, \code{\link[=summary.somviz]{summary}},
  \code{\link[=predict.somviz]{predict}} and \code{\link[=plot.somviz]{plot}}. All take
  \link[=somviz-input]{frames, matrices, layers and files}, with raw values: a model owns its scaling.

  The C library libsomviz does the work, so the numbers and the \link[=sv_save]{model files} are those of its
  program and its Python package.
}
\section{Notes and errors}{
  What the library decides about your data comes as a message, and what may make the result wrong as a warning.
  Both have the class \code{somviz_note} and a field \code{code}.

  A failure has the class \code{somviz_error}, and one of \code{somviz_argument_error},
  \code{somviz_option_error}, \code{somviz_data_error}, \code{somviz_state_error}, \code{somviz_memory_error},
  \code{somviz_limit_error}, \code{somviz_io_error} and \code{somviz_format_error}. Its fields \code{option},
  \code{row} and \code{column} say what it is about, or are \code{NA}.
}
\section{Interrupts and threads}{
  An interrupt, a time limit, or an error in a \code{progress} function stops the library's threads, frees its
  memory, and then goes on as it would anywhere in R.

  Calls use every core, and their results do not depend on the number. In parallel workers, pass
  \code{threads = 1}.
}
\examples{
failure <- tryCatch(sv_som(cbind(1:3, c(1, Inf, 2))), somviz_data_error = identity)
c(failure$row, failure$column)
}
\keyword{package}
