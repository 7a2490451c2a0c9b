#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-3.0-or-later
# Real MPI failures, and where their diagnosis goes.
# shellcheck disable=SC2016,SC2030,SC2031,SC2154

load plugin

@test "a segfault under srun reaches screen, webhook, record and comment" {
    run --separate-stderr as_user srun -N2 -K --mpi=pmix --mpidiag --job-name=solver faults-openmpi segfault
    job=$(last_job)
    ((status != 0))
    assert_contains "$stderr" "mpidiag: job $job failed: rank 1 on n2 crashed with SIGSEGV in update_cell (faults.c:"
    assert_equal "$output" 'solving on 2 ranks'
    assert_equal "$(verdict "$job")" 'app.crash 1 n2'
    assert_equal "$(post_field "$job" '.job | "\(.cluster) \(.user) \(.name) \(.step) \(.nodes) \(.task_count) \(.partition) \(.state) \(.exit_code)"')" \
        "alpha ana solver 0 n[1-2] 2 main FAILED $status"
    assert_equal "$(record_field "$job" .diagnosis.fingerprint)" "$(post_field "$job" .diagnosis.fingerprint)"
    assert_equal "$(stat -c '%U %a' "$(records "$job")" "$CLUSTER/home/ana/.local/state/mpidiag")" $'ana 600\nana 700'
    wait_until 30 accounted_comment_has "$job" 'mpidiag: app.crash: '
    wait_until 10 syslog_has "job=$job step=0 uid=[0-9]+ category=app.crash"
}

# Open MPI 5's mpirun may name only a victim. No line then gives the rank that crashed, only its pid.
crashed_rank() {
    [[ $log == *'prterun has exited due to process rank 0'* ]] && echo null || echo 1
}

@test "a segfault under Open MPI's mpirun in sbatch" {
    batch -N2 --mpidiag <<<'mpirun.openmpi -n 2 faults-openmpi segfault'
    assert_equal "$(verdict "$job")" "app.crash $(crashed_rank) n2"
    [[ $log =~ "mpidiag: job $job failed: "(rank 1|process [0-9]+)" on n2 crashed with SIGSEGV in update_cell (faults.c:" ]]
    [[ $(job_comment "$job") == 'mpidiag: app.crash: '*' on n2' ]]
    assert_contains "$(accounted_comment "$job")" 'mpidiag: app.crash: '
    assert_equal "$(record_field "$job" '.input.files[] | "\(.source) \(.path) \(.start)"')" "output $PWD/slurm-$job.out 0"
    /usr/bin/python3 -m jsonschema -i "$(records "$job")" "$BATS_TEST_DIRNAME/../../conf/diagnosis.schema.json"
}

@test "a segfault under MPICH's mpirun, which names no rank" {
    batch -N2 --mpidiag <<<'mpirun.mpich -n 2 faults-mpich segfault'
    assert_equal "$(post_field "$job" '.diagnosis | "\(.category) \(.nodes)"')" 'app.crash n2'
    [[ $(post_field "$job" .diagnosis.summary) =~ ((pid|process)\ [0-9]+|rank\ 1).*update_cell\ \(faults.c: ]]
}

@test "a failure that a last echo hides is diagnosed, once" {
    batch -N2 --mpidiag <<<'mpirun.openmpi -n 2 faults-openmpi segfault; echo done'
    assert_equal "$(job_state "$job") $(job_exit_code "$job")" 'COMPLETED 0:0'
    assert_equal "$(verdict "$job") $(post_count "$job")" "app.crash $(crashed_rank) n2 1"
    assert_equal "$(grep -c '^mpidiag:' <<<"$log")" 1
}

@test "a failed step is diagnosed, however much output follows" {
    batch -N2 --mpidiag <<<'srun -K --mpi=pmix faults-openmpi segfault; seq 1000000'
    assert_equal "$(verdict "$job") $(post_count "$job")" 'app.crash 1 n2 1'
    assert_equal "$(post_field "$job" '"\(.job.state) \(.facts["steps.failed"]) \(.input.skipped_bytes)"')" 'COMPLETED 1 0'
}

@test "a program that was built anew while it ran gives no lines, unlike one that the script had just built" {
    launch='cp "$(command -v faults-mpich)" solver; srun -K --mpi=pmi2 ./solver segfault'
    batch -N2 --mpidiag <<<"$launch"
    assert_contains "$(post_field "$job" .diagnosis.summary)" 'in update_cell (faults.c:'
    batch -N2 --mpidiag <<<"$launch; rm solver; cp $CLUSTER/bin/hangs-mpich solver; touch -d '2 minutes' solver"
    [[ $(post_field "$job" .diagnosis.summary) == *'SIGSEGV in solver+0x'* ]]
}

@test "a truncated message" {
    batch -N2 --mpidiag <<<'mpirun.openmpi -n 2 faults-openmpi truncate'
    assert_category "$job" app.mpi_usage
    run ! as_user srun -N2 -K --mpi=pmi2 --mpidiag faults-mpich truncate
    assert_category "$(last_job)" app.mpi_usage
}

@test "a missing library" {
    run -127 as_user srun -N2 --mpidiag faults-unlinked
    assert_category "$(last_job)" environment
    assert_contains "$(post_field "$(last_job)" .diagnosis.summary)" libsolver.so.3
}

@test "a wrong UCX_TLS" {
    run ! as_user UCX_TLS=nonesuch srun -N2 -K --mpi=pmi2 --mpidiag faults-mpich healthy
    assert_category "$(last_job)" fabric.config
}

@test "out of memory" {
    run ! as_user srun -N2 -K --mem=200M --mpi=pmi2 --mpidiag faults-mpich hog
    assert_category "$(last_job)" resource.memory
    batch -N2 --mem=200M --mpidiag <<<'srun -K --mpi=pmi2 faults-mpich hog'
    assert_category "$job" resource.memory
}

@test "the user's comment stays first" {
    batch --mpidiag --comment='Mine | "as typed"' <<<faults-unlinked
    [[ $(job_comment "$job") == 'Mine | "as typed"; mpidiag: environment: '* ]]
    refute_contains "$(job_comment "$job")" libsolver
}

@test "of an array, only the task that failed is marked" {
    # The last task has the array's own id.
    for failing in 1 2; do
        batch --mpidiag --array=0-2 --comment=mine <<<"((SLURM_ARRAY_TASK_ID != $failing)) || faults-unlinked"
        assert_equal "$(post_field "$job" '.job | "\(.array_job_id) \(.array_task_id)"')" "$job $failing"
        for task in 0 1 2; do
            comment=$(job_comment "${job}_$task")
            if ((task == failing)); then assert_contains "$comment" 'mine; mpidiag: '; else assert_equal "$comment" mine; fi
        done
    done
}

@test "a plain scancel is no failure" {
    job=$(submit -N2 --mpidiag <<<'srun --mpi=pmix faults-openmpi sleep')
    wait_until 60 grep -qs solving "slurm-$job.out"
    as_user scancel "$job"
    wait_for_job "$job"
    assert_undisturbed "$job" "$(<"slurm-$job.out")"
    assert_equal "$(record_field "$job" '"\(.job.state) \(.diagnosis.category)"')" 'CANCELLED cancelled'

    as_user srun -N2 --mpidiag --mpi=pmix faults-openmpi sleep >srun.log 2>&1 3>&- &
    wait_until 60 grep -qs solving srun.log
    job=$(last_job)
    as_user scancel "$job"
    wait $! || true
    assert_undisturbed "$job" "$(<srun.log)"
    assert_equal "$(record_field "$job" .job.state)" CANCELLED
}

@test "nor is Ctrl-C" {
    as_user setsid bash -c 'echo $$ >pid; exec env --default-signal srun --mpidiag --quit-on-interrupt bash -c "echo started; sleep 600"' >srun.log 2>&1 3>&- &
    wait_until 60 grep -qs started srun.log
    kill -INT "$(<pid)"
    wait $! || true
    assert_undisturbed "$(last_job)" "$(<srun.log)"
}

@test "a crash before scancel is one" {
    job=$(submit -N2 --mpidiag <<<'srun --mpi=pmi2 faults-mpich crash-spin')
    wait_until 60 grep -qs 'task 1: Segmentation' "slurm-$job.out"
    as_user scancel "$job"
    assert_equal "$(verdict "$job") $(post_field "$job" .job.state)" 'app.crash 1 n2 CANCELLED'
}

@test "secrets reach neither webhook nor spool" {
    install -d -m 3733 -g ben "$CLUSTER/spool"
    plugstack "webhook=$WEBHOOK/" "spool=$CLUSTER/spool"
    batch --mpidiag <<<'echo "ERROR: upload failed with API_TOKEN=hunter2"; exit 1'
    assert_contains "$(post_field "$job" '.diagnosis.evidence[].text')" 'API_TOKEN=[redacted]'
    assert_equal "$(find "$CLUSTER/spool" -type f -printf '%u %g %m\n')" 'ana ben 640'
    assert_equal "$(jq -c . "$CLUSTER"/spool/*.json)" "$(posts "$job")"
    refute_contains "$(posts "$job")" hunter2
}
