\name{sv_shares}
\alias{sv_shares}
\title{Each Group's Share of Each Sample}
\description{
  Counts every row of each file, one file at a time. The groups are a grid map's metaclusters; or with no grid map
  the segments; or with no clusters the units.
}
\usage{
sv_shares(model, paths = NULL, ..., counts = FALSE, progress = FALSE)
}
\arguments{
  \item{model}{A grid map, or a model with clusters.}
  \item{paths}{The files, or \code{NULL} for those that made the model.}
  \item{...}{Options of the topic \code{table} in \code{\link{sv_options}}.}
  \item{counts}{Whether to give numbers of rows and not shares.}
  \item{progress}{As in \code{\link{sv_map}}.}
}
\value{A table with a row for each file and a column for each group. \code{plot(model, "samples")} draws it.}
\examples{
paths <- file.path(tempdir(), c("first.csv", "second.csv"))
write.csv(iris[1:75, 1:4], paths[1], row.names = FALSE)
write.csv(iris[76:150, 1:4], paths[2], row.names = FALSE)
sv_shares(sv_som(paths, clusters = 3))
}
\keyword{cluster}
