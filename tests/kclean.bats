# call: samples|a_x|-f @
load common

# reach [X] [Y]: a simulated reach of 0.4 m from 1 to 2 s, with 0.1 mm of noise. X and Y may spoil x and y.
reach() {
    generate 't u x y' 360 "i / 120, u = (i < 120 ? 0 : i > 240 ? 1 : i / 120 - 1),
        (x = 0.2 + 0.4 * u^3 * (10 - 15 * u + 6 * u^2) + sin(i * i) / 1e4) ? (${1:-x}) : 0,
        (y = 0.5 + x / 3 + cos(i * i) / 1e4) ? (${2:-y}) : 0" | cut -f 1,3,4
}

# The numbers of the samples whose x is blanked, each with its rule.
blanked() {
    kclean --explain changes "$@" | awk '$2 ~ /x$/ { printf "%s%.0f %s", n++ ? " " : "", $1 * 120, $4 } END { print n ? "" : "none" }'
}

@test "kclean blanks spikes, swapped labels and junk rows, and nothing beside them" {
    [ "$(reach | blanked)" = none ]
    [ "$(reach 'x + (i == 180) * 0.015' | blanked)" = '180 leap' ]
    [ "$(reach 'x + (i == 2 || i == 357) * 0.3' | blanked)" = '2 leap 357 leap' ]
    [ "$(reach 'x + (i < 2 || i == 359) * 0.3' | blanked)" = '0 leap 1 leap 359 leap' ]
    reach '(i >= 150 && i < 190 ? 0.9 : x)' '(i >= 150 && i < 190 ? 0.1 : y)' | blanked >swap
    [ "$(cat swap)" = "$(seq 150 189 | sed 's/$/ leap/' | xargs)" ]
}

@test "kclean finds a small spike beside a huge one" {
    [ "$(reach 'x + (i == 50) * 70 + (i == 300) * 0.02' | blanked)" = '50 leap 300 leap' ]
}

@test "kclean blanks a freeze, in mid-reach or to the end" {
    reach | awk -v OFS='\t' 'NR > 172 && NR < 177 { $2 = x; $3 = y } { x = $2; y = $3 } 1' | blanked >middle
    [ "$(cat middle)" = '171 frozen 172 frozen 173 frozen 174 frozen' ]
    reach | awk -v OFS='\t' 'NR > 182 { $2 = x; $3 = y } { x = $2; y = $3 } 1' | kclean >end.tsv
    [ "$(grep -c NA end.tsv)" -eq 179 ]
}

@test "kclean blanks a freeze at rest, if the tracker jitters there and repeats nothing else" {
    hold() {
        awk -v OFS='\t' 'NR > 42 && NR < 46 { $2 = x; $3 = y } { x = $2; y = $3 } 1'
    }
    reach | hold | blanked | is '41 frozen 42 frozen 43 frozen'
    reach 'int(x * 5000) / 5000' 'int(y * 5000) / 5000' | hold | blanked | is none
    reach '0.2 + 0.4 * u^3 * (10 - 15 * u + 6 * u^2)' 0.5 | kbutter --cutoff 20 | blanked | is none
}

@test "a smooth movement is no leap, though it lasts only a few samples" {
    generate 'trial t samples u x y' 4000 'k = int(i / 40), i % 40 / 120, n = 6 + k / 5,
        u = ((u = (i % 40 - 6 - sin(k)) / n) < 0 ? 0 : u > 1 ? 1 : u),
        0.1 + 0.3 * u^3 * (10 - 15 * u + 6 * u^2) + sin(i * i) / 2e4, 0.2 + cos(i * i) / 2e4' >fast.tsv
    kclean fast.tsv | cmp - fast.tsv
}

@test "the frames of a slow camera, each held for some rows, are no jumps" {
    # The simulated camera errs for single frames, which last 3 or 4 rows, and never freezes.
    ksim game -n 3 | kclean --explain changes | grep _x >changes.tsv
    cut -f 7 changes.tsv | sort -u | is leap
    awk '{ run = $4 - last < 0.015 && $4 > last ? run + 1 : 1; last = $4 } run > 4 { exit 1 }' changes.tsv

    held() {
        reach | awk -v OFS='\t' "NR > 1 && (NR % 4 != 2 || $1) { \$2 = x; \$3 = y } { x = \$2; y = \$3 } 1"
    }
    [ "$(held 0 | blanked)" = none ]
    held 'NR > 150 && NR < 200' | blanked | grep '^149 frozen .* 199 frozen$'
}

@test "a jump that is never undone is no speed, and --as-is keeps it" {
    reach 'x + (i >= 200) * 0.3' >jump.tsv
    [ "$(blanked <jump.tsv)" = '199 leap 200 leap' ]
    [ "$(kpath jump.tsv | cells peak_speed)" = NA ]
    holds "$(kpath --as-is jump.tsv | cells peak_speed) > 15"
    kclean --as-is jump.tsv | cmp - jump.tsv
}

@test "kclean goes by confidence, and marks a threshold of the user's as applied" {
    reach | keval 'likelihood = row() == 11 ? 0.5 : row() == 21 ? 0.2 : 0.9' >sure.tsv
    [ "$(blanked <sure.tsv)" = '10 confidence 20 confidence' ]
    kclean --min-confidence 0.3 sure.tsv | kbutter -c 6 >out.tsv
    [ "$(cells x <out.tsv | grep -c NA)" -eq 1 ]
    head -n 1 out.tsv | grep likelihood_checked
    [ "$(reach | keval 'confidence = 0.4' | blanked)" = none ]
    reach | kcut -r x=a_x,y=a_y | keval 'a_visibility = 0.4' | kclean >hidden.tsv
    [ "$(grep -c NA hidden.tsv)" -eq 360 ]
}

@test "a code in one axis, or in a lone column, is a gap, and so are zeros at exact rest" {
    reach x '(i == 70 ? -999 : y)' | kbutter -c 6 | sed -n 72p | cut -f 2,3 | is 'NA NA'
    reach '(i == 70 ? 0 : x)' '(i == 70 ? 0 : y)' | kbutter -c 6 -f x | sed -n 72p | cut -f 2,3 | is 'NA NA'
    generate 't knee' 50 'i / 100, (i == 9 ? 9999 : 30 + i / 3)' | kgsmooth -s 0.02 | sed -n 11p | is '0.09 NA'
    generate 't x y' 200 'i / 120, (i > 20 && i < 23 ? 0 : 0.3 + (i > 100) * (i - 100) / 500), (i > 20 && i < 23 ? 0 : 0.1)' >still.tsv
    [ "$(blanked <still.tsv)" = '21 code 22 code' ]
}

@test "kclean knows the eye trackers' codes, and gaze averaged with an eye at 0, 0" {
    generate 't x_px y_px' 100 'i / 120, (i == 5 ? -1 : i == 9 ? -1920 : (800 + i % 3) / (i > 50 && i < 53 ? 2 : 1)),
        (i == 5 ? -1 : i == 9 ? -1080 : (400 + i % 2) / (i > 50 && i < 53 ? 2 : 1))' >gaze.tsv
    [ "$(kclean --explain changes gaze.tsv | grep x_px | cut -f 4 | xargs)" = 'code code one-eye one-eye' ]
}

@test "kclean leaves tremor, impacts, whole pixels, saccades and accelerations alone" {
    generate 't x y' 900 'i / 30, 0.4 + 0.03 * sin(i * 1.7) * sin(i / 50) ^ 8, 0.2 + 0.02 * cos(i * 1.7)' >tremor.tsv
    generate 't x y' 900 'i / 100, i / 900, 1 - (i % 90 / 45 - 1) ^ 2 + sin(i * i) / 1e4' >bounce.tsv
    generate 't x y' 300 'i / 100, 0.1 + (i < 40 ? i : 40) / 20, 0.3 + (i < 40 ? i : 40) ^ 2 / 4000' >stop.tsv
    generate 't x y' 2000 'i / 100, int(300 + 90 * sin(i / 31) ^ 9 + sin(i * i) / 2), int(200 + 15 * sin(i / 13) ^ 5)' >pen.tsv
    generate 't x y' 900 'i / 60, 100 + int(i / 15) % 9 * 80 + sin(i * i), 300 + int(i / 135) * 40 + cos(i * i)' >gaze.tsv
    generate 't acc_x acc_y' 300 'i / 100, sin(i / 9) + (i == 99) * 9, cos(i / 9)' >acc.tsv
    generate 't emg' 300 'i / 100, sin(i / 9) + (i == 99) * 9' >lone.tsv
    reach 'x + (i >= 30 && i < 90) * 0.004' >shift.tsv
    for file in tremor bounce stop pen gaze acc lone shift; do
        kclean $file.tsv | cmp - $file.tsv
    done
}

@test "kclean --max-speed blanks a stray that drifts in too smoothly for the other rules" {
    reach 'x + (i > 40 && i < 60) * 0.2 * sin(pi * (i - 40) / 20) ^ 2' >drift.tsv
    [ "$(blanked <drift.tsv)" = none ]
    blanked --max-speed 1 <drift.tsv | grep '^42 speed .* 57 speed'
}

@test "kclean --missing serves a table with no time, and spares its keys" {
    table 'subject fm site' '9 9.0 n/k' '7 31 Leeds' '9 -9 York' >scores.tsv
    kclean --missing 9,-9,N/K scores.tsv | is 'subject fm site' '9 NA NA' '7 31 Leeds' '9 NA York'
    kclean --missing 9 -f site scores.tsv | cmp - scores.tsv
    kclean --missing -9 --explain changes scores.tsv | is 'subject t column value rule' '9 NA fm -9 code'
}

@test "kclean --sort mends the order, as the messages promise" {
    table 't x' '0 1' '0.02 3' '0.01 2' '0.03 4' 'NA 9' '0.04 5' >swapped.tsv
    fails 1 'line 4.*kclean --sort' kbutter -c 6 swapped.tsv
    [ "$(kclean --sort swapped.tsv 2>said | cells x | xargs)" = '1 2 3 4 5' ]
    grep '1 of 6 rows are dropped' said
    generate 't x' 30 '(i ? 1700000000 + i / 50 : 0), i' >stray.tsv
    fails 1 'line 2.*far from the rest.*kclean --sort' kresample stray.tsv
    [ "$(kclean --sort stray.tsv | kresample | wc -l)" -eq 30 ]
}

@test "kclean writes the same bytes on any number of threads" {
    generate 'trial t x y' 30000 'int(i / 500), i / 100, sin(i / 40) + (i % 333 == 7), 0.2' >many.tsv
    same_for_any_jobs many.tsv kclean
    [ "$(grep -c NA one.out)" -eq 91 ]
}
