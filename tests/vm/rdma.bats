#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-3.0-or-later
# Real faults of software RoCE, under Open MPI with UCX and with libfabric's verbs provider.
# shellcheck disable=SC2030,SC2031,SC2154

load guest.bash

setup_file() {
    give_adapter n1
    give_adapter n2
}

setup() {
    cluster_setup
    installed_plugstack
    [[ $BATS_TEST_DESCRIPTION != UCX:* ]] || compgen -G '/usr/lib/*/ucx/libuct_ib.so*' >/dev/null ||
        cannot_run 'this UCX is built without verbs'
}

teardown() {
    scancel --user=ana
    set_link n2 up
    [[ ! ${is_removed:-} ]] || give_adapter n2
    cluster_teardown
}

# RDMA is all that crosses the switch, but for a few questions of ARP.
packets_from() {
    cat "/sys/class/net/port${1#n}/statistics/rx_packets"
}

has_sent() {
    (($(packets_from "$1") >= $2))
}

# start_exchange SETTINGS [OPTION]...: sets $job, once its two ranks have sent each other 100 packets.
start_exchange() {
    local from_n1=$(($(packets_from n1) + 100)) from_n2=$(($(packets_from n2) + 100))
    start "${@:2}" <<<"$1 $LAUNCH hangs-openmpi ping-pong"
    throttle hangs-openmpi
    wait_until 10 has_sent n1 "$from_n1"
    wait_until 10 has_sent n2 "$from_n2"
}

assert_healthy() {
    installed_plugstack hang_after=1s
    start_exchange "$1" --mpidiag=trace
    wait_until 20 has_been_looked_at "$job" 1
    as_user touch stop
    wait_for_job "$job"
    assert_equal "$(job_state "$job")" COMPLETED
    assert_undisturbed "$job" "$(<"slurm-$job.out")"
}

# assert_n2_is_blamed RULE
assert_n2_is_blamed() {
    show_report
    assert_equal "$(post_field "$job" '.diagnosis | "\(.rule) \(.owner) \(.node_at_fault)"' | tail -n 1)" "$1 site n2"
    assert_contains "$(<"slurm-$job.out")" --exclude=n2
}

assert_port_down() {
    set_link n2 down
    batch -N2 --mpidiag <<<"$1 $LAUNCH faults-openmpi healthy"
    assert_n2_is_blamed probe.port_down
}

assert_no_adapter() {
    is_removed=yes
    remove_adapter n2
    batch -N2 --mpidiag <<<"$1 $LAUNCH faults-openmpi healthy"
    assert_n2_is_blamed probe.no_adapter
}

assert_locked_memory_is_blamed() {
    show_report
    post_field "$job" '.facts | tojson'
    assert_equal "$(post_field "$job" .diagnosis.category | sort -u)" resource.limit
    assert_contains "$(<"slurm-$job.out")" 'ulimit -l unlimited'
    refute_contains "$(<"slurm-$job.out")" 'InfiniBand ports'
}

# The job is reported while it runs, and is then cancelled.
cancel_when_reported() {
    wait_until 20 has_post "$job"
    assert_equal "$(post_field "$job" .job.state)" RUNNING
    scancel "$job"
    wait_for_job "$job"
}

@test "UCX: a healthy job moves its data over RoCE, is probed, and is left alone" {
    assert_healthy "$UCX"
}

@test "UCX: with too little locked memory it complains without end" {
    installed_plugstack hang_after=2s
    job=$(submit -N2 --mpidiag <<<"$UCX ulimit -l 64; $LAUNCH faults-openmpi healthy")
    cancel_when_reported
    assert_locked_memory_is_blamed
}

@test "UCX: a port is down at the start" {
    assert_port_down "$UCX"
}

@test "UCX: a node has no adapter" {
    assert_no_adapter "$UCX"
}

@test "UCX: a link is lost in mid-run" {
    start_exchange "$UCX" --mpidiag
    set_link n2 down
    wait_for_job "$job" 20
    assert_n2_is_blamed probe.port_down
}

@test "libfabric: a healthy job moves its data over RoCE, is probed, and is left alone" {
    assert_healthy "$LIBFABRIC"
}

@test "libfabric: with too little locked memory the first message fails" {
    batch -N2 --mpidiag <<<"$LIBFABRIC ulimit -l 64; $LAUNCH faults-openmpi healthy"
    assert_locked_memory_is_blamed
}

@test "libfabric: a port is down at the start" {
    assert_port_down "$LIBFABRIC"
}

@test "libfabric: a node has no adapter" {
    assert_no_adapter "$LIBFABRIC"
}

@test "libfabric: a link is lost in mid-run, and the ranks wait in silence" {
    installed_plugstack hang_after=2s
    start_exchange "$LIBFABRIC" --mpidiag=trace
    set_link n2 down
    cancel_when_reported
    assert_n2_is_blamed probe.link_down
}
