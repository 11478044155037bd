\name{sv_save}
\alias{sv_save}
\alias{sv_load}
\title{Model Files}
\description{
  Writes and reads the model files of the program \command{somviz}, of C and of Python. They hold no rows. Within
  R, \code{saveRDS} works as well.
}
\usage{
sv_save(model, path)

sv_load(path)
}
\arguments{
  \item{model}{A model.}
  \item{path}{A file. \code{sv_load} also reads codebooks: SOM_PAK's \file{.cod} and ESOM's \file{.wts}.}
}
\value{A \link[=somviz-model]{model}; \code{sv_save} returns its own, invisibly.}
\examples{
path <- tempfile(fileext = ".model")
sv_save(sv_map(USArrests), path)
predict(sv_load(path), USArrests["Ohio", ])
}
\keyword{file}
