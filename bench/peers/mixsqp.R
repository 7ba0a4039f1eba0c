# The zero-truncated Poisson NPMLE of a spectrum file by mixsqp, on a fixed grid of rates.
# Usage: Rscript mixsqp.R SPECTRUM [GRID_POINTS]
# Prints the log-likelihood, and the seconds spent after reading: on the matrix, and in mixsqp alone.
suppressMessages(library(mixsqp))
args <- commandArgs(trailingOnly = TRUE)
points <- if (length(args) > 1) as.integer(args[2]) else 300
spectrum <- read.delim(args[1], comment.char = "#")
spectrum <- spectrum[spectrum$degree > 0, ]

start <- Sys.time()
# The grid is even in the square root of the rate, where a count's deviation is constant.
rates <- seq(0, sqrt(max(spectrum$degree)), length.out = points)^2
kernel <- outer(spectrum$degree, rates, function(j, rate) {
  ifelse(rate == 0, as.numeric(j == 1), dpois(j, rate) / -expm1(-rate))
})
kernel <- kernel[, colSums(kernel) > 0]
built <- Sys.time()
# The banded kernel has full rank, so the default low-rank approximation only costs time.
fit <- mixsqp(kernel, spectrum$count, control = list(verbose = FALSE, tol.svd = 0))
end <- Sys.time()

cat(sprintf(
  '{"log_likelihood":%.6f,"seconds":%.4f,"solver_seconds":%.4f}\n',
  sum(spectrum$count * log(kernel %*% fit$x)),
  difftime(end, start, units = "secs"), difftime(end, built, units = "secs")
))
