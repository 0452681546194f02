# Compares an expected text with an actual one, word by word. Numbers may differ by the tolerance:
# absolute, relative if it ends in r, or "shown" for half of the expected number's last digit.
# An expected line or word "..." accepts all that follows it. An expected text that is blank or holds
# an #error line is what a failed command left, and matches nothing.

function is_number(word) {
    return word ~ /^[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?$/
}

function magnitude(x) {
    return x < 0 ? -x : x
}

function allowed(word, parts, point) {
    if (tolerance != "shown")
        return tolerance ~ /r$/ ? magnitude(word) * substr(tolerance, 1, length(tolerance) - 1) : tolerance + 0
    split(tolower(word), parts, "e")
    point = index(parts[1], ".")
    return 0.500001 * 10 ^ (parts[2] - (point ? length(parts[1]) - point : 0))
}

function differ(why) {
    printf "line %d: %s\n  expected: %s\n  actual:   %s\n", FNR, why, expected[FNR], $0
    failed = 1
    exit 1
}

NR == FNR {
    expected[++lines] = $0
    expected_words += NF
    broken += /^#error /
    next
}

!expected_words || broken {
    differ("the expected text is blank, or an error")
}

expected[FNR] ~ /^ *\.\.\.$/ {
    open_ended = 1
    exit
}

{
    seen = FNR
    count = split(expected[FNR], words)
    for (i = 1; i <= count && words[i] != "..."; i++) {
        if (is_number(words[i]) && is_number($i) ? magnitude($i - words[i]) > allowed(words[i]) : words[i] "" != $i "")
            differ("word " i " differs")
    }
    if (i > count && NF != count)
        differ("the number of words differs")
}

END {
    if (!failed && !open_ended && seen != lines) {
        printf "expected %d lines, and got %d\n", lines, seen
        exit 1
    }
}
