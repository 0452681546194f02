# The assertions of common.bash can fail.

load common

@test "near holds numbers to the tolerance, and words and shape exactly" {
    near 0.1 $'a 1\nNA 2' $'a\t1.05\nNA 2'
    near 0.1r 100 109
    near shown '0.33 ...' '0.334 more'
    run -1 near 0.1r 100 111
    run -1 near shown 0.33 0.336
    for actual in 'a 1.2' 'b 1' 'a NA' a 'a 1 2' $'a 1\na 1' ''; do
        run -1 near 0.1 'a 1' "$actual"
    done
}

@test "near does not take two failures for agreement" {
    for text in '' $'\t\n\t' $'x\n#error kbutter: it broke'; do
        run -1 near 0 "$text" "$text"
    done
}

@test "no condition holds of a missing number" {
    holds '0.5 < 1'
    for value in 2 NA -nan ''; do
        run -1 holds "$value < 1"
    done
}
