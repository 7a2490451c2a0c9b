#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-3.0-or-later
# The hang watcher and its probes meet the faults, while the job runs.
# shellcheck disable=SC2016,SC2154

load faults

WAIT='until [[ -e go ]]; do sleep 0.1; done'

teardown() {
    touch go
    rm -f served/.stall-*
    assert_nothing_left
    [[ ! -d mounted ]] || umount mounted
}

# pids_of COMMAND: of this cluster's "mpidiag COMMAND".
pids_of() {
    ps -C mpidiag -o pid=,args= | awk -v command="$1" '$3 == command { print $1; found = 1 } END { exit !found }'
}

@test "the watcher is killed, or stopped" {
    for signal in KILL STOP; do
        rm -f go
        job=$(submit --mpidiag <<<"$WAIT; faults-unlinked; exit 3")
        watcher=$(wait_until 60 pids_of watch)
        kill "-$signal" "$watcher"
        touch go
        wait_for_job "$job" 20
        assert_failed_with_3 "$job"
        assert_category "$job" environment
        assert_nothing_left
    done
}

@test "probes are killed while they look at the ranks" {
    plugstack "webhook=$WEBHOOK/" hang_after=2s
    job=$(submit -N2 --mpidiag <<<'srun --mpi=pmi2 faults-mpich straggler 15')
    wait_until 60 pids_of probe
    # shellcheck disable=SC2046
    kill -KILL $(pids_of probe)
    wait_for_job "$job"
    assert_equal "$(job_state "$job")" COMPLETED
    assert_undisturbed "$job" "$(<"slurm-$job.out")"
}

# A process that cannot be killed would keep the job from ending, and then drain the node.
@test "the output file stalls while a silent job runs, and the job still ends" {
    serve
    plugstack "webhook=$WEBHOOK/" hang_after=8s
    job=$(submit --mpidiag -o mounted/out <<<'echo out; sleep 2; touch served/.stall-all; sleep 4; exit 3')
    wait_until 60 pids_of watch
    wait_for_job "$job" 40
    assert_failed_with_3 "$job"
    assert_nodes_healthy
}

@test "the watcher asks a file server for no name while the job runs" {
    serve
    plugstack "webhook=$WEBHOOK/" hang_after=8s
    batch --mpidiag --export="ALL,MPIDIAG_LOGS=$PWD/mounted/*.log" <<<'srun -o mounted/step.log echo out
        sleep 1; : >served/.requests; sleep 4; cp served/.requests asked'
    assert_equal "$(grep -v '^0 ' asked)" ''
}
