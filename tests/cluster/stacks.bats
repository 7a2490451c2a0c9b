#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-3.0-or-later
# mpidiag stacks, on jobs without the flag.
# shellcheck disable=SC2016,SC2030,SC2031,SC2154

load probes

setup() {
    need_perf_events
    cluster_setup
}

@test "groups of ranks, smallest first, with each program of an MPMD job" {
    as_user cp "$CLUSTER/bin/hangs-openmpi" ocean
    launch='mpirun.openmpi -n 3 hangs-openmpi collectives : -n 1 ./ocean collectives'
    # On this cluster Open MPI 5.0's mpirun itself crashes when given two programs, even hostname.
    if [[ $(ompi_info --version) == *v5.0* ]]; then
        launch='printf "0-2 hangs-openmpi collectives\n3 ./ocean collectives\n" >programs; srun --mpi=pmix --multi-prog programs'
    fi
    start -n4 <<<"$launch"
    wait_until 40 looks_like deadlock
    assert_groups "$seen" "1 MPI_Barrier $(place barrier)" "3 MPI_Allreduce $(place sum)" "0,2 MPI_Allreduce $(place sum)"
    run -0 as_user mpidiag stacks --watch 1 "$job"
    assert_contains "$output" 'rank 3 of ocean on n2: blocked in MPI_Allreduce'
    assert_contains "$output" "  > sum_residuals ($(place sum))"
}

@test "a rank that left without MPI_Finalize, on a cluster without the plugin" {
    plugstack_line ''
    start <<<'srun --mpi=pmi2 hangs-mpich leave'
    wait_until 40 looks_like left
    assert_equal "$(seen_field '.diagnosis | "\(.category) \(.ranks)"')" 'app.mpi_usage 1'
}

@test "under srun, the test cluster's PMIx fence holds a rank in MPI_Finalize" {
    assert_deadlock 'srun --mpi=pmix hangs-openmpi finalize' "0 MPI_Allreduce $(place sum)" "1 MPI_Finalize $(place 'error path')"
}

@test "a tight loop is no deadlock, although every sample finds it in the same call" {
    start <<<'mpirun.mpich hangs-mpich allreduce'
    look
    assert_equal "$(seen_field '"\(.diagnosis.category) \(.facts."probe.verdict")"')" 'none communicating'
    assert_equal "$(seen_field '[.stacks[].state] | unique[]')" moving
}

@test "where perf events are refused, the report says so, and stops ranks only on request" {
    start <<<'srun --mpi=pmi2 hangs-mpich finalize'
    LOOK_WITH=$(looker_without_perf)
    run -0 as_user "$LOOK_WITH" stacks "$job"
    assert_contains "$output" 'no verdict'
    assert_contains "$output" kernel.perf_event_paranoid
    wait_until 40 looks_like finalize --stop
    assert_equal "$(seen_field '.diagnosis | "\(.category) \(.confidence)"')" 'app.hang possible'
}

@test "with the recorder, a deadlock is proven and a loop that polls is suspected, without perf events" {
    LOOK_WITH=$(looker_without_perf)
    job=$(submit -N2 --mpidiag=trace <<<'srun --mpi=pmi2 patterns-mpich tag')
    wait_until 30 job_is_running "$job"
    wait_until 40 eval 'look && [[ $(seen_field .diagnosis.rule) == calls.deadlock ]]'
    assert_equal "$(seen_field '"\(.diagnosis.confidence) \(.diagnosis.ranks) \(.diagnosis.nodes) \(.waits.step)"')" "certain 1 n2 $(step_of patterns-mpich)"
    run -0 as_user "$LOOK_WITH" stacks "$job"
    assert_contains "$output" 'rank 0 sent tag 8'
    scancel "$job"
    job=$(submit -N2 --mpidiag=trace <<<'mpirun.openmpi patterns-openmpi poll')
    wait_until 30 job_is_running "$job"
    wait_until 40 eval 'look --watch 4 && [[ $(seen_field .diagnosis.rule) == calls.suspected_deadlock ]]'
    (($(seen_field .waits.quiet_seconds) >= 4))
}

@test "probes that are killed at any moment leave the ranks' results as they were" {
    start <<<'srun --mpi=pmix hangs-openmpi checked'
    assert_equal "$(kill_probes 25)" 25
    as_user touch stop
    wait_for_job "$job"
    assert_equal "$(job_state "$job") $(<"slurm-$job.out")" 'COMPLETED started on 2 ranks'
}

@test "a monitor in a step of its own hides no deadlock, nor do the user's squeue variables hide the job" {
    start <<<'srun --overlap -n2 sleep 600 & srun --overlap --mpi=pmi2 hangs-mpich receive'
    wait_until 40 looks_like deadlock
    run -0 as_user SQUEUE_PARTITION=other SQUEUE_USERS=ben mpidiag stacks --watch 1 "$job"
    assert_contains "$output" "deadlock in step $(step_of hangs-mpich): ranks 0-1 in MPI_Recv"
    assert_contains "$output" 'of sleep on n[1-2]: asleep'
    run -2 as_user SLURM_CLUSTERS=beta mpidiag stacks "$job"
    assert_contains "$output" 'SLURM_CLUSTERS names beta'
}

@test "all threads that are in MPI are read" {
    start <<<'srun --mpi=pmi2 hangs-mpich thread-deadlock'
    wait_until 40 looks_like deadlock
    assert_groups "$seen" "0-1 MPI_Recv $(place receive)" "0-1 MPI_Recv $(place listen)"
    scancel "$job"
    start <<<'srun --mpi=pmi2 hangs-mpich thread-listening'
    wait_until 40 eval 'looks_like computing && [[ $(seen_field "[.stacks[].state] | join(\" \")") == "outside thread" ]]'
}

@test "a crash in the log outranks the hang that follows from it" {
    job=$(submit -N2 <<<'srun --mpi=pmi2 --kill-on-bad-exit=0 faults-mpich crash-spin')
    wait_until 60 grep -qs 'Segmentation fault' "slurm-$job.out"
    look
    assert_equal "$(seen_field '.diagnosis | "\(.category) \(.ranks)"')" 'app.crash 1'
}

@test "tasks without MPI, one step, an array's task, and jobs that cannot be looked at" {
    array=$(submit -N2 -n4 --array=3-4 <<<'srun --overlap -n2 sleep 600 & srun --overlap -n4 bash -c "((SLURM_PROCID)) || exec tail -f /dev/null"')
    job=${array}_4
    wait_until 40 eval 'looks_like asleep && [[ $(seen_field "[.stacks[].count] | add") == 3 ]]'
    assert_equal "$(seen_field '[.stacks[].executable] | sort | join(" ")')" 'sleep tail'
    job=$job.$(step_of sleep)
    look
    assert_equal "$(seen_field '.stacks[] | "\(.executable) \(.ranks)"')" 'sleep 0-1'

    run -2 as_user -u ben mpidiag stacks "${array}_3"
    assert_contains "$output" 'it belongs to ana'
    run -2 as_user mpidiag stacks "$(submit --hold <<<true)"
    assert_contains "$output" 'it is PENDING, not running'
    run -2 as_user mpidiag stacks 99999
    assert_contains "$output" 'Slurm does not list job 99999'
}
