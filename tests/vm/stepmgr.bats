#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-3.0-or-later
# Jobs that manage their own steps, as srun --async needs. The cluster stays so, and this file comes last.
# shellcheck disable=SC2016,SC2154

load guest.bash

has_async() {
    [[ $(srun --help) == *--async* ]]
}

setup_file() {
    has_async || return 0
    printf '%s\n' PrologFlags=Contain SlurmctldParameters=enable_stepmgr >>"$SLURM_CONF"
    scontrol reconfigure
    wait_until 20 as_user sbatch --wait --output=/dev/null --nodes=2 --wrap swait
}

setup() {
    has_async || cannot_run 'this Slurm has no srun --async'
    cluster_setup
    installed_plugstack
}

@test "the file of an srun --async is read, also by a name with the SLUID" {
    batch --mpidiag <<<'srun --async faults-unlinked; swait; exit 1'
    assert_contains "$log" "evidence   slurm-$job.0.out:1 "
    batch --mpidiag <<<'srun --async -o step-%S-%r.log faults-unlinked; swait; exit 1'
    assert_contains "$log" "evidence   $(echo step-s*-0.log):1 "
    assert_category "$job" environment
}

@test "probes reach the ranks of a job that manages its own steps" {
    installed_plugstack hang_after=2s
    start --mpidiag=trace <<<"$SRUN hangs-mpich receive"
    throttle hangs-mpich
    wait_until 30 has_post "$job"
    assert_equal "$(post_field "$job" .diagnosis.rule)" calls.deadlock
    scancel "$job"
    wait_for_job "$job"
}
