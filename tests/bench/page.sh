#!/usr/bin/env bash
# page.sh RESULTS PAGE: rewrites the figures of kine-bench(7) from a whole run on this machine.
set -euo pipefail
results=$1 page=$2
here=$(dirname "$0")

if [ "$(wc -l <"$results")" -ne $((2 * $(wc -l <"$here/cases.tsv") - 1)) ]; then
    echo "$results lacks some cases or sizes; run all of make bench first" >&2
    exit 1
fi

figures() {
    local cpu memory
    cpu=$(lscpu | sed -n 's/^Model name: *//p')
    memory=$(awk '/^MemTotal/ { printf "%.0f", $2 / 1048576 }' /proc/meminfo)
    echo "Measured by make bench SEED=$(cat "$results.seed"),"
    echo "on $(nproc) logical CPUs ($cpu, $(uname -m)) with $memory GB of memory,"
    echo "and built by $("${CC:-cc}" --version | sed -n 1p)."
    echo '.Bd -literal'
    kwhere 'size == "large"' "$results" |
        kjoin --on case <(kwhere 'size == "small"' "$results" | kcut -f case,small=wall_ms) |
        keval 'input = round(input_mb, 1)' 'small = round(small, 1)' 'ratio = round(ratio, 1)' \
            'wall = round(wall_ms)' 'cpu = round(cpu_ms)' 'peak = round(peak_mb)' |
        kcut -f case,small,input,wall,cpu,peak,peer,ratio | kshow --digits 6 | sed 's/\( *NA\)*$//'
    echo '.Ed'
}

{
    sed '/^\.\\" Figures begin/q' "$page"
    figures
    sed -n '/^\.\\" Figures end/,$p' "$page"
} >"$results.page"
mv "$results.page" "$page"
