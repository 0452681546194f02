# The benchmark's table of cases. Nothing is timed here.

load common

CASES=$ROOT/tests/bench/cases.tsv

@test "every program has a case in the benchmark" {
    diff <(basename -s .c "$ROOT"/filters/*.c | sort) <(cells command <"$CASES" | cut -d ' ' -f 1 | sort -u)
}

@test "each case has a name of its own, and a recipe for its inputs" {
    [ -z "$(cells case <"$CASES" | sort | uniq -d)" ]
    cells inputs <"$CASES" | tr -d '|' | tr , '\n' | grep -vx NA | xargs make -n -f "$ROOT/tests/bench/inputs.mk"
}
