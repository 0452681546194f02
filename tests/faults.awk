# Copies trials, with a tracking fault put somewhere into each copy.
#
# The input has the columns subject t x y z, a subject being one trial. The output adds the keys
# condition (the fault), task (brief or long) and trial, and a likelihood. Set `copies` and `seed`.

function uniform(low, high) {
    seed = seed * 16807 % 2147483647
    return low + (high - low) * seed / 2147483647
}

function put_copy(fault, brief, copy,    first, count, size, offset, i, a, hit, cells, stamp) {
    count = fault ~ /spike|junk/ ? 1 : int(brief ? uniform(1, 0.08 * rate + 1) : uniform(0.12, 0.8) * rate)
    # The last row stays, as a recording without its last rows is only a shorter one.
    first = fault == "junk" ? (copy % 2 ? 1 : n) : int(uniform(2, n - count + (fault == "absent" ? 1 : 2)))
    size = exp(uniform(log(fault == "spike" ? 0.02 : 0.08), log(0.5)))
    for (a = 1; a <= 3; a++) offset[a] = size * uniform(0.3, 0.8) * (uniform(-1, 1) < 0 ? -1 : 1)
    for (i = 1; i <= n; i++) {
        hit = i >= first && i < first + count
        if (hit && fault == "absent") continue
        stamp = t[i] + (fault == "jitter" && i > 1 && i < n ? uniform(-0.3, 0.3) / rate : 0)
        cells = ""
        for (a = 1; a <= 3; a++)
            cells = cells OFS (!hit || fault ~ /clean|jitter/ ? p[i, a] : fault == "zero" ? 0 : \
                fault == "code" ? -9999 : fault == "empty" ? "NA" : fault == "frozen" ? p[first - 1, a] : \
                fault == "doubt" ? p[i, a] + uniform(-0.02, 0.02) : p[i, a] + offset[a])
        print (name, fault, brief ? "brief" : "long", copy, stamp cells, hit && fault == "doubt" ? 0.2 : 0.99)
    }
}

function put_copies(    faults, f, copy) {
    rate = (n - 1) / (t[n] - t[1])
    put_copy("clean", 1, 0)
    split("spike junk swap frozen zero code doubt empty absent jitter", faults, " ")
    for (f = 1; f <= 10; f++)
        for (copy = 1; copy <= copies; copy++)
            put_copy(faults[f], faults[f] ~ /spike|junk/ || (faults[f] != "jitter" && copy % 2), copy)
    n = 0
}

BEGIN { FS = OFS = "\t"; CONVFMT = OFMT = "%.7f" }
NR == 1 { print "subject", "condition", "task", "trial", "t", "x", "y", "z", "likelihood"; next }
$1 != name && n > 0 { put_copies() }
{ name = $1; t[++n] = $2; for (a = 1; a <= 3; a++) p[n, a] = $(a + 2) }
END { put_copies() }
