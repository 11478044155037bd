flowers <- as.matrix(iris[1:4])
parts <- list(sepal = flowers[, 1:2], petal = flowers[, 3:4])

# A list is the option `layer`, for matrices and frames alike.
model <- sv_som(parts, layer_weight = c(petal = 3), grid = c(4, 3))
expect_equal(model$columns$layer, rep(c("sepal", "petal"), each = 2))
for (rows in list(flowers, iris[1:4])) {
  stated <- sv_som(rows, layer = list(sepal = 1:2, petal = 3:4), layer_weight = c(petal = 3), grid = c(4, 3))
  expect_identical(stated$weights, model$weights)
}
expect_false(identical(sv_som(parts, grid = c(4, 3))$weights, model$weights))
expect_identical(predict(model, rev(parts)), model$rows)
expect_identical(predict(model, iris), model$rows)

# Some layers alone are the others missing.
alone <- predict(model, cbind(parts$sepal * NA, parts$petal))
expect_identical(suppressWarnings(predict(model, parts["petal"])), alone)
expect_identical(suppressWarnings(predict(model, use_layers = "petal")), alone)

# Names that are absent or shared take their layer's.
twins <- list(a = unname(parts$sepal), b = parts$petal, c = parts$petal^2, d = iris$Species)
model <- sv_som(twins)
petals <- colnames(parts$petal)
expect_equal(model$columns$name, c("a.1", "a.2", paste0("b.", petals), paste0("c.", petals), "d"))
expect_identical(predict(model, twins[4:1]), model$rows)
filled <- suppressWarnings(predict(model, twins["b"], "filled"))
expect_equal(filled$b.Petal.Width, iris$Petal.Width)
expect_true(mean(filled$d == iris$Species) > 0.9)
expect_error(sv_som(list(a = flowers, b = 1:3)), "3 rows", class = "somviz_argument_error")

# Classes keep their levels, and a target is a vector or a column alike.
species <- factor(iris$Species, c("virginica", "unused", "setosa", "versicolor"))
odd <- seq(1, 150, 2)
model <- sv_som(flowers[odd, ], target = replace(species[odd], 1:5, NA))
guessed <- predict(model, flowers[-odd, ], "response")
expect_identical(levels(guessed), levels(species))
expect_true(mean(guessed == species[-odd]) > 0.9)
expect_identical(predict(model, unname(flowers[-odd, ]))$predicted, guessed)
chances <- predict(model, flowers[-odd, ], "prob")
expect_equal(colnames(chances), c("virginica", "setosa", "versicolor"))
expect_equal(rowSums(chances), rep(1, 75))
expect_equal(colnames(chances)[max.col(chances, "first")], as.character(guessed))
expect_equal(summary(model, flowers[-odd, ], target = species[-odd])$prediction_accuracy, mean(guessed == species[-odd]))
named <- sv_som(data.frame(flowers, kind = replace(species, odd[1:5], NA))[odd, ], target = "kind")
expect_identical(unname(predict(named, iris[-odd, ], "response")), guessed)
expect_stdout(print(named), "target: kind")

is_setosa <- iris$Species == "setosa"
model <- sv_som(parts, target = is_setosa)
expect_identical(predict(model, parts, "response"), is_setosa)
expect_equal(colnames(predict(model, parts, "prob")), c("FALSE", "TRUE"))

model <- sv_som(list(others = flowers[odd, 1:3], width = flowers[odd, 4]), target = "width")
expect_true(cor(predict(model, flowers[-odd, 1:3], "response"), flowers[-odd, 4]) > 0.9)
expect_error(predict(model, flowers[, 1:3], "prob"), "classes", class = "somviz_state_error")
expect_error(predict(sv_som(flowers), type = "response"), "target", class = "somviz_state_error")
