\name{sv_segments}
\alias{sv_segments}
\title{Choose and Name Segments}
\description{Makes another cut of a model's tree its segments, and names them. Metaclusters follow.}
\usage{
sv_segments(model, count = length(model$segments), names = character())
}
\arguments{
  \item{model}{A model that has clusters.}
  \item{count}{The number of segments, from 1 to \code{model$leaves}.}
  \item{names}{Names for the first segments. \code{NA} leaves one as it is.}
}
\value{The changed model. If it has not kept its data, its \code{rows} lose their segments.}
\examples{
sv_segments(sv_cluster(faithful), 3, c(NA, "brief"))
}
\keyword{cluster}
