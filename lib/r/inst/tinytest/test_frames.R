quietly <- function(code) suppressWarnings(suppressMessages(code))
set.seed(1)
n <- 60
shops <- data.frame(
  shop_id = 1000L + seq_len(n),
  sales = round(rlnorm(n, 8, 2), 2),
  staff = sample(2:40, n, TRUE),
  region = factor(sample(c("north", "south", "east"), n, TRUE), c("south", "north", "east", "unused")),
  size = factor(sample(c("S", "M", "L"), n, TRUE), c("S", "M", "L"), ordered = TRUE),
  owner = sample(c("Zo\u00eb", "Ren\u00e9", "Ann"), n, TRUE),
  open = sample(c(TRUE, FALSE), n, TRUE),
  since = as.Date("2020-01-01") + sample(900, n),
  seen = as.POSIXct("2024-03-01 12:00:00", tz = "UTC") + sample(1e6, n)
)
for (column in 2:9) shops[column, column] <- NA
used <- names(shops)[-1]

# Each type has its kind, and every cell that is there comes back as it was.
model <- quietly(sv_som(shops, columns = used, grid = c(3, 3)))
expect_equal(model$columns$kind, c("number", "number", "category", "ordinal", "category", "flag", "date", "date"))
expect_equal(model$rows$id, as.character(shops$shop_id))
filled <- quietly(predict(model, shops, "filled"))
expect_false(anyNA(filled))
expect_equal(levels(filled$size), c("S", "M", "L"))
for (name in used) {
  known <- !is.na(shops[[name]])
  expect_equal(format(filled[[name]][known]), format(shops[[name]][known]), info = name)
}

# A frame is read as its file is.
path <- tempfile(fileext = ".csv")
write.csv(shops[names(shops) != "owner"], path, row.names = FALSE)
from_file <- quietly(sv_som(path, columns = setdiff(used, "owner"), kind = list(size = c("S", "M", "L"))))
from_frame <- quietly(sv_som(shops, columns = setdiff(used, "owner")))
expect_identical(from_file$rows, from_frame$rows)
expect_equal(quietly(sv_read(path))$sales, shops$sales)
expect_equal(quietly(sv_read(path))$since, shops$since)

# New rows go by name, whatever their order, the order of their levels, their encoding and their time zone.
other <- shops[rev(names(shops))]
other$region <- as.character(other$region)
other$size <- factor(other$size, c("L", "M", "S"), ordered = FALSE)
other$owner <- iconv(other$owner, "UTF-8", "latin1")
attr(other$seen, "tzone") <- "Asia/Tokyo"
other$remark <- "not used"
expect_identical(quietly(predict(model, other)), model$rows)
expect_equal(quietly(predict(model, shops[7, ]))$unit, model$rows$unit[7])
expect_error(predict(model, shops[-2]), "sales", class = "somviz_data_error")

unseen <- transform(shops[10, ], region = "west")
expect_warning(placed <- predict(model, unseen), "west", class = "somviz_note")
expect_identical(placed, predict(model, transform(unseen, region = NA)))

# Bytes that are in no declared encoding, and are not UTF-8, are refused.
if (l10n_info()$`UTF-8`) {
  garbled <- shops
  garbled$owner[20] <- "Ren\xe9"
  expect_error(sv_som(garbled), "row 20", class = "somviz_format_error")
}

# A code for missing is found, and the model keeps it.
coded <- iris[1:4]
coded$Sepal.Width[c(3, 60, 110)] <- -999
expect_warning(model <- sv_som(coded), "-999", class = "somviz_note")
gaps <- replace(coded, coded == -999, NA)
expect_identical(model$rows, sv_som(gaps)$rows)
expect_identical(quietly(predict(model, as.matrix(coded))), model$rows)

# Row names name results and pictures. Numbers that are left from a subset only name results.
arrests <- sv_map(USArrests)
expect_identical(rownames(arrests$rows), rownames(USArrests))
expect_null(arrests$rows[["id"]])
expect_true(grepl("Nevada", plot(arrests, mark = "Nevada", file = tempfile(fileext = ".svg"))))
expect_identical(rownames(predict(model, iris[c(9, 4), ])), c("9", "4"))

# A matrix column is its columns. A list is skipped, and a subclass of data.frame is a frame.
nested <- data.frame(first = iris[[1]], rest = I(as.matrix(iris[2:4])), junk = I(as.list(1:150)))
class(nested) <- c("tbl_df", "tbl", "data.frame")
expect_warning(suppressMessages(model <- sv_som(nested)), "junk")
expect_equal(model$columns$name, c("first", paste0("rest.", names(iris)[2:4])))
expect_identical(model$rows, sv_som(iris[1:4])$rows)

waits <- data.frame(wait = as.difftime(c(1, 2.5, 4, 7), units = "mins"), load = c(0.3, 0.1, 0.8, 0.6))
expect_equal(predict(sv_som(waits), waits, "filled")$wait, c(60, 150, 240, 420))

# A name that read.csv() has changed still finds its column.
spaced <- stats::setNames(iris[1:2], c("sepal length", "width (cm)"))
model <- sv_som(spaced)
expect_identical(predict(model, data.frame(spaced[2:1])), model$rows)

expect_error(sv_som(iris[0, ]), "no rows", class = "somviz_data_error")
expect_error(sv_som(mean), "function", class = "somviz_argument_error")
expect_error(sv_som(array(1:8, c(2, 2, 2))), "dimensions", class = "somviz_argument_error")

# Nothing is read past a column's end, or past the range of Arrow's times.
ragged <- structure(list(a = runif(500), b = c(1, 2, 3)), class = "data.frame", row.names = c(NA, -500L))
expect_error(sv_som(ragged), '"b" has 3 rows, and its frame 500', class = "somviz_argument_error")
expect_error(sv_som(data.frame(a = 1:3 / 7, when = .Date(1.6e12 + 1:3))), "290,000 years", class = "somviz_data_error")
hollow <- iris[1:4]
hollow$none <- matrix(0, 150, 0)
expect_equal(suppressMessages(sv_som(hollow, epochs = 1))$columns$name, names(iris)[1:4])
