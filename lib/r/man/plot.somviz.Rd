\name{plot.somviz}
\alias{plot.somviz}
\title{Draw a Model}
\description{Draws one view on the current device, or writes it or the interactive report to a file.}
\usage{
\method{plot}{somviz}(x, view = NULL, data = NULL, ..., file = NULL, main = NULL,
     clusters = NULL, newdata = NULL, others = list(), type = NULL, progress = FALSE)
}
\arguments{
  \item{x}{A model.}
  \item{view}{Such as \code{"map"}, \code{"umatrix"}, \code{"hits"}, \code{"planes"}, \code{"units"},
    \code{"stars"}, \code{"clusters"}, \code{"heatmap"} or \code{"training"}. \code{sv_options("plot")} lists all.}
  \item{data}{\link[=somviz-input]{Rows} to draw, or \code{NULL} for those that the model has kept.}
  \item{...}{Options of the topics \code{plot} and \code{table} in \code{\link{sv_options}}, such as \code{show},
    \code{mark} and \code{label}. \code{colour} also takes a value for each row.}
  \item{file}{A path that ends in \file{.svg}, \file{.png} or \file{.pdf}, or \file{.html} for the report.}
  \item{main}{A title.}
  \item{clusters}{Each row's group by any other method, to draw in place of the model's clusters.}
  \item{newdata}{Rows to draw over the others.}
  \item{others}{More maps of the same columns, for the view \code{"compare"}.}
  \item{type}{A view by its name in \pkg{kohonen}, such as \code{"codes"} or \code{"counts"}.}
  \item{progress}{As in \code{\link{sv_map}}.}
}
\details{
  Devices, PNG and PDF need the package \pkg{rsvg}. On a device the picture is an image that fills the current
  figure, so \code{par(mfrow)} lays several out. For print, \code{file = "map.pdf"} keeps lines and text as such.
}
\value{The SVG or HTML as a string, invisibly.}
\examples{
model <- sv_som(iris, label = "Species")
plot(model, file = tempfile(fileext = ".html"))
if (requireNamespace("rsvg", quietly = TRUE)) {
  plot(model, "planes", show = c("Petal.Length", "Sepal.Width"))
}
}
\keyword{hplot}
