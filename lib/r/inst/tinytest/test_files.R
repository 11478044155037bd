# An FCS 3.1 file of little-endian floats.
write_fcs <- function(cells, path) {
  channels <- seq_len(ncol(cells))
  each <- function(key, value) stats::setNames(rep_len(value, ncol(cells)), sprintf("$P%d%s", channels, key))
  keys <- c("$BYTEORD" = "1,2,3,4", "$DATATYPE" = "F", "$MODE" = "L", "$PAR" = ncol(cells), "$TOT" = nrow(cells),
            each("N", colnames(cells)), each("B", 32), each("E", "0,0"), each("R", 262144))
  text <- paste0("|", paste0(names(keys), "|", keys, "|", collapse = ""))
  start <- 58 + nchar(text)
  offsets <- sprintf("%8d", c(58, start - 1, start, start + 4 * length(cells) - 1, 0, 0))
  head <- paste0("FCS3.1    ", paste(offsets, collapse = ""), text)
  writeBin(c(charToRaw(head), writeBin(c(t(cells)), raw(), size = 4, endian = "little")), path)
}

set.seed(1)
sizes <- rbind(c(300, 100), c(100, 100), c(200, 50))
kinds <- lapply(1:3, function(file) rep(1:2, sizes[file, ]))
cells <- lapply(kinds, function(kind) {
  round(cbind(CD4 = c(20000, 300)[kind], CD8 = c(300, 20000)[kind]) * rlnorm(2 * length(kind), 0, 0.2))
})
paths <- file.path(tempdir(), paste0(c("a", "b", "c"), ".fcs"))
invisible(Map(write_fcs, cells, paths))

expect_equal(as.matrix(sv_read(paths[1])), cells[[1]])

# Whether the map is trained on all rows or on a draw, every row is counted and placed.
for (draw in list(NULL, 200)) {
  model <- suppressWarnings(suppressMessages(sv_som(paths, grid = c(4, 4), clusters = 2, draw = draw)))
  expect_equal(nrow(model$rows) < 850, !is.null(draw))
  expect_equal(c(sv_shares(model, counts = TRUE)), c(sizes))
  expect_equal(c(sv_shares(model, paths[2:1])), c(0.5, 0.75, 0.5, 0.25))
  placed <- predict(model)
  expect_identical(placed$metacluster, unlist(kinds))
  expect_identical(placed$sample, factor(rep(basename(paths), rowSums(sizes))))
  expect_true(grepl("b.fcs", plot(model, "samples", file = tempfile(fileext = ".svg"))))
}
expect_identical(predict(model, cells[[3]])$metacluster, kinds[[3]])

expect_error(sv_shares(model, iris), "paths", class = "somviz_argument_error")
expect_error(sv_som(c(paths, "absent.fcs")), "absent.fcs", class = "somviz_io_error")
expect_error(sv_som(paths[1], weight = 1:400), "name a column", class = "somviz_argument_error")

# A model knows its file only by its path.
model <- sv_som(paths[1])
write_fcs(cells[[2]], paths[1])
expect_error(summary(model), "changed", class = "somviz_state_error")
