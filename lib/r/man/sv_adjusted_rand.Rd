\name{sv_adjusted_rand}
\alias{sv_adjusted_rand}
\title{Compare Two Groupings}
\description{The adjusted Rand index of two groupings of the same rows.}
\usage{
sv_adjusted_rand(first, second)
}
\arguments{
  \item{first, second}{Each row's group. A row with \code{NA} in either is left out.}
}
\value{1 where they agree, and about 0 by chance.}
\examples{
sv_adjusted_rand(sv_cluster(iris[1:4], 3, method = "ward")$rows$cluster, iris$Species)
}
\keyword{cluster}
