model <- sv_map(iris, label = "Species", clusters = 3)

path <- tempfile()
saveRDS(model, path)
expect_identical(predict(readRDS(path), iris), model$rows)
sv_save(model, path)
expect_identical(predict(sv_load(path), iris, label = "Species"), model$rows)
expect_identical(sv_load(path)$weights, model$weights)
expect_error(predict(sv_load(path)), "newdata", class = "somviz_state_error")
expect_stdout(print(summary(sv_load(path))), "4 attributes")

damaged <- model
damaged$bytes <- damaged$bytes[1:100]
expect_error(predict(damaged, iris), class = "somviz_format_error")
expect_error(sv_load(tempfile()), class = "somviz_io_error")

light <- sv_map(iris[1:4], weight = rep(1:2, 75), keep_data = FALSE)
expect_null(light[["data"]])
expect_equal(light$reading, list(), check.attributes = FALSE)

# Workers that are forked after the library's threads have run.
in_workers <- parallel::mclapply(1:2, function(each) {
  list(predict(model, iris), sv_map(iris, label = "Species", clusters = 3, threads = 2)$bytes)
}, mc.cores = 2)
expect_identical(in_workers, rep(list(list(model$rows, model$bytes)), 2))

# The seed is fixed, unless it is NULL.
weights_for <- function(...) sv_som(iris[1:4], start = "sample", epochs = 2, ...)$weights
set.seed(1)
state <- .Random.seed
expect_identical(weights_for(), weights_for(seed = 0))
expect_identical(.Random.seed, state)
first <- weights_for(seed = NULL)
expect_false(identical(weights_for(seed = NULL), first))
set.seed(1)
expect_identical(weights_for(seed = NULL), first)

# Options.
options <- sv_som(iris[1:4], grid = c(4, 3), steps = NULL, sigma = 0.1 + 0.2, sample = 1e5)$options
expect_identical(unname(options[c("grid", "sample")]), c("4x3", "100000"))
expect_identical(as.numeric(options[["sigma"]]), 0.1 + 0.2)
expect_identical(sv_som(iris[5:1], label = 1, log = 2)$weights, sv_som(iris[4:1], log = "Petal.Width")$weights)
expect_error(sv_som(iris, gird = 3), 'did you mean "grid"', class = "somviz_option_error")
expect_error(sv_som(iris, view = "map"), "does not apply", class = "somviz_option_error")
expect_error(sv_som(iris, c(3, 3)), "named", class = "somviz_option_error")
expect_error(sv_som(iris, epochs = NA), "NA", class = "somviz_option_error")
expect_identical(tryCatch(sv_som(iris[1:4], epochs = 0), somviz_error = identity)$option, "epochs")
failure <- tryCatch(sv_som(cbind(1:3, c(1, 2, Inf))), somviz_data_error = identity)
expect_identical(c(failure$row, failure$column), 3:2)

# No name masks one of R's own.
own <- unlist(lapply(c("base", "stats", "utils", "graphics"), getNamespaceExports))
expect_equal(intersect(getNamespaceExports("somviz"), own), character())
