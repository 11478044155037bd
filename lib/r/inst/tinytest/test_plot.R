model <- sv_som(iris, label = "Species", grid = c(4, 3), clusters = 3)
drawn <- function(...) plot(..., file = tempfile(fileext = ".svg"))

path <- tempfile(fileext = ".svg")
svg <- plot(model, main = "<Irises> \u00e9", file = path)
expect_identical(readBin(path, "raw", 1e6), charToRaw(svg))
expect_true(grepl("&lt;Irises&gt; \u00e9", svg) && grepl("versicolor", svg))
expect_identical(drawn(model, data = iris), drawn(model))
expect_true(startsWith(tolower(plot(model, file = tempfile(fileext = ".html"))), "<!doctype html>"))

for (view in c("umatrix", "hits", "planes", "units", "training", "clusters", "tree", "stars", "heatmap")) {
  expect_true(startsWith(drawn(model, view), "<svg"), info = view)
}
expect_identical(drawn(model, type = "counts"), drawn(model, "hits"))
expect_true(grepl("metacluster", drawn(model, colour = "metacluster")))
expect_true(grepl("even", drawn(model, colour = rep(c("odd", "even"), 75))))
expect_true(grepl(">value<", drawn(model, colour = 1:150)))
expect_true(grepl(">depth<", drawn(model, data = cbind(iris, depth = sqrt(1:150)), colour = "depth")))
expect_true(grepl("stray", drawn(model, newdata = rbind(stray = c(5, 3, 4, 1)))))
expect_true(grepl("ViSOM", drawn(model, "compare", others = sv_map(iris[1:4], algorithm = "visom", epochs = 2))))

expect_error(plot(model, file = "map.gif"), "must end in", class = "somviz_argument_error")
expect_error(drawn(model, "codes"), "units", class = "somviz_option_error")
expect_error(drawn(model, colour = 1:3), "150 rows", class = "somviz_argument_error")

if (!requireNamespace("rsvg", quietly = TRUE)) exit_file("needs rsvg")
signature <- function(extension) {
  path <- tempfile(fileext = extension)
  plot(model, file = path)
  readBin(path, "raw", 4)
}
expect_identical(signature(".png")[2:4], charToRaw("PNG"))
expect_identical(signature(".pdf"), charToRaw("%PDF"))

# Two pictures share one page of a device, whose margins stay as they were.
path <- tempfile(fileext = ".pdf")
pdf(path, 2, 1)
par(mfrow = c(1, 2), mar = c(1, 1, 0, 0))
plot(model)
plot(model, "hits")
expect_equal(par("mar"), c(1, 1, 0, 0))
dev.off()
lines <- readLines(path, warn = FALSE, skipNul = TRUE)
expect_equal(sum(grepl("/Type /Page ", lines, useBytes = TRUE)), 1)
expect_true(sum(grepl("/Subtype /Image", lines, useBytes = TRUE)) >= 2)
