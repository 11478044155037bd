rows <- matrix(runif(4000), ncol = 4)
endless <- function(progress) sv_som(rows, epochs = 1e7, threads = 2, progress = progress)
threads <- function() length(dir("/proc/self/task"))
before <- threads()

interrupt <- function(stage, fraction) tools::pskill(Sys.getpid(), tools::SIGINT)
expect_identical(tryCatch(endless(interrupt), interrupt = function(signal) "stopped"), "stopped")

expect_error(endless(function(stage, fraction) stop("enough of ", stage)), "enough of ")
expect_identical(callCC(function(leave) endless(function(stage, fraction) leave(fraction <= 1))), TRUE)

limited <- function() {
  on.exit(setTimeLimit())
  setTimeLimit(elapsed = 0.1)
  endless(FALSE)
}
expect_error(limited(), "time limit")

# The library's threads and objects are gone, and it works as before.
expect_equal(threads(), before)
expect_equal(.Call(somviz:::C_handle_count), 0)
expect_equal(nrow(sv_som(rows, grid = c(2, 2))$rows), 1000)
