# Writes tests/reference/summary.tsv, for the input that tests/ksummary.bats generates.
i <- 0:499
x <- ifelse(i %% 11 == 0, NA, round(40 * sin(i)) + 20)
describe <- function(x) {
    x <- x[!is.na(x)]
    angle <- x * pi / 180
    c(n = length(x), sum = sum(x), mean = mean(x), sd = sd(x), min = min(x), max = max(x),
      median = median(x), q2.5 = quantile(x, 0.025, names = FALSE),
      q75 = quantile(x, 0.75, names = FALSE), first = x[1], last = x[length(x)],
      circmean = atan2(sum(sin(angle)), sum(cos(angle))) * 180 / pi)
}
rows <- t(sapply(split(x, (i * i) %% 7)[c("0", "1", "4", "2")], describe))
write.table(data.frame(g = rownames(rows), column = "x", rows), "tests/reference/summary.tsv",
            sep = "\t", quote = FALSE, row.names = FALSE)
