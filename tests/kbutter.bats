# call: samples|a_x|-f @ --cutoff 6
load common

matches_scipy() {
    local column=$1
    shift
    near 1e-9 "$(cells "$column" <"$REFERENCE/butter.tsv")" \
        "$(kbutter "$@" "$REFERENCE/butter.tsv" | cells x)"
}

# The largest value of x, away from the ends.
amplitude() {
    cells t x | awk '$1 > 4 && $1 < 6 && $2 > most { most = $2 } END { print most }'
}

@test "kbutter matches SciPy for each type and order" {
    matches_scipy ringing3 --cutoff 6
    matches_scipy low3 --cutoff 6 --pad 12
    matches_scipy low8 --cutoff 20 --order 8 --pad 27
    matches_scipy high5 --cutoff 2 --order 5 --type high --pad 18
    matches_scipy band3 --cutoff 2,30 --type band --pad 21
    matches_scipy stop3 --cutoff 45,55 --type stop --pad 21
    matches_scipy causal3 --cutoff 6 --causal
}

@test "kbutter takes the line out of a run that is too short to pad" {
    head -n 8 "$REFERENCE/butter.tsv" >short.tsv
    near 1e-9 "$(cells short3 <short.tsv)" "$(kbutter --cutoff 6 short.tsv | cells x)"
}

@test "kbutter halves a wave at the cutoff, and --correct leaves 3 dB" {
    generate 't x' 1000 'i / 100, sin(2 * pi * 5 * i / 100)' >wave.tsv
    near 1e-6 0.5 "$(kbutter --cutoff 5 wave.tsv | amplitude)"
    near 1e-6 0.707107 "$(kbutter --cutoff 5 --correct wave.tsv | amplitude)"
    near 1e-6 0.707107 "$(kbutter --cutoff 5 --correct --type high wave.tsv | amplitude)"
}

@test "kbutter filters each run between long gaps alone, be they NA or absent rows" {
    generate 't x' 200 'i / 100, (i >= 80 && i < 100 ? "NA" : sin(i / 7))' >gap.tsv
    kbutter --cutoff 6 gap.tsv >whole.tsv
    [ "$(grep -c NA whole.tsv)" -eq 20 ]
    near 1e-12 "$(head -n 81 gap.tsv | kbutter --cutoff 6)" "$(head -n 81 whole.tsv)"
    near 1e-12 "$(grep -v NA whole.tsv)" "$(grep -v NA gap.tsv | kbutter --cutoff 6)"
}

@test "kbutter filters straight through a brief gap, and leaves it NA" {
    generate 't x' 200 'i / 100, sin(i / 9)' | kbutter --cutoff 6 >clean.tsv
    generate 't x' 200 'i / 100, (i >= 70 && i < 75 ? "NA" : sin(i / 9))' >gap.tsv
    near 1e-4 "$(sed '72,76s/[^[:blank:]]*$/NA/' clean.tsv)" "$(kbutter --cutoff 6 gap.tsv)"
    near 1e-4 "$(sed 72,76d clean.tsv)" "$(grep -v NA gap.tsv | kbutter --cutoff 6)"
    near 1e-4 "$(sed 72d clean.tsv)" "$(generate 't x' 200 'i / 100, sin(i / 9)' | sed 72d | kbutter --cutoff 6)"
}

@test "kbutter removes a tremor beside a brief gap too" {
    generate 't x' 300 'i / 100, sin(0.16 * pi * i)' >tremor.tsv
    for first in 150 153 156; do
        near 0.15 "$(kbutter --cutoff 6 tremor.tsv | sed "$first,$((first + 7))d")" \
            "$(sed "$first,$((first + 7))d" tremor.tsv | kbutter --cutoff 6)"
    done
}

@test "kbutter does not smooth a jump across a brief gap into a movement" {
    for gap in 1 4 9; do
        generate 't x' 200 "i / 100, (i >= 100 && i < 100 + $gap ? \"NA\" : (i >= 100))" >jump.tsv
        near 1e-9 "$(cat jump.tsv)" "$(kbutter --cutoff 6 jump.tsv)"
    done
}

@test "kbutter keeps the speed of a ramp to its ends, at a high rate and in a short run" {
    for samples in 3000 40; do
        generate 't x' $samples 'i / 1000, i * 0.0007' | kbutter --cutoff 4 | kderiv | ksummary -f d_x -s min,max | sed 1d >speeds
        near 1e-3 '0.7 0.7' "$(cat speeds)"
    done
}

@test "kbutter is right whether the samples jitter, or only their stamps" {
    generate 't x' 300 't = i / 100 + (i % 299 ? sin(i * i) / 300 : 0), sin(5 * t)' >both.tsv
    generate 't x' 300 'i / 100 + (i % 299 ? sin(i * i) / 300 : 0), sin(i / 20)' >stamps.tsv
    for file in both.tsv stamps.tsv; do
        near 0.01 5 "$(kbutter --cutoff 6 $file | kderiv | ksummary -f d_x -s max | sed 1d)"
    done
}

@test "a marker that flickers does not hide that only the stamps jitter" {
    filtered() {
        generate 't x' 300 "i / 100 + (i % 299 ? $1 * sin(i * i) : 0), sin(i / 20) / 9 + (i % 17 ? 0 : 0.01)" |
            kbutter --cutoff 6 | cells x
    }
    near 1e-9 "$(filtered 0)" "$(filtered 0.003)"
}

@test "kbutter filters every measured column, and no count, flag or label" {
    generate 't a_x elbow whole frame n flag gain site' 60 \
        'i / 100, i % 2, 90.5 + i % 2, i % 2 * 20, i * 1.5, i, i % 2, (i < 30 ? 0.5 : 1.5), "A" i' >in.tsv
    kbutter --cutoff 6 in.tsv >out.tsv
    near 0.05 '0.5 91 10' "$(cells a_x elbow whole <out.tsv | sed -n 30p)"
    [ "$(cut -f 5- in.tsv)" = "$(cut -f 5- out.tsv)" ]
    change 9 elbow 9o.5 <in.tsv >slip.tsv
    fails 1 "line 9, column elbow: '9o.5'" kbutter --cutoff 6 slip.tsv
}

@test "kbutter filters a column's derivative with it" {
    generate 't x y' 200 'i / 100, sin(i / 20) + sin(i * 2) / 99, i % 2' | kderiv -f x | kbutter -c 6 -f x >out.tsv
    near 0.01 "$(kcut -d d_x out.tsv | kderiv -f x | cells d_x | sed -n 50,150p)" "$(cells d_x <out.tsv | sed -n 50,150p)"
    [ "$(cells y <out.tsv | sort -u | xargs)" = '0 1' ]
}

@test "kbutter unwraps an angle, in degrees or radians" {
    near 1e-3 "$(generate 't a' 99 'i / 100, 150 + i')" \
        "$(generate 't a' 99 'i / 100, (330 + i) % 360 - 180' | kbutter -c 6)"
    near 1e-3 "$(generate 't a' 99 'i / 100, 5 + i / 40')" \
        "$(generate 't a' 99 'i / 100, (5 + i / 40) % (2 * pi)' | kbutter -c 6)"
}

@test "kbutter stays exact at order 7 and a tiny cutoff" {
    generate 't x' 5000 'i / 1000, 1234.5' | kbutter --cutoff 0.01 --order 7 | cells x |
        sort -u >values
    near 1e-9 1234.5 "$(sed -n 1p values)"
    near 1e-9 1234.5 "$(sed -n '$p' values)"
}

@test "kbutter filters coordinates and leaves other cells as written" {
    generate 'subject t wrist_x force' 50 '"007", i / 100, i % 2, "1.50"' | kbutter --cutoff 6 >out.tsv
    [ "$(cells subject force <out.tsv | sort -u)" = "$(table '007 1.50')" ]
    near 0.02 0.5 "$(cells wrist_x <out.tsv | sed -n 25p)"
}

@test "kbutter is not thrown by quaternions that flip their sign" {
    generate 't a_qw a_qx a_qy a_qz' 60 'i / 100, i % 3 ? -0.6 : 0.6, 0, i % 3 ? -0.8 : 0.8, 0' >q.tsv
    near 1e-12 "$(generate q 60 '0.6, 0, 0.8, 0' | sed 1d)" \
        "$(kbutter --cutoff 6 q.tsv | cells a_qw a_qx a_qy a_qz)"
    fails 2 'all of them' kbutter --cutoff 6 -f a_qx q.tsv
}

@test "kbutter --cutoff auto keeps a slow wave and drops the noise" {
    generate 't x clean' 2000 'i / 100, sin(i / 8) + (i * i * 7919 % 1009 / 1009 - 0.5) / 10, sin(i / 8)' >noisy.tsv
    chosen=$(kbutter --cutoff auto -f x --explain residual noisy.tsv | cells chosen | sort -u)
    holds "$chosen > 2 && $chosen < 8"
    kbutter --cutoff auto -f x noisy.tsv | cells x clean >pairs
    holds "$(awk '{ sum += ($1 - $2) ^ 2 } END { print sqrt(sum / NR) }' pairs) < 0.6 * 0.1 / sqrt(12)"
}

@test "kbutter --cutoff auto is where the residual rises to the noise line's value at 0 Hz" {
    generate 't x' 2000 'i / 100, sin(i / 8) + sin(i * i) / 20' >noisy.tsv
    kbutter --cutoff auto --explain residual noisy.tsv | cells cutoff residual chosen | sort -gr >falling
    near 1e-9r "$(awk '
        NR <= 9 { f += $1; r += $2; ff += $1 * $1; fr += $1 * $2; noise = (r * ff - f * fr) / (9 * ff - f * f) }
        NR > 9 && $2 >= noise { printf "%.17g", $1 + (cutoff - $1) * ($2 - noise) / ($2 - residual); exit }
        { cutoff = $1; residual = $2 }' falling)" "$(cut -f 3 falling | uniq)"
}

@test "kbutter explains its sections, response and passes" {
    generate 't x' 40 'i / 100, i == 20' >pulse.tsv
    near 1e-12 'x 1 0.5 0.5 0 0 0' "$(kbutter -c 25 -n 1 --explain sections pulse.tsv | sed 1d)"
    near 1e-12 '25 0.707106781186548 0.005' \
        "$(kbutter -c 25 -n 1 --causal --explain response pulse.tsv | cells frequency gain lag | sed -n 250p)"
    near 1e-12 "$(generate 'gain lag' 499 '1 / (1 + (sin(w = pi * (i + 1) / 1000) / cos(w)) ^ 6), 0' | sed 1d)" \
        "$(kbutter -c 25 --explain response pulse.tsv | cells gain lag)"
    near 1e-12 '0.2 1 0.5 0.5' \
        "$(kbutter -c 25 -n 1 --explain forward pulse.tsv | cells t input forward output | sed -n 21p)"
}

@test "kbutter refuses a cutoff above Nyquist or all but zero" {
    generate 't x' 50 'i / 100, i' >even.tsv
    fails 1 'below 50 Hz' kbutter --cutoff 50 even.tsv
    fails 1 'above 0.0001' kbutter --cutoff 0.00005 even.tsv
    fails 2 'cutoff HZ is required' kbutter even.tsv
    fails 2 'LOW,HIGH' kbutter --cutoff 6 --type band even.tsv
}

@test "kbutter writes the same bytes on any number of threads" {
    generate 'trial t x y' 60000 'i < 40000 ? 0 : int(i / 500), i / 100, sin(i), cos(i)' >many.tsv
    same_for_any_jobs many.tsv kbutter --cutoff 6
}

@test "kbutter filters a wide trial's channels together as it does each alone" {
    generate "t $(echo m{1..60}_x)" 700 "i / 100$(printf ', sin(i / %d)' {1..60})" >wide.tsv
    same_for_any_jobs wide.tsv kbutter --cutoff 6
    for column in m1_x m37_x m60_x; do
        kbutter --cutoff 6 -f $column wide.tsv | cells $column | cmp - <(cells $column <one.out)
    done
}

@test "kbutter agrees with the plain version of its lesson" {
    generate x 400 'sin(i / 30) + sin(i * i) / 9' >in.tsv
    for order in 1 3 4; do
        near 1e-9 "$(sed 1d in.tsv | "$BUILD/lessons/kbutter" 120 6 $order 60)" \
            "$(kbutter --rate 120 --cutoff 6 --order $order --pad 60 in.tsv | cells x)"
    done
}
