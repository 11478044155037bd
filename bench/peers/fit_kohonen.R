# Trains kohonen's SOM, saves its weights and prints its processor seconds per epoch.
# Usage: Rscript fit_kohonen.R ROWS.npy SIDE EPOCHS WEIGHTS.bin COLUMNS batch|online
library(kohonen)
arguments <- commandArgs(trailingOnly = TRUE)
side <- as.integer(arguments[2])
epochs <- as.integer(arguments[3])

npy <- file(arguments[1], "rb")
invisible(readBin(npy, "raw", 8))
invisible(readBin(npy, "raw", readBin(npy, "integer", size = 2)))
cells <- readBin(npy, "double", file.size(arguments[1]) / 4, size = 4)
close(npy)
rows <- matrix(cells, ncol = as.integer(arguments[5]), byrow = TRUE)
rm(cells)

set.seed(0)
grid <- somgrid(side, side, "rectangular", "gaussian")
seconds <- system.time(map <- som(rows, grid, rlen = epochs, mode = arguments[6], keep.data = FALSE))
cat((seconds[["user.self"]] + seconds[["sys.self"]]) / epochs, "\n")
writeBin(as.vector(t(map$codes[[1]])), arguments[4])
