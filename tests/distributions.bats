load common

@test "the distributions match R, far into the tail" {
    unit distributions <"$REFERENCE/distributions.tsv"
}

@test "orders and ranks follow their definitions" {
    unit ranks
}
