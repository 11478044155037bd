\name{sv_cluster}
\alias{sv_cluster}
\title{Find Clusters}
\description{HSOM finds how many clusters there are, and how sure that is. k-means and Ward's method take a number.}
\usage{
sv_cluster(x, clusters = NULL, ..., method = c("hsom", "kmeans", "ward"), seed = 0,
           keep_data = TRUE, progress = FALSE)
}
\arguments{
  \item{x}{The rows: \link[=somviz-input]{a data frame, a matrix, a list of layers or paths}.}
  \item{clusters}{The number of clusters, or \code{NULL} for HSOM to find it.}
  \item{...}{Options of the topic \code{table} in \code{\link{sv_options}}, and of \code{hsom} or, for the other
    methods, \code{cluster}.}
  \item{method}{The method.}
  \item{seed, keep_data, progress}{As in \code{\link{sv_map}}.}
}
\details{
  Clusters are numbered by falling size. k-means and Ward give a new row the cluster with the nearest mean. On sparse
  rows or by the cosine distance, k-means gives \code{rows}, \code{centres} and a summary, but cannot be drawn, saved
  as a model file or used on new rows.
}
\value{A \link[=somviz-model]{model}.}
\seealso{\code{\link{sv_segments}}, \code{\link{sv_adjusted_rand}}}
\examples{
eruptions <- sv_cluster(faithful)
eruptions$membership
eruptions$centres

sv_cluster(USArrests, 4, method = "kmeans")
}
\keyword{cluster}
