# Runs the examples of the README and the man pages.
#
# An example is an indented line that begins with "$ ". It goes on while a line ends in | or \.
# The lines after it, up to a blank one, are its output: rounded, aligned, and perhaps cut short
# by "...". With none, it need only succeed. A text's examples run in turn, in one folder.

# The literal displays of a page, with mdoc's escapes undone.
# shellcheck disable=SC2016 # the backtick is text
page_text() {
    sed -n '/^\.Bd -literal/,/^\.Ed/{ s/^\.[BE]d.*//; s/\\&//g; s/\\(ga/`/g; s/\\e/\\/g; p; }' "$1"
}

split_examples() {
    awk '
        /^ *\$ / { state = "command"; n++; sub(/^ *\$ /, "") }
        /^ *$/ { state = "" }
        state == "output" { print > (folder "/" n ".expected") }
        state == "command" { print > (folder "/" n ".command"); if (!/[|\\]$/) state = "output" }
        END { print n + 0 }' folder="$1"
}

# run_examples NAME <TEXT
run_examples() {
    local count n examples=$BATS_TEST_TMPDIR/$1.examples
    mkdir "$examples" "$examples/work"
    count=$(split_examples "$examples")
    [ "$count" -gt 0 ] || { echo "$1 has no example" && return 1; }
    for ((n = 1; n <= count; n++)); do
        (cd "$examples/work" && bash -e "../$n.command" </dev/null >"../$n.actual") &&
            ! grep '^#error' "$examples/$n.actual" &&
            { [ ! -f "$examples/$n.expected" ] ||
                near shown "$(cat "$examples/$n.expected")" "$(cat "$examples/$n.actual")"; } && continue
        echo "$1: this example fails:"
        cat "$examples/$n.command"
        return 1
    done
}
