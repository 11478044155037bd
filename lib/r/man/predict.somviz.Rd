\name{predict.somviz}
\alias{predict.somviz}
\title{Place, Score and Predict Rows}
\description{
  What a model says of each row. A row is judged on the cells that it has. One with none has no place, and is
  predicted as the commonest class or the mean.
}
\usage{
\method{predict}{somviz}(object, newdata = NULL,
        type = c("rows", "response", "prob", "filled", "explain"), ..., progress = FALSE)
}
\arguments{
  \item{object}{A model.}
  \item{newdata}{\link[=somviz-input]{Rows}, or \code{NULL} for the training rows.}
  \item{type}{What to return.}
  \item{...}{Options of the topic \code{table} in \code{\link{sv_options}}, such as \code{use_layers} and
    \code{threads}.}
  \item{progress}{As in \code{\link{sv_map}}.}
}
\value{
  By \code{type}:
  \item{rows}{A data frame. It has any \code{sample}, \code{id} and \code{label} of the rows; their \code{unit},
    \code{x} and \code{y} on a grid map; their \code{radius}, \code{angle}, \code{sector}, \code{top_attribute},
    \code{x} and \code{y} on a polar map; what is \code{predicted} for a target; and with clusters, their
    \code{metacluster}, \code{cluster}, its \code{probability}, \code{subgroup}, \code{segment} and
    \code{segment_name}. A row whose \code{distance} is over 1 is an \code{outlier}, as about one in a hundred
    usual new rows is.}
  \item{response}{The predicted target: a factor, or numbers. A grid map with a \code{label} and no target gives the
    commonest label of the nearest unit that has any.}
  \item{prob}{A matrix with a column for each class of the target.}
  \item{filled}{A data frame of the model's columns, with each missing cell taken from the map.}
  \item{explain}{A matrix of how much of each row's distance each column makes.}
}
\examples{
air <- sv_som(airquality[1:4])
head(predict(air, airquality, "filled"))
predict(air, data.frame(Ozone = 30, Solar.R = 200, Wind = 40, Temp = 70))
}
\keyword{methods}
