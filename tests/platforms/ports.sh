#!/usr/bin/env bash
# Runs the tests on other builds:  ports.sh [clang] [musl] [arm64]; by default all three.
# It needs Debian's clang, musl-tools, gcc-aarch64-linux-gnu, libc6-dev-arm64-cross and qemu-user.
set -euo pipefail
cd "$(dirname "$0")/../.."

# Puts a script that starts qemu in the place of each program of a build.
wrap_in_qemu() {
    local program
    mkdir -p "$1/native"
    for program in "$1"/bin/* "$1"/unit/*; do
        [ "$(head -c 2 "$program")" != '#!' ] || continue
        mv "$program" "$1/native"
        printf '#!/bin/sh\nexec qemu-aarch64 "%s" "$@"\n' "$PWD/$1/native/${program##*/}" >"$program"
        chmod +x "$program"
    done
}

(($# > 0)) || set -- clang musl arm64
for port in "$@"; do
    case $port in
    clang) make -s test BUILD=build/clang CC=clang ;;
    musl) make -s test BUILD=build/musl CC=musl-gcc LDFLAGS=-static ;;
    arm64)
        cross=(BUILD=build/arm64 CC=aarch64-linux-gnu-gcc LDFLAGS=-static)
        make -s all units "${cross[@]}"
        wrap_in_qemu build/arm64
        make -s test "${cross[@]}"
        ;;
    *) echo "ports.sh: choose from clang, musl and arm64, not $port" >&2 && exit 2 ;;
    esac
done
