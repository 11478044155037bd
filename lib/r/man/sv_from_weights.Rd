\name{sv_from_weights}
\alias{sv_from_weights}
\title{A Grid Map from Given Weights}
\description{Makes a model of a codebook that was trained elsewhere, to draw it, measure it and place rows on it.}
\usage{
sv_from_weights(weights, grid, ..., scale = "none")
}
\arguments{
  \item{weights}{A numeric matrix with a row for each unit, along each row of the grid in turn.}
  \item{grid}{The width and the height.}
  \item{...}{Options of the topic \code{map} in \code{\link{sv_options}}, such as \code{lattice = "rect"}.}
  \item{scale}{How columns are scaled. By default, distances are those that the other tool measured.}
}
\details{
  On a hexagonal grid here, the second row lies half a step to the right of the first. In \pkg{kohonen} it lies to
  the left, so reverse each row of such a grid: \code{weights[order(pts[, "y"], -pts[, "x"]), ]}.
}
\value{A \link[=somviz-model]{model} with no rows of its own.}
\examples{
corners <- sv_from_weights(cbind(a = c(0, 1, 0, 1), b = c(0, 0, 1, 1)), c(2, 2), lattice = "rect")
predict(corners, c(0.9, 0.2))
}
\keyword{multivariate}
