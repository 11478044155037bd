\name{somviz-model}
\alias{somviz-model}
\alias{print.somviz}
\title{What a Model Holds}
\description{
  A model is a plain list of class \code{somviz}. It holds no pointer, so \code{saveRDS}, \code{save} and parallel
  workers keep it whole. Units, clusters and segments count from 1.
}
\usage{
\method{print}{somviz}(x, ...)
}
\arguments{
  \item{x}{A model.}
  \item{...}{Unused.}
}
\value{
  \code{print} returns \code{x} invisibly. A model has those of these items that apply to it:
  \item{method}{Such as \code{"pposom"}, \code{"som"}, \code{"hsom"} or \code{"kmeans"}.}
  \item{columns}{The \code{name}, \code{kind} and \code{layer} of each column that shapes it.}
  \item{rows}{What \code{\link[=predict.somviz]{predict}} gives for the training rows. Of many rows in several
    files, those are a random draw.}
  \item{weights}{A map's codebook in the data's own units: a row for each unit, and a column for each number and
    each level. A level has its share.}
  \item{units}{Each unit's \code{x} and \code{y}. On a grid map, also its mean distance to its neighbours
    (\code{umatrix}), the training \code{rows} that it wins, and with clusters its \code{metacluster}.}
  \item{costs}{The cost per row in each epoch.}
  \item{options}{A map's options, with automatic ones resolved.}
  \item{target}{The name of the column that a map predicts.}
  \item{classes}{The target's levels, if it was a factor.}
  \item{clusters}{The number of clusters. 1 means that no separated groups were found.}
  \item{membership}{The share of HSOM's experiments that found each number.}
  \item{centres}{Each cluster's means.}
  \item{segments}{The names of the segments: the cut of the clusters' tree that is easiest to use.}
  \item{leaves}{The most groups that \code{\link{sv_segments}} can cut the tree into.}
  \item{data}{The training rows or their paths, if \code{keep_data} was true.}
}
\examples{
model <- sv_som(USArrests, grid = c(4, 3))
model
head(model$weights)
}
\keyword{misc}
