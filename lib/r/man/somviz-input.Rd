\name{somviz-input}
\alias{somviz-input}
\title{What Rows Can Be}
\description{Every function that takes rows takes any of these. \code{NA} and \code{NaN} are missing cells.}
\section{A data frame}{
  The library judges its columns as it does a file's: it finds an id, codes for missing such as -999, and skewed
  amounts. Categories shape the result if they are at least half of the columns, and otherwise only describe it.
  The options \code{columns}, \code{ignore}, \code{id}, \code{kind}, \code{categories}, \code{na} and
  \code{missing_codes} overrule it.

  \tabular{ll}{
    \bold{Type} \tab \bold{Is read as} \cr
    double, integer, integer64 \tab a number, a 0/1 flag or an id \cr
    logical \tab a flag, which shapes a result when categories do \cr
    character \tab the same text in a file, from any declared encoding \cr
    factor \tab a category of the levels that occur \cr
    ordered factor \tab an ordinal with all its levels \cr
    Date, POSIXct \tab a date, in UTC \cr
    difftime \tab a number of seconds \cr
    matrix, data frame \tab a column for each of its own, as \code{data.frame} names them \cr
    list, complex, raw \tab nothing: it is skipped, with a note
  }

  Row names name the rows in pictures and results.
}
\section{A matrix}{
  Every column is a number, and nothing is guessed. A matrix of doubles is read in place, unless there is a
  \code{target} or an option of the table reader. A sparse matrix of the package \pkg{Matrix} goes to grid maps and
  k-means, and is never made dense; a \code{dgRMatrix} is read in place. A vector is one column, or one new row.
}
\section{A list of layers}{
  Each item is a matrix, a data frame or a vector, and all have the same rows. Layers count equally however wide
  they are, unless \code{layer_weight} says otherwise. A column is called \code{layer.column} if it has no name, or
  if its layer shares a name with another. New rows may lack whole layers.
}
\section{Paths}{
  A character vector holds paths: of delimited text, workbooks, FCS files, or anything else that the library reads.
  Several files are one table, in which each row's file is its \code{sample}; see \code{\link{sv_shares}}.
}
\section{New rows}{
  A model takes columns by name, in any order, and leaves others out. Where either side has no names, it takes them
  by position. A level that it has not seen is a missing cell. A term that a sparse matrix lacks is 0.
}
\examples{
flowers <- list(sepal = as.matrix(iris[1:2]), petal = as.matrix(iris[3:4]))
layered <- sv_som(flowers, layer_weight = c(petal = 2))
head(predict(layered, flowers["petal"]))
}
\keyword{misc}
