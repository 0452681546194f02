#!/usr/bin/env bash
# Times the cases of cases.tsv, and the peers that are installed; see kine-bench(7).
# A case's first input is its stdin. Its job names the same work in the scripts of tests/peers.
set -euo pipefail
export LC_ALL=C

here=$(cd "$(dirname "$0")" && pwd)
peers=$here/../peers
build=$(cd "${KINE_BUILD:-$here/../../build}" && pwd)
results=$build/bench/results.tsv
PATH=$build/bin:$build/bench/bin:$build/unit:$PATH
: "${CASES:=.}" "${SEED:=1}" "${SIZES:=small large}" "${PEERS=python R datamash mlr}" "${PYTHON:=python3}"

scratch=$(mktemp -d "$build/bench/run.XXXXXX")
trap 'rm -rf "$scratch"' EXIT

chosen_cases() {
    awk -F '\t' 'NR > 1 && $1 ~ ENVIRON["CASES"]' "$here/cases.tsv"
}

make_inputs() {
    chosen_cases | cut -f 2 | tr -d '|' | tr , '\n' | sed '/^NA$/d' | sort -u |
        MAKEFLAGS='' xargs -r make -s -j "$(nproc)" -f "$here/inputs.mk" SEED="$SEED" SIZE="$size"
}

# timed INPUT OUTPUT 'COMMAND': wall time, CPU time and peak memory. Warnings are shown on failure.
timed() {
    eval "timer \"\$1\" \"\$2\" $3" 2>"$scratch/stderr" || { tail -n 5 "$scratch/stderr" >&2 && false; }
}

# Also lists the jobs for the peers: the case, its job, its input, and what kine made of it.
time_cases() {
    local name inputs job command input output cost
    : >"$scratch/jobs"
    while IFS=$'\t' read -r name inputs job command; do
        [ ! -t 2 ] || printf '%s, %s\033[K\r' "$name" "$size" >&2
        input=${inputs%%,*} output=$scratch/output
        [ "$input" != NA ] || input=/dev/null
        if [ "$job" != NA ]; then
            output=$scratch/$name
            printf '%s\t%s\t%s\t%s\n' "$name" "$job" "${input#|}" "$output" >>"$scratch/jobs"
        fi
        cost=$(timed "$input" "$output" "$command")
        printf '%s\t%s\t%s\t%s\n' "$name" "$size" "$(du -sbL "${input#|}" | cut -f 1)" "$cost"
    done < <(chosen_cases)
}

time_commands() {
    local name job input command
    while IFS=$'\t' read -r name job input _; do
        command=$(awk -F '\t' -v job="$job" -v tool="$1" '$1 == job && $2 == tool { print $3 }' \
            "$peers/bench_commands.tsv")
        [ -z "$command" ] ||
            printf '%s\t%s\tNA\n' "$name" "$(timed "$input" "$scratch/output" "$1 $command" | cut -f 1)"
    done
}

is_installed() {
    case $1 in
    python) "$PYTHON" -c 'import polars, scipy, sklearn' ;;
    R) Rscript -e 'library(data.table); library(lme4)' ;;
    *) command -v "$1" ;;
    esac >/dev/null 2>&1
}

# A row for each job that the peer knows: the case, its time, and whether the answers agree.
time_peer() {
    [ ! -t 2 ] || printf '%s, %s\033[K\r' "$1" "$size" >&2
    case $1 in
    python) "$PYTHON" -B "$peers/bench.py" ;;
    R) Rscript "$peers/bench.R" ;;
    *) time_commands "$1" ;;
    esac <"$scratch/jobs" | sed "s/^/$1\t$size\t/"
}

# Many cases have no peer, which is no cause for kjoin's warning.
add_fastest_peer() {
    kwhere -g case,size 'rank(peer_ms) < 2' "$build/bench/peers.tsv" >"$scratch/fastest.tsv"
    if [ "$(wc -l <"$scratch/fastest.tsv")" -gt 1 ]; then
        kjoin --on case,size "$scratch/fastest.tsv" 2>/dev/null
    else
        keval 'peer = NA' 'peer_ms = NA' 'agrees = NA'
    fi
}

export CASES
[ -n "$(chosen_cases)" ] || { echo "no case matches $CASES" >&2 && exit 2; }
installed=()
for peer in $PEERS; do
    if is_installed "$peer"; then installed+=("$peer"); else echo "$peer is left out: not installed" >&2; fi
done

printf 'case\tsize\tbytes\twall_ms\tcpu_ms\tpeak_mb\n' >"$scratch/kine.tsv"
printf 'peer\tsize\tcase\tpeer_ms\tagrees\n' >"$build/bench/peers.tsv"
for size in $SIZES; do
    export people=10 # for ksim, which has no input
    [ "$size" = large ] || people=1
    mkdir -p "$build/bench/seed-$SEED/$size"
    cd "$build/bench/seed-$SEED/$size"
    make_inputs
    time_cases >>"$scratch/kine.tsv"
    for peer in "${installed[@]}"; do
        time_peer "$peer" >>"$build/bench/peers.tsv"
    done
done

add_fastest_peer <"$scratch/kine.tsv" |
    keval 'input_mb = bytes / 1e6' 'ratio = peer_ms / wall_ms' |
    kcut -f case,size,input_mb,wall_ms,cpu_ms,peak_mb,peer,peer_ms,ratio,agrees >"$results"
echo "$SEED" >"$results.seed"
kshow "$results"
echo "The table is in $results"
! grep $'\tno$' "$build/bench/peers.tsv" >&2
