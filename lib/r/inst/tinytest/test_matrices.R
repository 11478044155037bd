flowers <- as.matrix(iris[1:4])
model <- sv_som(flowers, grid = c(4, 3), scale = "none")

# Winners against a plain search, with units from 1.
nearest <- apply(flowers, 1, function(row) which.min(colSums((t(model$weights) - row)^2)))
expect_identical(model$rows$unit, nearest)
expect_identical(model$rows$x, model$units$x[nearest])
expect_identical(model$units$rows, tabulate(nearest, 12))

expect_identical(predict(model, flowers[, 4:1]), model$rows)
expect_identical(predict(model, unname(flowers)), model$rows)
expect_identical(predict(model, flowers[77, ])$unit, nearest[77])
expect_identical(predict(sv_som(unname(flowers), grid = c(4, 3), scale = "none"), iris[1:4]), model$rows)
expect_error(predict(model, unname(flowers[, 1:3])), "4 columns", class = "somviz_data_error")
expect_true(all(is.na(predict(model, rep(NA_real_, 4)))))

# Nothing is guessed in a matrix, even one that goes through the table reader.
counts <- cbind(id = 1:150, value = replace(round(10 * flowers[, 1]), 1:3, -999L), spare = 150:1)
storage.mode(counts) <- "integer"
expect_silent(direct <- suppressMessages(sv_som(counts[, 1:2])))
expect_identical(suppressMessages(sv_som(counts, ignore = "spare"))$weights, direct$weights)

expect_equal(sv_som(as.matrix(mtcars[1:2]), kind = "cyl=category")$columns$kind, c("number", "category"))
expect_identical(sv_som(flowers, id = 150:1)$rows$id, as.character(150:1))
expect_identical(suppressMessages(sv_som(as.matrix(iris)))$weights, sv_som(flowers)$weights)

# A matrix of doubles is not copied.
if (capabilities("profmem")) {
  wide <- matrix(runif(2000 * 100), 2000)
  log <- tempfile()
  Rprofmem(log, threshold = object.size(wide) / 2)
  predict(sv_som(wide, grid = c(2, 2), epochs = 1), wide)
  Rprofmem(NULL)
  expect_equal(grep("^[0-9]", readLines(log), value = TRUE), character())
}

# Rows of weight 0 count for nothing.
weighted <- sv_cluster(flowers, 2, method = "kmeans", weight = rep(1:0, c(100, 50)))
expect_equal(weighted$centres[weighted$rows$cluster[60], ], colMeans(flowers[51:100, ]))
expect_error(sv_som(flowers, weight = 1:3), "150 rows", class = "somviz_argument_error")
expect_error(sv_som(flowers, label = iris$Species[-1]), "150 rows", class = "somviz_argument_error")

corners <- sv_from_weights(cbind(a = c(0, 1, 0, 1), b = c(0, 0, 1, 1)), c(2, 2), lattice = "rect")
expect_identical(predict(corners, cbind(b = c(0.2, 0.7), a = c(0.9, 0.1)))$unit, 2:3)

if (!requireNamespace("Matrix", quietly = TRUE)) exit_file("needs Matrix")
set.seed(1)
topic <- rep(1:2, each = 20)
dense <- t(vapply(topic, function(own) rpois(30, 2) * (rep(1:2, each = 15) == own), numeric(30)))
colnames(dense) <- paste0("term", 1:30)
sparse <- Matrix::Matrix(dense, sparse = TRUE)
model <- sv_som(sparse, grid = c(3, 2), distance = "cosine", label = topic)
expect_identical(as.integer(predict(model, sparse, "response")), topic)
expect_identical(predict(model, as(sparse, "RsparseMatrix"))$unit, model$rows$unit)
expect_identical(predict(model, dense)$unit, model$rows$unit)

# Terms go by name: new ones are left out, and absent ones are 0.
expect_message(placed <- predict(model, cbind(sparse[1:20, 15:1], novel = 9)), "lacks", class = "somviz_note")
expect_identical(placed$unit, model$rows$unit[1:20])

kmeans <- sv_cluster(sparse, 2, method = "kmeans")
expect_equal(sv_adjusted_rand(kmeans$rows$cluster, topic), 1)
by_angle <- sv_cluster(sparse, 2, method = "kmeans", distance = "cosine")
expect_true(summary(by_angle)$silhouette > summary(kmeans)$silhouette)
expect_error(predict(kmeans, sparse), "no model", class = "somviz_state_error")
expect_error(sv_som(sparse, ignore = 1), "sparse", class = "somviz_option_error")

# Made dense, this would take 16 GB.
huge <- Matrix::sparseMatrix(1:1e5, rep(1:2e4, 5), x = 1)
expect_equal(dim(suppressMessages(sv_som(huge, grid = c(2, 2), epochs = 1, start = "sample"))$weights), c(4, 2e4))
