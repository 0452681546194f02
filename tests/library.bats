# The parts of the library that no one program owns.

load common

@test "numbers are read and written as libc does, on millions of values and the hard cases" {
    unit numbers
    unit columns
}

@test "the quick way to tidy rows writes what the thorough way does" {
    unit peel
}

@test "matrices, quantiles, moments and vector functions meet their definitions" {
    unit ground
}
