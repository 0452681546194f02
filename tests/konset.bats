# call: samples|a_x|-f @,a_y
load common

# reach SIZE [OFFSET]: at 1000 Hz, a speed of sin(pi (t - 1)) from 1 to 2 s, times pi SIZE / 2.
reach() {
    generate 't x y' 3000 "i / 1000, ${2:-0} + $1 * (i < 1000 ? 0 : i > 2000 ? 1 : (1 - cos(pi * (i / 1000 - 1))) / 2), 0"
}

# speeds 'V...' [OPTION...]: konset on these speeds, at 10 Hz.
speeds() {
    local values=$1
    shift
    tr ' ' '\n' <<<"v $values" | konset --speed v --rate 10 "$@"
}

@test "konset finds where a sine crosses the threshold" {
    # asin(0.1) / pi is 0.0319, and asin(0.5) / pi is 0.1667.
    near 1e-5 '1.032 1.969 0.937 0.471239' "$(reach 0.3 | konset | sed 1d)"
    near 1e-9 '1.167 1.834' "$(reach 0.3 | konset --threshold 0.5 | cells onset offset)"
}

# drop SIZE SECONDS: a reach of that size from 1 to 3 s, and from 4 s a return of 0.3 in that time.
drop() {
    generate 't x' 6000 "i / 1000, $1 * (i < 1000 ? 0 : i > 3000 ? 2 : 1 - cos(pi * (i - 1000) / 2000)) / 2 - \
        0.15 * (i < 4000 ? 0 : i > 4000 + 1000 * $2 ? 2 : 1 - cos(pi * (i - 4000) / 1000 / $2))"
}

@test "konset finds a slow reach before a fast return" {
    # A sine crosses a tenth of its peak at asin(0.1) / pi = 0.0319 of its duration.
    for seconds in 0.15 0.25 0.6; do
        drop 0.3 $seconds >in.tsv
        near 1e-5 '1.064 2.937 0.235619' "$(konset -f x in.tsv | cells onset offset peak_speed)"
        near 1e-9 '1.064 2.937' "$(kderiv -f x in.tsv | konset --speed d_x | cells onset offset)"
        konset -f x --all in.tsv | cells movement | is 1 2
    done
    drop 0.3 0.15 | awk 'NR < 2000 || NR > 2010' | konset -f x | cells onset offset | is '1.064 2.937'
    drop 0.3 0.15 | konset -f x --series-peak | cells onset | is 4.005
}

@test "konset keeps the threshold of the series for a small fidget, and for a return of like speed" {
    drop 0.1 0.15 | konset -f x | cells onset | is 4.005
    drop 0.3 1 | konset -f x | cells onset | is 1.129 # asin(0.2) / pi is 0.0641
    generate 't v' 3000 'i / 100, (i >= 2800 && i < 2850 ? 1 : 0.06 + 0.02 * sin(i * i))' |
        konset --speed v | cells onset offset | is '28 28.5'
}

@test "konset passes over twitches and dips shorter than the hold" {
    near 1e-12 '0.3 0.8' "$(speeds '0 1 0 1 1 0 1 1 0 0' | cells onset offset)"
    near 1e-12 '0.1 0.2' "$(speeds '0 1 0 1 1 0 1 1 0 0' --hold 0 | cells onset offset)"
}

@test "konset counts 12 rounded steps at 120 Hz as 0.1 s, and not 11" {
    generate 't v' 200 'sprintf("%.4f", i / 120), (i >= 10 && i <= 21) || (i >= 60 && i <= 72)' >in.tsv
    [ "$(konset --speed v in.tsv | cells onset)" = 0.5 ]
}

@test "konset gives no bound just beside a long gap, where a filter is inexact" {
    reach 0.3 | awk '!($1 > 1.1 && $1 < 1.6)' | konset | cells onset offset >near.tsv
    reach 0.3 | awk '!($1 > 1.6 && $1 < 1.75)' | konset | cells onset >far.tsv
    grep '^NA' near.tsv
    near 0.002 1.032 "$(cat far.tsv)"
}

@test "konset gives no bound that an end or a gap hides" {
    [ "$(speeds '1 1 0 0' | cells onset offset)" = "$(table 'NA 0.2')" ]
    [ "$(speeds '0 1 1 0' | cells onset offset duration)" = "$(table '0.1 NA NA')" ]
    [ "$(speeds '0 NA 1 1 NA 0 0' | cells onset offset)" = "$(table 'NA NA')" ]
    [ "$(speeds '0 1 1 NA NA NA 1 0 0' | cells onset offset)" = "$(table '0.1 0.7')" ]
    [ "$(speeds '0 0 1 1 0 0 NA 1 0 0 0' | cells onset offset)" = "$(table '0.2 0.4')" ]
    fails 1 'no offset.*dropped' speeds '0 1 1 0' --crop
}

@test "konset finds no movement in a resting hand" {
    reach 0.001 >rest.tsv
    fails 1 'below --min-peak' konset rest.tsv
    [ "$(konset --min-peak 0.001 rest.tsv | cells onset)" = 1.032 ]
}

@test "konset is right in millimetres, or fails" {
    [ "$(reach 300 250 | konset | cells onset)" = 1.032 ]
    reach 1 250 >rest.tsv
    fails 1 'not look like metres.*--min-peak' konset rest.tsv
    fails 1 'no movement' konset --min-peak 50 rest.tsv
}

@test "konset --crop and --all pass and number the movements" {
    [ "$(speeds '0 1 2 0 0 -3 -3 0 0' --crop | cells v | xargs)" = '1 2 0' ]
    [ "$(speeds '0 1 2 0 0 -3 -3 0 0' --all | cells movement onset peak_speed | xargs)" = '1 0.1 2 2 0.5 3' ]
    [ "$(speeds '0 1 2 0 0 -3 -3 0 0' --all --crop | cells movement | xargs)" = '1 1 1 2 2 2' ]
}

@test "konset holds each movement to --min-peak, not only the series" {
    [ "$(speeds '0 0.2 0.2 0 0 1 1 0 0' --all --min-peak 0.5 | cells movement onset | xargs)" = '1 0.5' ]
    [ "$(speeds '0 0.2 0.2 0 0 1 1 0 0' --min-peak 0.1 | cells onset)" = 0.1 ]
}

@test "konset takes a threshold in absolute speed, alone or as a floor" {
    # The peak speed is 0.4712, and asin(0.02 / 0.4712) / pi is 0.0135.
    reach 0.3 >reach.tsv
    [ "$(konset --min-speed 0.02 reach.tsv | cells onset)" = 1.014 ]
    [ "$(konset --min-speed 0.02 --threshold 0.01 reach.tsv | cells onset)" = 1.014 ]
    [ "$(konset --min-speed 0.02 --threshold 0.1 reach.tsv | cells onset)" = 1.032 ]
}

@test "konset gives NA for what a long gap hides, and only for that" {
    reach 0.3 >reach.tsv
    [ "$(sed 1350,1650d reach.tsv | konset 2>said | cells peak_speed)" = NA ]
    grep 'gaps could change the peak speed' said
    near 1e-5 '1.032 NA 0.471239' "$(sed 1850,2200d reach.tsv | konset | cells onset offset peak_speed)"
    near 1e-9 "$(konset reach.tsv)" "$(sed 200,700d reach.tsv | konset)"
}

@test "konset keeps columns, and names a series with no movement" {
    generate 'trial age t v' 20 'int(i / 10), 61, i / 10, (i > 2 && i < 6)' >in.tsv
    [ "$(konset --speed v --keep age in.tsv 2>err | cells trial age onset | xargs)" = '0 61 0.3 1 61 NA' ]
    grep 'trial 1: no movement' err
    fails 2 'not both' konset --speed v --point a in.tsv
}

@test "konset explains its speed, threshold and stretches" {
    near 1e-12 '0.1 2 0.2' "$(speeds '0 2 2 0 0' --explain speed | sed -n 3p)"
    near 1e-12 '2 0.2' "$(speeds '0 2 2 0 0' --explain threshold | sed 1d)"
    near 1e-12 "$(table 't duration above lasts' '0 0 0 0' '0.1 0.1 1 1' '0.3 0.1 0 1')" \
        "$(speeds '0 2 2 0 0' --explain stretches)"
}

@test "konset writes the same bytes on any number of threads" {
    generate 'trial t x y' 30000 'int(i / 500), i / 100, sin(i / 40) ^ 9, 0' >many.tsv
    same_for_any_jobs many.tsv konset --all --crop
}

@test "konset agrees with the plain version of its lesson" {
    for wobble in 7 19 43; do
        generate 't x y' 400 "i / 100, 0.3 / (1 + exp((200 - i) / 15)), sin(i / $wobble) / 400" >in.tsv
        near 1e-9 "$(sed 1d in.tsv | "$BUILD/lessons/konset")" "$(konset in.tsv | sed 1d)"
    done
}

@test "konset doubts a pause that only just counts, if a filled gap lies beside it" {
    paused() {
        generate 't v' 200 "i / 100, (i == $1 ? \"NA\" : i < 50 ? 0 : i < 100 ? 1 : i < 113 ? 0.09 : i < 140 ? 0.3 : 0)" |
            konset --speed v | cells onset offset
    }
    paused 135 | is '0.5 1'
    paused 115 | is '0.5 NA'
}
