#!/usr/bin/env bash
# Times the cases of cases.tsv, and the peers that are installed; see kine-bench(7).
# A case's first input is its stdin. Its job names the same work in the scripts of tests/peers.
set -euo pipefail
export LC_ALL=C

here=$(cd "$(dirname "$0")" && pwd)
peers=$here/../peers
build=$(cd "${KINE_BUILD:-$here/../../build}" && pwd)
goal=2.5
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
        MAKEFLAGS='' xargs -r make -k -s -j "$(nproc)" -f "$here/inputs.mk" SEED="$SEED" SIZE="$size" 2>"$scratch/stderr" ||
        tail -n 5 "$scratch/stderr" >&2
}

# timed INPUT OUTPUT 'COMMAND': wall time, CPU time and peak memory. A pipeline is run by a shell.
# If the command fails, its last messages are shown and the figures are NA.
timed() {
    local command=$3
    [[ $command != *' | '* ]] || command="bash -o pipefail -c \"\$3\""
    if ! eval "timer \"\$1\" \"\$2\" $command" 2>"$scratch/stderr"; then
        tail -n 5 "$scratch/stderr" >&2
        printf 'NA\tNA\tNA\n'
    fi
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

# The script of each pipeline as a whole process, with Python's start-up and imports.
time_scripts() {
    local name job input
    sed -n '/^pipeline-/p' "$scratch/jobs" | while IFS=$'\t' read -r name job input _; do
        printf '%s\t%s\t%s\n' "$name" "$size" \
            "$(timed /dev/null "$scratch/output" "\"\$PYTHON\" -B \"\$peers/bench_pipelines.py\" $job $input" | cut -f 1)"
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

# add_columns TABLE COLUMN...: many cases are not in the table, which is no cause for kjoin's warning.
add_columns() {
    local table=$1
    shift
    if [ "$(wc -l <"$table")" -gt 1 ]; then
        kjoin --on case,size "$table" 2>/dev/null
    else
        keval "${@/%/ = NA}"
    fi
}

# report CAPTION TABLE CONDITION COLUMNS: shows the rows that meet the condition, and fails if there are any.
report() {
    kwhere "$3" "$2" 2>/dev/null | kcut -f "$4" >"$scratch/report"
    [ "$(wc -l <"$scratch/report")" -gt 1 ] || return 0
    printf '\n%s\n' "$1"
    kshow "$scratch/report"
    return 1
}

export CASES
[ -n "$(chosen_cases)" ] || { echo "no case matches $CASES" >&2 && exit 2; }
installed=()
for peer in $PEERS; do
    if is_installed "$peer"; then installed+=("$peer"); else echo "$peer is left out: not installed" >&2; fi
done

printf 'case\tsize\tbytes\twall_ms\tcpu_ms\tpeak_mb\n' >"$scratch/kine.tsv"
printf 'case\tsize\tscript_ms\n' >"$scratch/scripts.tsv"
printf 'peer\tsize\tcase\tpeer_ms\tagrees\n' >"$build/bench/peers.tsv"
for size in $SIZES; do
    export people=10 # for ksim, which has no input
    [ "$size" = large ] || people=1
    mkdir -p "$build/bench/seed-$SEED/$size"
    cd "$build/bench/seed-$SEED/$size"
    make_inputs
    sync # or writing the inputs to disk would slow the first cases
    time_cases >>"$scratch/kine.tsv"
    for peer in "${installed[@]}"; do
        time_peer "$peer" >>"$build/bench/peers.tsv" ||
            printf '%s\t%s\tall\tNA\tfailed\n' "$peer" "$size" >>"$build/bench/peers.tsv"
        [ "$peer" != python ] || time_scripts >>"$scratch/scripts.tsv"
    done
done

# The row's number breaks ties.
kwhere -g case,size 'rank(peer_ms + row() / 1e6) == 1' "$build/bench/peers.tsv" >"$scratch/fastest.tsv" 2>/dev/null
add_columns "$scratch/fastest.tsv" peer peer_ms agrees <"$scratch/kine.tsv" |
    add_columns "$scratch/scripts.tsv" script_ms |
    keval 'input_mb = bytes / 1e6' 'ratio = peer_ms / wall_ms' 'script_ratio = script_ms / wall_ms' |
    kcut -f case,size,input_mb,wall_ms,cpu_ms,peak_mb,peer,peer_ms,ratio,agrees,script_ms,script_ratio >"$results"
echo "$SEED" >"$results.seed"
kshow "$results"
echo "The table is in $results. The run took $SECONDS s."

status=0
report "Under $goal times as fast as the fastest peer, on the large input:" "$results" \
    "size == \"large\" && ratio < $goal" case,wall_ms,peer,peer_ms,ratio || true
report 'These cases failed:' "$results" 'missing(wall_ms)' case,size || status=1
report 'These peers failed, or disagree with kine:' "$build/bench/peers.tsv" \
    'missing(peer_ms) || agrees == "no"' case,size,peer,agrees || status=1
exit $status
