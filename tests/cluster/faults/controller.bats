#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-3.0-or-later
# slurmctld is gone, or answers nothing, at a job's end.
# shellcheck disable=SC2016,SC2154

load faults

controller() {
    cat "$CLUSTER/state/slurmctld.pid"
}

has_exited() {
    [[ ! -e /proc/$1/exe ]]
}

stop_controller() {
    local pid
    pid=$(controller)
    kill "$pid"
    wait_until 60 has_exited "$pid"
}

restore_controller() {
    kill -CONT "$(controller)" 2>/dev/null || slurmctld 3>&-
    wait_until 60 sinfo >/dev/null
}

teardown() {
    restore_controller
    assert_nothing_left
}

helper_is_gone() {
    [[ $(ps -C mpidiag -o args=) != *finish* ]]
}

# outlive COMMAND...: a failing and a healthy batch job, and a failing srun, end after COMMAND.
outlive() {
    local wait='touch started-$SLURM_JOB_ID; until [[ -e go ]]; do sleep 0.1; done' failing healthy
    failing=$(submit -N2 --mpidiag <<<"$wait; faults-unlinked; exit 3")
    healthy=$(submit --mpidiag <<<"$wait; echo out")
    as_user salloc bash -c "srun --mpidiag bash -c '$wait; exit 3' &>srun.log; echo \$? >srun.status" &>/dev/null 3>&- &
    wait_until 60 bash -c '(($(ls started-* | wc -l) == 3))'
    "$@"
    touch go

    wait_until 15 grep -q "^mpidiag: the job's comment was not set" "slurm-$failing.out"
    wait_until 15 helper_is_gone
    assert_equal "$(record_field "$failing" .job.exit_code) $(record_field "$healthy" .job.exit_code)" '3 0'

    restore_controller
    wait_for_job "$failing"
    wait_for_job "$healthy"
    wait_until 120 test -s srun.status
    assert_failed_with_3 "$failing"
    # The post waits until slurmstepd has told the controller.
    assert_category "$failing" environment
    assert_equal "$(job_state "$healthy") $(<"slurm-$healthy.out") $(<srun.status)" 'COMPLETED out 3'
}

@test "the controller is down" {
    outlive stop_controller
}

@test "the controller is frozen" {
    outlive kill -STOP "$(controller)"
}
