# Cross-validates kohonen's supervised map, and prints each row's prediction in two ways: from the training rows
# of its unit, which is the default, and from the unit's own weights.
# Usage: Rscript predict_kohonen.R TABLE.csv FOLDS.txt SIDE classes|numbers scaled|raw. The target comes last.
library(kohonen)
arguments <- commandArgs(trailingOnly = TRUE)
table <- read.csv(arguments[1], na.strings = c("", "NA", "?"), stringsAsFactors = TRUE)
folds <- scan(arguments[2], quiet = TRUE)
side <- as.integer(arguments[3])
has_classes <- arguments[4] == "classes"
target <- if (has_classes) factor(table[[ncol(table)]]) else table[[ncol(table)]]
y <- if (has_classes) classvec2classmat(target) else matrix(target)

encode <- function(column, training) {
  if (is.factor(column)) return(outer(as.integer(column), seq_len(nlevels(column)), "==") + 0)
  spread <- if (arguments[5] == "scaled") sd(column[training], na.rm = TRUE) else 1
  (column - mean(column[training], na.rm = TRUE)) / if (isTRUE(spread > 0)) spread else 1
}

predicted <- matrix(NA, nrow(table), 2)
for (fold in unique(folds)) {
  training <- folds != fold
  x <- do.call(cbind, lapply(table[-ncol(table)], encode, training))
  x <- x[, colSums(!is.na(x[training, ])) > 0]
  x[is.na(x)] <- colMeans(x[training, ], na.rm = TRUE)[col(x)[is.na(x)]] # it cannot place every row with gaps
  set.seed(fold)
  map <- xyf(x[training, ], y[training, , drop = FALSE], grid = somgrid(side, side, "hexagonal"))
  placed <- predict(map, newdata = list(x[!training, ], y[!training, , drop = FALSE]), whatmap = 1)
  for (way in 1:2) {
    units <- if (way == 1) placed$unit.predictions[[2]] else getCodes(map, 2)
    values <- if (is.factor(units)) as.character(units) else if (has_classes) levels(target)[max.col(units, "first")] else units
    predicted[!training, way] <- values[placed$unit.classif]
  }
}
write.table(predicted, sep = ",", row.names = FALSE, col.names = FALSE, qmethod = "double")
