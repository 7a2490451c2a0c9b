#!/usr/bin/env bats
# show, list, compare and bundle on real jobs.

load helpers

setup() {
    cluster_setup
}

teardown() {
    cluster_teardown
}

# A short job's end reaches the database before its start does.
is_fully_accounted() {
    job_is_accounted "$1" && [[ -n $(job_field "$1" workdir) ]]
}

finished() {
    local job
    job=$(submit "$@") && wait_for_job "$job" && echo "$job"
}

@test "show gives the latest failure in context, and still does once its log is deleted" {
    job=$(finished --mpidiag -N2 <<<'srun --mpi=pmix faults-openmpi abort 5')
    assert_contains "$(<"slurm-$job.out")" "mpidiag show $job"
    run -0 as_user mpidiag show
    assert_contains "$output" "mpidiag: job $job failed: rank 1"
    [[ $output == *'Evidence in context'*'>'*'negative density in cell 42'*Facts*job.nodes* ]]
    assert_equal "$(as_user mpidiag show --json "$job.0" | jq -r '"\(.diagnosis.category) \(.diagnosis.ranks)"')" 'app.error 1'
    assert_contains "$(as_user mpidiag show --html "$job")" '<h1>rank 1'

    rm "slurm-$job.out"
    run -0 as_user mpidiag show "$job"
    assert_contains "$output" 'if it was moved, run mpidiag analyze'
    assert_contains "$output" 'negative density in cell 42'
}

@test "a job that ran without the flag is diagnosed now, from the controller or from the database" {
    # Without the flag srun may drop a dying rank's last lines, so the ranks write to the file themselves.
    job=$(finished -N2 -J 'my run' -o '%x-%j.log' --open-mode=append <<'SCRIPT'
srun -K --mpi=pmix sh -c 'exec faults-openmpi segfault 2>>"my run-$SLURM_JOB_ID.log"'
SCRIPT
    )
    run -0 as_user mpidiag show "$job"
    assert_contains "$output" 'crashed with SIGSEGV in update_cell'

    # The controller forgets a job after MinJobAge; a scontrol that fails stands in for the wait.
    wait_until 60 is_fully_accounted "$job"
    mkdir forgetful && ln -s /bin/false forgetful/scontrol
    run -0 as_user "PATH=$PWD/forgetful:$PATH" mpidiag show --json "$job"
    assert_equal "$(jq -r '[.diagnosis.category, .job.name, .job.state] | join(",")' <<<"$output")" 'app.crash,my run,FAILED'

    rm "my run-$job.log"
    run -2 as_user mpidiag show "$job"
    assert_contains "$output" 'its output is gone'
    run -2 as_user -u ben mpidiag show "$job"
    assert_contains "$output" "job $job is ana's"
}

@test "an unknown job and a word that is no job id each get the way out" {
    run -2 as_user mpidiag show 999999
    assert_contains "$output" 'run mpidiag analyze on its output file'
    run -2 as_user mpidiag show 12x
    assert_contains "$output" 'is not a job id such as'
    run -2 as_user -u ben mpidiag show
    assert_contains "$output" 'no failure of yours is on record'
}

@test "list folds an array's equal failures" {
    # shellcheck disable=SC2016
    job=$(finished --mpidiag --array=1-4 <<<'((SLURM_ARRAY_TASK_ID == 4)) && exec faults-unlinked; exit 3')
    run -0 as_user mpidiag list
    [[ $output == *"${job}_[1-3] "*'3 times: the job ended with exit code 3'* ]]
    [[ $output == *"${job}_4 "*environment* ]]
    assert_equal "$(as_user mpidiag show --json "${job}_4" | jq -r .diagnosis.category)" environment
}

@test "compare and bundle take job ids" {
    good=$(finished --mpidiag -N1 -n2 <<<'srun --mpi=pmix faults-openmpi healthy')
    bad=$(finished --mpidiag -N2 <<<$'export DB_PASSWORD=hunter2hunter2\nsrun --mpi=pmix faults-openmpi abort')
    run -0 as_user mpidiag compare "$good" "$bad"
    [[ $output == *job.node_count*'1 -> 2'*'only the bad run'*'negative density'* ]]

    run -0 as_user mpidiag bundle -o bad.tar.gz "$bad"
    assert_contains "$(tar -xzOf bad.tar.gz mpidiag-bundle/job-script.txt)" 'DB_PASSWORD=[redacted]'
    assert_equal "$(mpidiag analyze --json bad.tar.gz | jq .diagnosis)" "$(as_user mpidiag show --json "$bad" | jq .diagnosis)"
}
