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

@test "the distributions match R, far into the tail" {
    unit distributions <"$REFERENCE/distributions.tsv"
}

@test "orders and ranks follow their definitions" {
    unit ranks
}

# Each folder of lib beside each that it includes.
includes() {
    cd "$ROOT/lib" && grep -o '^#include "[a-z]*/' ./*/*.[ch] | sed -E 's|^\./([a-z]*)/.*"(.*)/|\1 \2|' | sort -u
}

@test "calls go only down the floors, and never in a circle" {
    (includes) >pairs
    tsort pairs
    methods='signal|motion|gaze|mixture|model|stats|sim'
    grep -E "^($methods) " pairs >of_methods
    run -1 grep -vE " ($methods|math)$" of_methods
    [ "$(grep '^math ' pairs)" = 'math math' ]
}
