#!/usr/bin/env bash
# Runs the three studies through a real one-node Slurm on loopback, and checks that they give the
# bytes of a local run, also after being killed. Run it as root, by `make test-slurm`.
# It needs Debian's slurmctld, slurmd, slurm-client and munge, and touches no system settings.
set -euo pipefail
unset MAKEFLAGS MAKELEVEL

source_tree=$(cd "$(dirname "$0")/../.." && pwd)
kine=${KINE_BUILD:-$source_tree/build}
work=$(mktemp -d)
chmod 755 "$work"
export SLURM_CONF=$work/slurm.conf
daemons=()

stop_cluster() {
    scancel --user="$(id -un)" 2>/dev/null || true
    kill "${daemons[@]}" 2>/dev/null || true
    wait
    rm -rf "$work"
}
trap stop_cluster EXIT

await() {
    for _ in $(seq 600); do
        "$@" >/dev/null 2>&1 && return
        sleep 0.1
    done
    echo "gave up waiting for: $*" >&2
    tail -n 20 "$work"/*.log >&2
    exit 1
}

node_is_idle() {
    [ "$(sinfo --noheader --format=%T)" = idle ]
}

start_cluster() {
    mkdir "$work/state" "$work/spool"
    cat >"$SLURM_CONF" <<CONF
ClusterName=kine
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=16817
SlurmdPort=16818
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
AuthInfo=socket=$work/munge.socket
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
MpiDefault=none
MailProg=/bin/true
JobCompType=jobcomp/filetxt
JobCompLoc=$work/jobs
NodeName=node NodeHostname=localhost NodeAddr=127.0.0.1 CPUs=8
PartitionName=all Nodes=node Default=YES State=UP
CONF
    (umask 077 && head -c 128 /dev/urandom >"$work/munge.key")
    munged --foreground --socket="$work/munge.socket" --key-file="$work/munge.key" \
        --pid-file="$work/munged.pid" --seed-file="$work/munged.seed" 2>"$work/munged.log" &
    daemons+=($!)
    await munge --socket="$work/munge.socket" --no-input
    slurmctld -D 2>"$work/slurmctld.log" &
    daemons+=($!)
    slurmd -D -N node 2>"$work/slurmd.log" &
    daemons+=($!)
    await node_is_idle
}

jobs_done() {
    grep -c JobState=COMPLETED "$work/jobs" || true
}

has_done() {
    [ "$(jobs_done)" -ge "$1" ]
}

check_study() {
    local make=(make -s -C "$work/$1" KINE="$kine" DATA=data) before doomed at_kill
    local on_cluster=("${make[@]}" -j 8 OUT=cluster RUN='srun --quiet -n 1')
    mkdir "$work/$1"
    cp "$source_tree/examples/$1"/{Makefile,*.mk,report.html} "$work/$1"
    "$kine/bin/ksim" "$1" --out "$work/$1/data"
    "${make[@]}" -j 2 OUT=local

    # The first run loses make, and every job in flight, with no chance to clean up.
    before=$(jobs_done)
    setsid "${on_cluster[@]}" 2>/dev/null &
    doomed=$!
    await has_done $((before + 8))
    kill -KILL -- "-$doomed"
    wait "$doomed" 2>/dev/null || true
    scancel --signal=KILL --user="$(id -un)"
    scancel --user="$(id -un)"
    await node_is_idle
    [ ! -e "$work/$1/cluster/report.html" ]
    touch "$work/killed"
    at_kill=$(jobs_done)

    "${on_cluster[@]}"
    diff -r <(cd "$work/$1/local" && checksums) <(cd "$work/$1/cluster" && checksums)
    # It resumed: some results date from before the kill.
    [ -n "$(find "$work/$1/cluster" -mindepth 2 -type f -size +0 ! -path '*/.make/*' ! -newer "$work/killed")" ]
    echo "$1: the same bytes, from $((at_kill - before)) jobs before the kill and $(($(jobs_done) - at_kill)) after"
}

# The other files list the results' own paths, which differ.
checksums() {
    find . -name '*.tsv' -o -name '*.svg' -o -name '*.html' | sort | xargs sha256sum
}

start_cluster
for study in ${STUDIES:-game reach reading}; do
    check_study "$study"
done
