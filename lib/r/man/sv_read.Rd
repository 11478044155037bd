\name{sv_read}
\alias{sv_read}
\title{Read a File as a Data Frame}
\description{
  Reads delimited text, a workbook, an FCS file or another of the library's formats, as a model would see it.
}
\usage{
sv_read(path, ..., progress = FALSE)
}
\arguments{
  \item{path}{A file.}
  \item{...}{Options of the topic \code{table} in \code{\link{sv_options}}, such as \code{sheet = 2}.}
  \item{progress}{As in \code{\link{sv_map}}.}
}
\details{
  A frame does not carry what a file says of its columns, such as an FCS file's arcsinh. To keep that, give the
  path itself to \code{\link{sv_map}}.
}
\value{
  A data frame. Categories are factors, and codes for missing are \code{NA}. Columns that the library skips, such as
  free text, are left out with a note.
}
\examples{
path <- tempfile(fileext = ".csv")
write.csv2(iris, path, row.names = FALSE)
str(sv_read(path))
}
\keyword{file}
