\name{sv_map}
\alias{sv_map}
\alias{sv_som}
\title{Make a Self-Organizing Map}
\description{
  \code{sv_map} makes a polar map, on which a row's radius is how large its values are and its angle is what it
  leans to. Where that would not suit the rows, it makes a grid map and says so. \code{sv_som} always makes a grid
  map: Kohonen's classic one.
}
\usage{
sv_map(x, ..., cluster = FALSE, seed = 0, keep_data = TRUE, progress = FALSE)

sv_som(x, ...)
}
\arguments{
  \item{x}{The rows: \link[=somviz-input]{a data frame, a matrix, a list of layers or paths}.}
  \item{...}{Options of the topics \code{map}, \code{hsom} and \code{table} in \code{\link{sv_options}}, such as
    \code{grid = c(8, 6)}, \code{algorithm = "visom"} or \code{clusters = 10}. \code{sv_som} also takes the
    arguments below.}
  \item{cluster}{Whether to find clusters too, by HSOM. An option of HSOM alone, such as \code{clusters}, implies
    it. Each unit of a grid map then has a metacluster.}
  \item{seed}{The seed of every random draw. It is fixed, so a fit repeats, and R's generator is left alone.
    \code{NULL} draws one from that generator, so that \code{set.seed} governs the fit.}
  \item{keep_data}{Whether the model keeps \code{x}, so that \code{plot} and \code{summary} need no \code{data}.
    Of files it keeps the paths, and reads them again.}
  \item{progress}{\code{TRUE} shows progress. A function is called with the stage and the fraction several times a
    second.}
}
\details{
  Four options name a column, or else hold a value for each row:
  \describe{
    \item{\code{target}}{Classes or numbers to predict. They shape the training, but never a row's place. Rows with
      no target still train the map.}
    \item{\code{label}}{Known classes, which only colour pictures and score the result.}
    \item{\code{weight}}{How much each row counts.}
    \item{\code{id}}{The rows' names.}
  }
}
\value{A \link[=somviz-model]{model}.}
\seealso{\code{\link{predict.somviz}}, \code{\link{plot.somviz}}, \code{\link{summary.somviz}}}
\examples{
polar <- sv_map(iris, label = "Species", cluster = TRUE)
polar

training <- seq(1, 150, by = 2)
supervised <- sv_som(iris[training, ], target = "Species", grid = c(5, 4))
table(predict(supervised, iris[-training, ], "response"), iris$Species[-training])
}
\keyword{multivariate}
