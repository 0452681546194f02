# With a tracking fault anywhere in a simulated reach, each measure is NA or nearly right.

load common

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    # Curved reaches of 0.7 to 1.3 s, at 60, 100 and 120 Hz, with 0.05 mm of noise.
    generate 'subject t u s x y z' 1800 'k = int(i / 300), i % 300 / (k % 3 ? 80 + 20 * (k % 3) : 60),
        u = ((u = (i % 300 / (k % 3 ? 80 + 20 * (k % 3) : 60) - 0.6) / (0.7 + 0.12 * k)) < 0 ? 0 : u > 1 ? 1 : u),
        s = u^3 * (10 - 15 * u + 6 * u^2), 0.2 + 0.35 * s + sin(i * i) / 2e4,
        0.3 + 0.1 * s + 0.06 * sin(pi * s) + cos(i * i) / 2e4, 0.8 + 0.1 * s * s + sin(i * i + 1) / 2e4' |
        cut -f 1,2,5- | awk -v copies=8 -v seed="${SEED:-20270102}" -f "$ROOT/tests/faults.awk" >faulty.tsv
    kbutter --cutoff 6 faulty.tsv >filtered.tsv
    cut -f 1-4 faulty.tsv | uniq | grep -v clean | grep -c brief >briefs
}

judge() {
    awk -v briefs="$(cat "$BATS_FILE_TMPDIR/briefs")" -f "$ROOT/tests/faults_judge.awk"
}

@test "faults leave onsets right or NA" {
    konset "$BATS_FILE_TMPDIR/filtered.tsv" | judge
    konset "$BATS_FILE_TMPDIR/faulty.tsv" | judge
}

@test "faults leave distance, speed and windows right or NA" {
    kpath --window 0.5 "$BATS_FILE_TMPDIR/filtered.tsv" | judge
}

@test "faults leave the work area right or NA" {
    khull --plane xy "$BATS_FILE_TMPDIR/filtered.tsv" | judge
    khull --plane xy "$BATS_FILE_TMPDIR/faulty.tsv" | judge
}

@test "faults leave the measures of a reach right or NA" {
    konset --crop "$BATS_FILE_TMPDIR/filtered.tsv" | kreach | judge
}

@test "faults leave J right or NA" {
    ktgdm --wide --sigma 0.02,8.8 "$BATS_FILE_TMPDIR/filtered.tsv" | judge
}

@test "without the checks, the same faults give wrong numbers" {
    konset --as-is --any-unit --min-peak 0.05 "$BATS_FILE_TMPDIR/faulty.tsv" >onsets.tsv
    run -1 judge <onsets.tsv
    holds "$(grep -c wrong <<<"$output") > 200"
}

# abrupt [FROM TO]: a reach along x that starts at full speed at 1 s, bows by 3 mm, and lacks some time.
abrupt() {
    generate 't u x y' 300 'i / 100, u = (i < 100 ? 0 : i > 160 ? 1 : (i - 100) / 60),
        0.3 * sin(pi * u / 2) + sin(i * i) / 5e4, 0.003 * sin(pi * u) + cos(i * i) / 5e4' |
        cut -f 1,3,4 | awk -v from="${1:-9}" -v to="${2:-9}" '!($1 > from && $1 < to)' | kbutter --cutoff 6
}

@test "a brief gap over an abrupt start costs the peak, but not the distance" {
    abrupt 0.995 1.075 | kpath 2>said >gap.tsv
    cells peak_speed <gap.tsv | is NA
    grep 'gaps could change the peak speed' said
    near 0.003 "$(abrupt | kpath | cells distance)" "$(cells distance <gap.tsv)"
    near 0.01 "$(abrupt | kpath | cells peak_speed)" "$(abrupt 1.295 1.375 | kpath | cells peak_speed)"
}

@test "a brief gap costs the area of a thin hull, unless it is at rest" {
    abrupt 1.255 1.345 | khull | cells area | is NA
    near 1e-5 "$(abrupt | khull | cells area)" "$(abrupt 2.255 2.345 | khull | cells area)"
}

@test "a brief gap near the end of a reach costs its smoothness, but one in the middle does not" {
    smoothness() {
        generate 't x y' 101 'i / 100, (i > '"$1"' && i < '"$1"' + 5 ? "NA" : 0.1 - 0.1 * cos(pi * i / 100)), 0' |
            kreach | cells sparc
    }
    smoothness 92 | is NA
    near 0.001 "$(smoothness 200)" "$(smoothness 40)"
}
