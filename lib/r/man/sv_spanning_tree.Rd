\name{sv_spanning_tree}
\alias{sv_spanning_tree}
\title{The Minimum Spanning Tree of a Grid Map}
\description{The tree of all units, for pictures of your own. \code{plot(model, "stars")} draws FlowSOM's.}
\usage{
sv_spanning_tree(model)
}
\arguments{
  \item{model}{A grid map.}
}
\value{
  A data frame with a row for each unit: its \code{parent}, which is \code{NA} for the first; the scaled
  \code{length} of the edge to that; and its \code{x} and \code{y}.
}
\examples{
tree <- sv_spanning_tree(sv_som(iris[1:4], grid = c(5, 4)))
plot(tree$x, tree$y, asp = 1)
segments(tree$x, tree$y, tree$x[tree$parent], tree$y[tree$parent])
}
\keyword{multivariate}
