# Writes tests/reference/distributions.tsv: upper tails from R. Run it from the top of the tree.
#
# ptukey() keeps only eight decimal places, so the studentized range is integrated here instead.

range_tail <- function(w, k) {
    inner <- function(z) {
        share <- exp(pnorm(z - w, log.p = TRUE) - pnorm(z, log.p = TRUE))
        -k * dnorm(z) * pnorm(z)^(k - 1) * expm1((k - 1) * log1p(-pmin(share, 1)))
    }
    integrate(inner, w / 2 - 12, w / 2 + 12, rel.tol = 1e-12, abs.tol = 0)$value
}

studentized_tail <- function(q, k, df) {
    outer <- Vectorize(function(s) 2 * df * s * dchisq(df * s^2, df) * range_tail(q * s, k))
    edges <- seq(0, min(12, 45 / q), length.out = 41)
    piece <- function(a, b) integrate(outer, a, b, rel.tol = 1e-11, abs.tol = 1e-100)$value
    p <- sum(mapply(piece, head(edges, -1), edges[-1]))
    stopifnot(abs(p - ptukey(q, k, df, lower.tail = FALSE)) < 1e-3 || df < 3)
    p
}

grid <- function(kind, x, df1, df2, tail) {
    rows <- expand.grid(kind = kind, x = x, df1 = df1, df2 = df2)
    rows$p <- signif(mapply(tail, rows$x, rows$df1, rows$df2), 13)
    rows[rows$p > 1e-300, ]
}

write.table(rbind(
    grid("t", c(-2, 0.1, 1.9, 30, 1e4), c(1, 7.3, 150, 2e6, Inf), 0,
         function(x, df, unused) pt(x, df, lower.tail = FALSE)),
    grid("f", c(0.2, 1.01, 4, 300), c(1, 4.5, 9e4), c(2, 33.3, 1e6),
         function(x, df1, df2) pf(x, df1, df2, lower.tail = FALSE)),
    grid("chi2", c(0.01, 3.84, 45, 1200, 101000), c(1, 6, 41, 1e5), 0,
         function(x, df, unused) pchisq(x, df, lower.tail = FALSE)),
    grid("range", c(0.5, 4, 9, 25), c(3, 8, 100), c(1, 5.5, 300), studentized_tail)
), "tests/reference/distributions.tsv", sep = "\t", quote = FALSE, row.names = FALSE)
