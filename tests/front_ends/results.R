# Trains on known.csv, and prints what the models say of new.csv.
library(somviz)
known <- read.csv("known.csv")
new <- read.csv("new.csv")

placed <- predict(sv_map(known, ignore = c("plan", "value"), cluster = TRUE), new)
classifier <- sv_som(known, ignore = "value", target = "plan")
regressor <- sv_som(known, ignore = "plan", target = "value")
results <- data.frame(
  placed[c("x", "y", "cluster", "distance")],
  unit = predict(classifier, new)$unit - 1,
  plan = predict(classifier, new, "response"),
  basic = predict(classifier, new, "prob")[, "basic"],
  value = predict(regressor, new, "response")
)
write.csv(results, row.names = FALSE)
