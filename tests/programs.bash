# A call of every program, and a simulated input for it, for the tests that no program may miss.

load mixtures

# program | its input | a column that it reads as numbers | its options, in which @ is that column
calls() {
    cat <<'END'
kangle|samples|a_x|--points a,b,c -g trial
kasc|asc||
kbutter|samples|a_x|-f @ --cutoff 6
kcompare|scores|u|-f @ --by group
kcorr|scores|u|-f @ --with v
kcut|samples||-f t,a_x
kdegrees|samples|a_x|-f @,a_y --pixels 1x1 --screen 0.4x0.3 --distance 0.6
kderiv|samples|a_x|-f @
kdetect|samples|x_deg|-g trial
keval|scores|u|w=@+1
kgazeqc|samples|a_x|-f @,a_y --pixels 2x2
kgmmfit|samples|a_x|-f t,@ --components 1
kgrnn|samples|a_x|-f @
kgsmooth|samples|a_x|-f @ --sigma 0.1
khellinger|models|mean_a|--match target
khull|samples|a_x|-f @,a_y
kicc|scores|u|-f @,v
kjoin|scores||--on subject --prefix o_ other.tsv
kjoint|samples|c_x|--joint j=c,b -g subject
kkld|models|mean_a|--match target
klasso|scores|u|-f @ --outcome v
klmm|scores|u|--formula @~v
konset|samples|a_x|-f @,a_y
kpair|scores|u|-f @ -g group --by day --consecutive
kpath|samples|a_x|-f @,a_y
kplot|samples|a_x|-y @
kpredict|scores|u|--model model.tsv
kreach|samples|a_x|-f @
kread|samples|a_x|-f @ --unit mm
kreading|events|duration|-g subject
kresample|samples|a_x|-f @ --to 50
ksaccade|samples|x_deg|-g trial
kscale|samples|a_x|-f @
kscore|scores|u|-f @ --outcome v
kshow|scores||
ksim|none||reach
ksummary|scores|u|-f @
ktanhfit|scores|u|-f @ --outcome v --noise linear
ktgdm|samples|a_x|-f @
ktrim|samples|t|--head 0.1
kwhere|scores|u|@>0
END
}

make_inputs() {
    generate 'subject trial t a_x a_y a_z b_x b_y b_z c_x c_y c_z c_qw c_qx c_qy c_qz b_qw b_qx b_qy b_qz x_deg y_deg event' \
        2400 '1, int(i / 1200), i % 1200 / 100, 1 - cos(i / 100) / 2, 1 + sin(i / 100) / 2, 1, 1, 1, 1, 2, 1, 1,
        1, 0, 0, 0, cos(i / 50), sin(i / 50) * cos(i / 70), sin(i / 50) * sin(i / 70), 0,
        i % 300 / 30, 1, (i % 30 < 25 ? "fixation" : "saccade")' >samples.tsv
    generate 'subject group day u v' 40 '"S" i, i % 2, i, 2 + sin(i), sin(i) + cos(7 * i) / 4' >scores.tsv
    generate 'subject event onset offset duration displacement peak_speed' 400 \
        '1, (i % 2 ? "fixation" : i % 20 == 0 ? "sweep" : i % 20 == 4 ? "regression" : "progressive"),
        i / 4, i / 4 + 0.2, 0.2 + sin(i) / 100, 2 + sin(i), 100 + sin(i)' >events.tsv
    many_models >models.tsv
    cp scores.tsv other.tsv
    klasso -f u --outcome v scores.tsv >model.tsv
    cp "$ROOT/tests/fuzz/asc.seeds/remote" asc.tsv
    : >none.tsv
}

# for_each_program CHECK: runs it with $program, $input, $column, $options and the array $call set.
for_each_program() {
    local program input column options call
    make_inputs
    while IFS='|' read -r -u 9 program input column options; do
        input=$input.tsv
        read -r -a call <<<"$program ${options//@/$column}"
        echo "${call[*]}"
        "$1"
    done 9< <(calls)
}
