#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-3.0-or-later
# The installed packages, with cgroup v2 and a kernel that refuses perf events and ptrace.
# shellcheck disable=SC2016,SC2030,SC2031,SC2154

load guest.bash

@test "the kernel refuses both, and jobs are in cgroup v2" {
    assert_equal "$(cat /proc/sys/kernel/{perf_event_paranoid,yama/ptrace_scope})" $'3\n1'
    run -0 as_user srun cat /proc/self/cgroup
    [[ $output == 0::/*slurmstepd.scope/*/step_0/user/task_0 ]]
}

@test "a healthy job is left alone" {
    batch -N2 --mpidiag <<<"$SRUN faults-mpich healthy"
    assert_equal "$(job_state "$job") $log" $'COMPLETED solving on 2 ranks\nconverged: 1'
    assert_undisturbed "$job" "$log"
    wait_until 10 no_watcher_runs
}

@test "a crash reaches screen, webhook, record and comment" {
    batch -N2 --mpidiag <<<"UCX_HANDLE_ERRORS=bt $SRUN faults-mpich segfault"
    assert_contains "$log" 'rank 1 on n2 crashed with SIGSEGV in update_cell (faults.c:23)'
    assert_equal "$(verdict "$job") $(record_field "$job" .diagnosis.category)" 'app.crash 1 n2 app.crash'
    assert_contains "$(job_comment "$job")" 'mpidiag: app.crash'
}

@test "a rank that is killed for memory" {
    batch -N2 --mem=200M --mpidiag <<<"$SRUN faults-mpich hog"
    assert_equal "$(verdict "$job")" 'resource.memory 1 n2'
    assert_equal "$(post_field "$job" '.facts | "\(."node.oom_kills.nodes") \(."node.memory_limit_mib")"')" 'n2 200'
}

@test "a batch script that is killed for memory" {
    batch --mem=200M --mpidiag <<<'UCX_TLS=self exec faults-mpich hog'
    assert_category "$job" resource.memory
    assert_equal "$(post_field "$job" '.facts | "\(."node.oom_kills.nodes") \(."node.memory_limit_mib")"')" 'n1 200'
}

@test "with the recorder, the watcher proves a deadlock" {
    installed_plugstack hang_after=2s
    start --mpidiag=trace <<<"$SRUN hangs-mpich receive"
    throttle hangs-mpich
    wait_until 30 has_post "$job"
    assert_equal "$(post_field "$job" '"\(.job.state) \(.diagnosis.rule) \(.diagnosis.confidence)"')" 'RUNNING calls.deadlock certain'
    scancel "$job"
    wait_for_job "$job"
    assert_contains "$(<"slurm-$job.out")" "$(place receive)"
}

@test "a job that is probed goes on, with its results as they were" {
    installed_plugstack hang_after=1s
    start --mpidiag <<<"mkdir quiet; cd quiet; $SRUN hangs-mpich checked 600"
    throttle hangs-mpich
    wait_until 60 eval '[[ $(probe_steps "$job") == *COMPLETED* ]]'
    as_user touch quiet/stop
    wait_for_job "$job"
    assert_equal "$(job_state "$job") $(<"slurm-$job.out")" 'COMPLETED started on 2 ranks'
    assert_undisturbed "$job" ''
}

@test "without the recorder, --stop shows where ranks are, and the probe says why it cannot tell more" {
    start --mpidiag <<<"$SRUN hangs-mpich receive"
    throttle hangs-mpich
    run -0 as_user mpidiag stacks --watch 1 --stop "$job"
    assert_contains "$output" 'no deadlock was shown'
    assert_contains "$output" "receive_first ($(place receive))"
    assert_contains "$output" kernel.perf_event_paranoid
    assert_equal "$(job_state "$job")" RUNNING
}

@test "at the time limit the report says where the ranks were" {
    start --time=1 --mpidiag <<<"$SRUN hangs-mpich receive"
    throttle hangs-mpich
    wait_for_job "$job" 20
    show_report
    assert_equal "$(job_state "$job") $(post_field "$job" .diagnosis.rule)" 'TIMEOUT probe.time_limit_communicating'
    assert_contains "$(<"slurm-$job.out")" "$(place receive)"
    assert_contains "$(<"slurm-$job.out")" 'It was silent for most of its time'
}

@test "a deadlock is ended, and the script goes on" {
    assert_ended "$SRUN patterns-mpich tag"
}

@test "a job that fails on a bad node is requeued, and completes on the other" {
    job=$(submit --mpidiag-requeue <<<"$BAD_GPU")
    wait_until 30 awaits_rerun "$job"
    assert_equal "$(excluded_nodes "$job")" n1
    hurry "$job"
    wait_for_job "$job"
    assert_equal "$(job_state "$job") $(head -qn1 "slurm-$job.out.run1" "slurm-$job.out" | xargs)" 'COMPLETED on n1 on n2'
}
