set.seed(1)
truth <- rep(1:3, c(60, 40, 20))
blobs <- cbind(a = c(0, 9, 0)[truth], b = c(0, 0, 9)[truth]) + rnorm(240)
means <- rowsum(blobs, truth) / tabulate(truth)

for (method in c("hsom", "kmeans", "ward")) {
  model <- sv_cluster(blobs, if (method != "hsom") 3, method = method)
  expect_identical(model$rows$cluster, truth, info = method)
  expect_equal(model$centres, means, info = method)
  expect_identical(predict(model, rbind(c(0, 9), c(20, 20)))$outlier, c(FALSE, TRUE), info = method)
  two <- sv_segments(model, 2, c(NA, "small"))
  expect_identical(sort(unique(two$rows$segment)), 1:2, info = method)
  expect_identical(two$rows$segment_name == "small", two$rows$segment == 2, info = method)
  expect_identical(predict(two, blobs)$segment_name, two$rows$segment_name, info = method)
  expect_equal(length(model$segments), 3, info = "the first model is unchanged")
}

ward <- sv_cluster(USArrests, 4, method = "ward")
expect_equal(sv_adjusted_rand(ward$rows$cluster, cutree(hclust(dist(scale(USArrests)), "ward.D2"), 4)), 1)
expect_equal(sv_adjusted_rand(c(1, 1, 2, 2, NA), c("a", "b", "a", "b", "a")), -0.5)
expect_error(sv_cluster(blobs, method = "kmeans"), "clusters", class = "somviz_option_error")

shares <- suppressWarnings(predict(sv_cluster(blobs), cbind(a = 0, b = -50), "explain"))
expect_equal(sum(shares), 1)
expect_true(shares[, "b"] > 0.9)

# Each unit has one metacluster, and a row has its unit's.
model <- sv_som(blobs, grid = c(5, 5), clusters = 3)
expect_identical(model$rows$metacluster, model$units$metacluster[model$rows$unit])
expect_identical(model$rows$metacluster, truth)
expect_equal(max(sv_segments(model, 2)$rows$metacluster), 2)

line <- sv_from_weights(cbind(c(0, 7, 1, 3)), c(2, 2))
expect_equal(sv_spanning_tree(line)[1:2], data.frame(parent = c(NA, 4L, 1L, 3L), length = c(0, 4, 1, 2)))

found <- summary(model, label = truth)
expect_equal(found$adjusted_rand, 1)
expect_equal(found$columns, c("a", "b"))
expect_equal(found$cluster_profiles[[2]]$means, unname(means[2, ]))
expect_stdout(print(found), "Cluster 2: 40 rows")
expect_stdout(print(model), "3 clusters of 60, 40, 20 rows")
expect_equal(summary(model, blobs[1:100, ], clusters = truth[1:100])$clusters, 2)
