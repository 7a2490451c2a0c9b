#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-3.0-or-later
# File systems that stall, fill up, or note who asks for what.
# shellcheck disable=SC2016,SC2030,SC2031,SC2154

load faults

fill_a_disk() {
    mkdir mounted
    mount -t tmpfs -o size=8k,mode=777 full mounted
    head -c "$1" /dev/zero >mounted/filler
}

teardown() {
    rm -f served/.stall-*
    assert_nothing_left
    [[ ! -d mounted ]] || umount mounted
}

# The deadline is 5 s; the rest is for Slurm on a busy machine.
assert_ends_soon_after() {
    wait_until 60 test -e "$1"
    wait_for_job "$job" 15
    assert_failed_with_3 "$job"
    assert_nodes_healthy
}

@test "the output file stalls as the job ends" {
    serve
    for operation in read stat all; do
        job=$(submit --mpidiag -o mounted/out <<<"echo out; touch served/.stall-$operation; exit 3")
        assert_ends_soon_after "served/.stall-$operation"
        wait_until 10 syslog_has "job=$job failure: .* did not finish in time"
        batch -w n1 <<<'echo next'
        assert_equal "$(job_state "$job") $log" 'COMPLETED next'
        rm served/.stall-*
        assert_nothing_left
        assert_equal "$(grep -v '^mpidiag: no diagnosis' served/out)" out
    done
}

# As FUSE has it on Linux 6.1.
closing_waits_for_writes() {
    local writer reader waits=0
    touch served/{probe,.stall-write}
    echo probe >>mounted/probe 3>&- &
    writer=$!
    wait_until 10 grep -qs 'write /probe' served/.requests
    : <mounted/probe 3>&- &
    reader=$!
    sleep 2
    kill -0 "$reader" 2>/dev/null || waits=1
    rm served/.stall-write
    wait "$writer" "$reader"
    return "$waits"
}

@test "it stalls only for the report, and the job ends" {
    serve
    job=$(submit --mpidiag -o mounted/out <<<'faults-unlinked; touch served/.stall-write; exit 3')
    assert_ends_soon_after served/.stall-write
    batch -w n1 <<<'echo next'
    assert_equal "$(job_state "$job") $log" 'COMPLETED next'
}

@test "and the rest goes out" {
    serve
    ! closing_waits_for_writes || cannot_run 'this kernel lets no process close a file while a write to it stalls'
    job=$(submit --mpidiag -o mounted/out <<<'faults-unlinked; touch served/.stall-write; exit 3')
    assert_ends_soon_after served/.stall-write
    assert_category "$job" environment
    assert_equal "$(record_field "$job" .job.exit_code)" 3
    assert_contains "$(job_comment "$job")" 'mpidiag: environment: '
    run ! syslog_has "job=$job failure: .* did not finish in time"
}

@test "srun's output file stalls" {
    serve
    start=$SECONDS
    run -3 as_user bash -c 'exec srun --mpidiag bash -c "echo out; touch served/.stall-read; exit 3" >mounted/out 2>err'
    ((SECONDS - start < 20))
    assert_contains "$(<err)" 'did not finish in time'
    assert_equal "$(<served/out)" out
}

@test "the home and the spool stall, and the rest goes out" {
    serve
    plugstack "webhook=$WEBHOOK/" "spool=$PWD/mounted"
    touch served/.stall-all
    job=$(submit --mpidiag --export="ALL,HOME=$PWD/mounted" <<<'faults-unlinked; touch ended; exit 3')
    assert_ends_soon_after ended
    assert_category "$job" environment
    assert_contains "$(<"slurm-$job.out")" 'mpidiag: the record was not saved'
    assert_contains "$(<"slurm-$job.out")" "mpidiag: the diagnosis did not reach the site's spool"
}

@test "root asks for nothing of the user's that it does not without the plugin" {
    serve
    asked_by_root() {
        : >served/.requests
        batch -D "$PWD/mounted" -o "$1.out" --export="ALL,HOME=$PWD/mounted,MPIDIAG_LOGS=$1.log" "${@:2}" \
            <<<"faults-unlinked 2>$1.log; srun -o $1.step faults-unlinked; exit 3"
        assert_failed_with_3 "$job"
        assert_nothing_left
        awk '$1 == 0' served/.requests | sed "s/$1/JOB/" | sort -u >"$1.root"
    }
    asked_by_root with --mpidiag
    for request in 'read /with.out' 'read /with.log' 'read /with.step' 'write /with.out' 'write /.local/state/mpidiag/'; do
        grep -qF "$(id -u ana) $request" served/.requests
    done
    plugstack "helper=/no/such/mpidiag"
    asked_by_root broken --mpidiag
    grep -q 'no diagnosis' served/broken.out
    plugstack_line ''
    asked_by_root without
    assert_equal "$(sort -u with.root broken.root | comm -23 - without.root)" ''
}

@test "the output file's disk fills up" {
    fill_a_disk 4096
    batch --mpidiag -o mounted/out <<<'faults-unlinked; yes; exit 3'
    assert_failed_with_3 "$job"
    assert_category "$job" environment
    assert_equal "$(record_field "$job" .job.exit_code) $(stat -c %s mounted/out)" '3 4096'
    wait_until 10 syslog_has "job=$job failure: the report was not shown: No space left"
}

@test "the spool's and the store's disk is full, and nothing is left there by half" {
    fill_a_disk 8192
    plugstack "webhook=$WEBHOOK/" "spool=$PWD/mounted" "store=$PWD/mounted"
    batch --mpidiag <<<'exit 3'
    assert_failed_with_3 "$job"
    assert_equal "$(grep -c 'No space left on device' <<<"$log") $(post_count "$job")" '2 1'
    assert_equal "$(find mounted -type f)" mounted/filler
    batch --mpidiag <<<'echo out'
    assert_equal "$(job_state "$job") $log" 'COMPLETED out'
}
