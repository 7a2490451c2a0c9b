#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-3.0-or-later
# Hangs at the time limit, whose jobs all start at once, and meanwhile in jobs that run on.
# shellcheck disable=SC2016,SC2154

load probes

setup_file() {
    cluster_setup
    export STARTED_IN=$PWD KEEP_JOBS=yes
    local gently='sleep 18; export OMPI_MCA_mpi_yield_when_idle=1;'
    FINALIZE=$(submit -N2 -t1 --mpidiag <<<"$gently mpirun.openmpi hangs-openmpi finalize")
    SLEEPER=$(submit -N2 -t1 --mpidiag <<<"$gently srun --mpi=pmix hangs-openmpi sleep")
    as_user srun -N2 -t1 --mpi=pmix --mpidiag --job-name=alone bash -c "$gently hangs-openmpi receive; true" >srun.log 2>&1 3>&- &
    wait_until 30 job_is_running "$SLEEPER"
    export FINALIZE SLEEPER
}

setup() {
    need_perf_events
    cd "$STARTED_IN" || return
}

@test "a silent deadlock is reported once while the job runs on, and again when it is cancelled" {
    plugstack "webhook=$WEBHOOK/" hang_after=2s
    start --mpidiag --comment=Mine <<<'srun --mpi=pmi2 hangs-mpich receive'
    wait_until 90 has_post "$job"
    assert_equal "$(post_field "$job" '"\(.job.state) \(.diagnosis.category)"')" 'RUNNING app.hang'
    assert_groups "$(posts "$job")" "0-1 MPI_Recv $(place receive)"
    wait_until 30 eval '[[ $(job_comment "$job") == "Mine; mpidiag: app.hang: "* ]]'
    wait_until 90 eval '(($(probe_steps "$job" | wc -l) >= 5))'
    assert_equal "$(job_state "$job") $(post_count "$job")" 'RUNNING 1'
    refute_contains "$(<"slurm-$job.out")" mpidiag
    refute_contains "$(probe_steps "$job")" FAILED

    scancel "$job"
    wait_for_job "$job"
    assert_contains "$(<"slurm-$job.out")" "deadlock: ranks 0-1 in MPI_Recv from receive_first ($(place receive))"
}

@test "a job that writes only to its ranks' own files is not silent, nor is one probed that did not ask" {
    plugstack "webhook=$WEBHOOK/" default=quiet hang_after=3s
    unasked=$(submit <<<'srun sleep 8')
    batch -N2 --mpidiag <<<'srun bash -c "exec >rank.\$SLURM_PROCID 2>&1; for i in {1..32}; do ((SLURM_PROCID)) || echo step; sleep 0.25; done"'
    wait_for_job "$unasked"
    wait_until 30 job_is_accounted "$job"
    assert_equal "$(probe_steps "$job")$(probe_steps "$unasked")" ''
    assert_undisturbed "$job" "$log"
}

@test "a silent job that is at work is looked at, and left alone" {
    plugstack "webhook=$WEBHOOK/" hang_after=1s
    start --mpidiag <<<'mkdir quiet; cd quiet; srun --mpi=pmix hangs-openmpi sleep'
    wait_until 60 eval '[[ $(probe_steps "$job") == *COMPLETED*COMPLETED* ]]'
    as_user touch quiet/stop
    wait_for_job "$job"
    assert_equal "$(job_state "$job")" COMPLETED
    assert_undisturbed "$job" "$(<"slurm-$job.out")"
}

@test "a job that prints one error of the fabric without end is reported, and one with its own errors is not" {
    plugstack "webhook=$WEBHOOK/" hang_after=1s
    repeat='until [[ -e enough ]]; do yes "$line" | head -c 500K; sleep 0.1; done'
    noisy=$(submit --mpidiag <<<"line='ValueError: frame 7 is empty'; $repeat")
    job=$(submit --mpidiag <<<"line='UCX  ERROR ibv_reg_mr(length=151552) failed: Cannot allocate memory'; $repeat")
    assert_equal "$(post_field "$job" '"\(.job.state) \(.diagnosis.rule)"')" 'RUNNING verbs.locked_memory'
    as_user touch enough
    wait_for_job "$noisy"
    wait_for_job "$job"
    assert_undisturbed "$noisy" ''
    assert_equal "$(job_state "$job") $(job_comment "$job")" 'COMPLETED '
}

@test "MPI_Allreduce against MPI_Finalize, at the time limit" {
    wait_for_job "$FINALIZE" 180
    report=$(<"slurm-$FINALIZE.out")
    echo "$report"
    assert_equal "$(job_state "$FINALIZE") $(verdict "$FINALIZE")" 'TIMEOUT app.hang 1 n2'
    assert_groups "$(posts "$FINALIZE")" "0 MPI_Allreduce $(place sum)" "1 MPI_Finalize $(place 'error path')"
    for part in "$(place sum)" "$(place 'error path')" MPI_Abort; do
        assert_contains "$report" "$part"
    done
    posts "$FINALIZE" >posted.json
    /usr/bin/python3 -m jsonschema -i posted.json "$BATS_TEST_DIRNAME/../../conf/diagnosis.schema.json"
}

@test "a rank that sleeps while the other waits only ran out of time" {
    wait_for_job "$SLEEPER" 180
    assert_category "$SLEEPER" resource.time
    assert_contains "$(<"slurm-$SLEEPER.out")" 'rank 1 outside MPI, in doze (hangs.c:'
}

@test "a deadlock under an srun of its own, behind a wrapper" {
    job=$(squeue --noheader --states all --name alone --format %A)
    wait_for_job "$job" 180
    assert_category "$job" app.hang
    assert_groups "$(posts "$job")" "0-1 MPI_Recv $(place receive)"
    wait_until 10 no_watcher_runs
}
