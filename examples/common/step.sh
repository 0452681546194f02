#!/usr/bin/env bash
# Runs one recipe of a study's Makefile:  step.sh required|optional TARGET RECIPE
#
# - Its warnings go to TARGET.notes, and are shown if it fails.
# - Until it ends there is a file TARGET.running, by which the next make knows a killed step.
# - If the data can't support an optional step, its result is the #error line that says why. That
#   line travels on through the steps that depend on it, and the report leaves their parts out.

# usable FILE...: the names of those results that are not an #error line.
usable() {
    grep -L -m 1 '^#error' -- "$@" || true
}

# refusals FILE...: a table of the others, each by its name less folder and suffix, and the reason.
refusals() {
    printf 'name\treason\n'
    { grep -H -m 1 '^#error' -- "$@" || true; } | sed -E 's|^[^:]*/||; s|\.[a-z]+:#error [a-z]+: |\t|'
}

# A program that is missing, killed or misused, or a full disk, is no fault of the data.
data_is_at_fault() {
    local status
    for status in "${statuses[@]}"; do
        [[ $status = [012] || $status = 141 ]] || return 1
    done
    grep -q '^k[a-z]*: ' "$target.running" &&
        ! grep -qE "^k[a-z]*: (can't (write|create|finish)|out of memory|unknown option)" "$target.running"
}

end_step() {
    local status=$? reason
    if ((status != 0)) && [[ $need = optional ]] && data_is_at_fault; then
        reason=$(grep -m 1 '^#error' "$target") ||
            reason="#error $(grep -v ': stopped because' "$target.running" | tail -n 1)"
        echo "$reason" >"$target" && status=0
    fi
    if ((status != 0)); then
        cat "$target.running" >&3
        exit "$status"
    elif [[ -s $target.running ]]; then
        mv "$target.running" "$target.notes"
    else
        rm -f "$target.running" "$target.notes"
    fi
    exit 0
}

# Make's own $(shell ...) has no target.
if (($# == 2)); then
    eval "$2"
    exit
fi

need=$1 target=$2 statuses=(128)
[[ $target != */* || -d ${target%/*} ]] || mkdir -p "${target%/*}"
exec 3>&2 2>"$target.running"
trap 'statuses=("${PIPESTATUS[@]}")' ERR
trap end_step EXIT
trap 'exit 130' INT TERM HUP
eval "$3"
