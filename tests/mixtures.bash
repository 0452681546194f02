# Mixture tables for the tests of khellinger and kkld.

two_models() {
    table 'subject weight mean_a mean_b cov_a_a cov_a_b cov_b_b' \
        'f 0.4 0 0 1 0.3 0.5' 'f 0.6 2 1 0.5 -0.1 0.8' 'g 1 1 0 2 0.5 1'
}

# Forty models of four components, for two targets.
many_models() {
    generate 'subject target weight mean_a mean_b cov_a_a cov_a_b cov_b_b' 160 \
        'int(i / 8), int(i / 4) % 2, 0.25, i % 4 + sin(i), cos(i * i), 1, sin(3 * i) / 2, 0.5'
}

# nearest_is_least PROGRAM COLUMN [OPTION...]
nearest_is_least() {
    many_models >many.tsv
    near 0 "$("$1" "${@:3}" many.tsv | cells subject target ref_subject "$2" | awk '$1 != $3' |
        sort -k 1,1n -k 2,2n -k 4,4g | awk '!seen[$1, $2]++')" \
        "$("$1" "${@:3}" --nearest many.tsv | cells subject target ref_subject "$2")"
}

sum() {
    awk '{ sum += $1 } END { printf "%.12f\n", sum }'
}
