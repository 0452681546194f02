# Times R on the statistics jobs of tests/bench/cases.tsv, as bench.py does for Python.
# Each job reads only the columns that it needs, and gives some of the columns that kine writes.
suppressMessages({
    library(data.table)
    library(lme4)
})
setDTthreads(0)

columns <- function(path, ...) fread(path, select = c(...), showProgress = FALSE)

jobs <- list(
    welch = function(path) {
        d <- columns(path, "arm", "y")
        left <- d$arm == "left"
        list(statistic = t.test(d$y[left], d$y[!left])$statistic)
    },
    anova = function(path) list(statistic = oneway.test(y ~ site, columns(path, "site", "y"))$statistic),
    ranks = function(path) {
        d <- columns(path, "arm", "y")
        left <- d$arm == "left"
        list(p = wilcox.test(d$y[left], d$y[!left], exact = FALSE)$p.value)
    },
    chi2 = function(path) {
        counts <- columns(path, "site", "arm")[, .N, by = .(site, arm)]
        list(statistic = chisq.test(xtabs(N ~ site + arm, counts))$statistic)
    },
    correlation = function(path) with(columns(path, "x", "y"), list(r = cor.test(x, y)$estimate)),
    score = function(path) {
        with(columns(path, "x", "y"), {
            middle <- median(y)
            list(rmse = sqrt(mean((x - y)^2)), r = cor(x, y), accuracy = mean((x >= middle) == (y >= middle)))
        })
    },
    icc = function(path) {
        x <- as.matrix(dcast(columns(path, "subject", "visit", "arm", "y"), subject + visit ~ arm, value.var = "y")[, -(1:2)])
        n <- nrow(x)
        k <- ncol(x)
        between <- k * var(rowMeans(x))
        raters <- n * var(colMeans(x))
        within <- sum((x - rowMeans(x))^2) / (n * (k - 1))
        error <- (n * within - raters) / (n - 1)
        single <- c((between - within) / (between + (k - 1) * within),
                    (between - error) / (between + (k - 1) * error + k * (raters - error) / n),
                    (between - error) / (between + (k - 1) * error))
        list(icc = c(single, k * single / (1 + (k - 1) * single)))
    },
    linear = function(path) {
        list(estimate = coef(summary(lm(y ~ x + site * arm, columns(path, "y", "x", "site", "arm"))))[, 1])
    },
    mixed = function(path) {
        d <- columns(path, "y", "x", "arm", "subject")
        list(estimate = fixef(lmer(y ~ x + arm + (1 | subject), d, control = lmerControl(calc.derivs = FALSE))))
    }
)

for (line in strsplit(readLines("stdin"), "\t")) {
    job <- jobs[[line[2]]]
    if (is.null(job)) next
    times <- c()
    while (length(times) < 5 && sum(times) < 1) {
        began <- Sys.time()
        theirs <- job(line[3])
        times <- c(times, as.numeric(Sys.time() - began, units = "secs"))
    }
    ours <- fread(line[4])
    agrees <- isTRUE(all.equal(as.list(ours)[names(theirs)], lapply(theirs, unname), tolerance = 1e-4))
    cat(sprintf("%s\t%.3f\t%s\n", line[1], 1000 * median(times), if (agrees) "yes" else "no"))
}
