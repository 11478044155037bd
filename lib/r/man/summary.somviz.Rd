\name{summary.somviz}
\alias{summary.somviz}
\alias{print.summary.somviz}
\title{Measure a Model and Describe Its Groups}
\description{How good a model is, in numbers and in words, and what sets each cluster or class apart.}
\usage{
\method{summary}{somviz}(object, data = NULL, ..., clusters = NULL, sample = 500,
        progress = FALSE)

\method{print}{summary.somviz}(x, ...)
}
\arguments{
  \item{object}{A model.}
  \item{data}{\link[=somviz-input]{Rows} to measure it on, or \code{NULL} for those that it has kept.}
  \item{...}{Options of the topic \code{table} in \code{\link{sv_options}}, such as \code{label}.}
  \item{clusters}{Each row's group by any other method, to describe in place of the model's clusters.}
  \item{sample}{The most rows for trustworthiness, continuity and the silhouette; 0 leaves them out.}
  \item{progress}{As in \code{\link{sv_map}}.}
  \item{x}{A summary.}
}
\value{
  A list of the values that the program's \option{--json} writes, such as \code{quantization_error},
  \code{silhouette} and \code{cluster_profiles}. One that is undefined or empty is \code{NULL}, a yes is 1, and the
  indices within count from 0.
}
\examples{
found <- summary(sv_som(iris, label = "Species"))
found
found$trustworthiness
}
\keyword{methods}
