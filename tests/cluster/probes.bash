# SPDX-License-Identifier: GPL-3.0-or-later
# shellcheck shell=bash
# What the tests of probes and the watcher share, on top of plugin.bash.

# shellcheck source=tests/cluster/plugin.bash
. "${BASH_SOURCE[0]%/*}/plugin.bash"

PROGRAM_SOURCES=${BASH_SOURCE[0]%/*}/programs

# Ranks that hang spin, and would slow the tests that follow.
teardown() {
    [[ ${KEEP_JOBS:-} ]] || scancel --user=ana
    cluster_teardown
}

need_perf_events() {
    (($(</proc/sys/kernel/perf_event_paranoid) <= 2)) || cannot_run 'kernel.perf_event_paranoid is above 2'
    [[ $(cat /proc/sys/kernel/yama/ptrace_scope 2>/dev/null || echo 0) == 0 ]] || cannot_run 'kernel.yama.ptrace_scope is not 0'
}

# place NAME [SOURCE]: FILE:LINE of the line that is marked with that name.
place() {
    local source=${2:-hangs.c}
    echo "$source:$(grep -n "line: $1" "$PROGRAM_SOURCES/$source" | cut -d: -f1)"
}

# start [OPTION]... <<<SCRIPT: sets $job, once its ranks are through MPI_Init.
# shellcheck disable=SC2120
start() {
    job=$(submit -N2 "$@")
    wait_until 60 grep -qs '^started on' "slurm-$job.out"
}

# look [OPTION]...: sets $seen to the JSON of mpidiag stacks. $LOOK_WITH is another command to look with.
look() {
    seen=$(as_user "${LOOK_WITH:-mpidiag}" stacks --json --watch 1 "$@" "$job")
    jq -r '.facts | ."probe.verdict", ."finding.where"' <<<"$seen"
}

seen_field() {
    jq -r "$1" <<<"$seen"
}

# looks_like VERDICT: for wait_until, as ranks take a moment to reach the place where they hang.
looks_like() {
    look "${@:2}" && [[ $(seen_field '.facts."probe.verdict"') == "$1" ]]
}

# Each group as "RANKS CALL FILE:LINE".
GROUPS_FILTER='.stacks[] | "\(.ranks) \(.mpi_call) \(.caller.file):\(.caller.line)"'

assert_groups() {
    assert_equal "$(jq -r "$GROUPS_FILTER" <<<"$1")" "$(printf '%s\n' "${@:2}")"
}

# Prints the path of an mpidiag whose probes are refused perf events.
helper_without_perf() {
    program mpidiag-without-perf <<<"exec $CLUSTER/bin/without-perf $CLUSTER/bin/mpidiag \"\$@\""
}

# Prints a command that looks with such probes: it finds an srun that starts them in place of the usual ones.
looker_without_perf() {
    mkdir -p "$CLUSTER/bin/refusing"
    program refusing/srun <<<"exec $(command -v srun) \"\${@/#*\/mpidiag/$(helper_without_perf)}\"" >/dev/null
    program look-without-perf <<<"PATH=$CLUSTER/bin/refusing:\$PATH exec mpidiag \"\$@\""
}

probe_steps() {
    sacct --noheader --parsable2 --jobs "$1" --format jobname,state | grep '^mpidiag|' || true
}

# step_of PROGRAM: the number of its step in $job. A look that comes before the launch uses up a number.
step_of() {
    squeue --noheader --steps --jobs "$job" --format '%i %j' | sed -n "s/.*\.\([0-9]*\) $1\$/\1/p"
}

no_watcher_runs() {
    ! pgrep -f '^mpidiag watch' >/dev/null
}

# kill_probes COUNT [OPTION]...: starts probes of $job, and kills each after a random time.
kill_probes() {
    # shellcheck disable=SC2016
    as_user bash -c 'RANDOM=7; for _ in $(seq "$0"); do
        "$1" probe "${@:2}" >/dev/null & sleep "0.$(printf %03d $((RANDOM % 250)))"; kill -KILL $!; wait $! || killed=$((killed + 1))
    done 2>/dev/null; echo "$killed"' "$1" "${KILL_WITH:-mpidiag}" --job="$job" "${@:2}"
}

# assert_deadlocks LAUNCH SOURCE: each of the three deadlocks is found, with its source lines.
assert_deadlocks() {
    local sum
    sum="0 MPI_Allreduce $(place sum "$2")"
    assert_deadlock "$1 finalize" "$sum" "1 MPI_Finalize $(place 'error path' "$2")"
    assert_deadlock "$1 collectives" "$sum" "1 MPI_Barrier $(place barrier "$2")"
    assert_deadlock "$1 receive" "0-1 MPI_Recv $(place receive "$2")"
}

# assert_deadlock SCRIPT GROUP...
assert_deadlock() {
    start <<<"$1"
    wait_until 60 looks_like deadlock
    scancel "$job"
    assert_equal "$(seen_field .diagnosis.category)" app.hang
    assert_groups "$seen" "${@:2}"
}

# assert_no_false_alarm LAUNCH: three looks at each healthy pattern, with the counter and without. Prints the count.
assert_no_false_alarm() {
    local pattern looker looks=0 alarms=0
    looker=$(looker_without_perf)
    for pattern in busy ping-pong allreduce sleep io server callback thread thread-listening; do
        start <<<"$1 $pattern"
        for _ in 1 2 3; do
            count_alarm
            LOOK_WITH=$looker count_alarm --stop
        done
        scancel "$job"
    done
    echo "# $1: $alarms false alarms in $looks looks, half of them with perf events refused" >&3
    assert_equal "$alarms" 0
}

# A look that reads nothing would raise no alarm either.
count_alarm() {
    look "$@"
    looks=$((looks + 1))
    [[ $(seen_field '.facts."probe.verdict"') =~ ^(communicating|waiting_for|computing)$ ]] || alarms=$((alarms + 1))
}
