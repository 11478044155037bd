\name{sv_options}
\alias{sv_options}
\title{The Library's Options}
\description{Lists the options that this package's functions take as \code{...}.}
\usage{
sv_options(topic = NULL)
}
\arguments{
  \item{topic}{Any of \code{"map"}, \code{"hsom"}, \code{"cluster"}, \code{"table"} and \code{"plot"}, or
    \code{NULL} for all.}
}
\details{
  \tabular{ll}{
    \bold{Range} \tab \bold{In R} \cr
    \code{yes|no} \tab \code{TRUE} or \code{FALSE} \cr
    \code{WxH} \tab \code{grid = c(8, 6)} \cr
    \code{A,B} \tab names or positions, as in \code{log = c("price", "area")} \cr
    \code{NAME=X} \tab a named vector, as in \code{column_weight = c(price = 2)} \cr
    \code{NAME=A,B} \tab a named list, as in \code{layer = list(soil = c("clay", "sand"))} \cr
    \code{COL=KIND} \tab \code{kind = list(zip = "category", size = c("S", "M", "L"))}
  }
  \code{NULL} is an option's default. The text that the command line takes works too.
}
\value{A data frame of each option's \code{name}, \code{type}, \code{range}, \code{default}, \code{topics} and \code{help}.}
\examples{
sv_options("plot")[c("name", "default")]
}
\keyword{misc}
