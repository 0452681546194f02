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

# Each folder of lib beside each that it includes.
includes() {
    cd "$ROOT/lib" && grep -o '^#include "[a-z]*/' ./*/*.[ch] | sed -E 's|^\./([a-z]*)/.*"(.*)/|\1 \2|' | sort -u
}

@test "calls go only down the floors, and never in a circle" {
    (includes) >pairs
    tsort pairs
    methods='signal|motion|gaze|mixture|model|stats|sim'
    grep -E "^($methods) math$" pairs
    [ -z "$(grep -E "^($methods) " pairs | grep -vE " ($methods|math)$")" ]
    [ "$(grep '^math ' pairs)" = 'math math' ]
}
