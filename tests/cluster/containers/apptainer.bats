#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-3.0-or-later
# Ranks under Apptainer, without privileges. Their programs exist only in the image; MPI is the host's, bound in.
# shellcheck disable=SC2016,SC2034,SC2154

load ../probes

setup_file() {
    local root=$BATS_FILE_TMPDIR/root images=$CLUSTER/home/ana/solver
    program apptainer <<<"PATH=\$PATH:$CLUSTER/apptainer/bin exec $CLUSTER/apptainer/bin/apptainer \"\$@\""
    install -D -t "$root/opt/solver" "$CLUSTER"/bin/{faults,hangs}-{openmpi,mpich}
    mkdir -p "$root"/{usr,etc/{alternatives,openmpi},"$CLUSTER"/{bin,state,home/ana}}
    touch "$root"/etc/{ld.so.cache,passwd,group}
    ln -s usr/{bin,lib,lib64} "$root"
    HOME=$BATS_FILE_TMPDIR apptainer build "$images.sif" "$root"
    HOME=$BATS_FILE_TMPDIR apptainer build --sandbox "$images" "$root"

    local enter="apptainer exec --bind /usr,/etc/alternatives,/etc/openmpi,/etc/ld.so.cache,$CLUSTER/state"
    export IN_DIRECTORY="$enter $images" IN_IMAGE="$enter $images.sif"
    export IN_PLACE=$IN_IMAGE
    if ! as_user test -w /dev/fuse; then
        echo '# users have no FUSE here, so Apptainer unpacks the SIF file instead of mounting it' >&3
        IN_IMAGE="$enter --unsquash $images.sif" IN_PLACE=$IN_DIRECTORY
    fi
}

assert_crash_is_placed() {
    assert_equal "$(verdict "$job")" 'app.crash 1 n2'
    assert_contains "$(post_field "$job" .diagnosis.summary)" 'in update_cell (faults.c:23)'
}

@test "a crash under srun has its function and line" {
    batch -N2 --mpidiag <<<"srun -K --mpi=pmix $IN_IMAGE /opt/solver/faults-openmpi segfault"
    assert_crash_is_placed
}

@test "so has one under mpirun" {
    batch -N2 --mpidiag <<<"mpirun.openmpi $IN_IMAGE /opt/solver/faults-openmpi segfault 3"
    assert_crash_is_placed
}

@test "so has one under MPICH, in an image that is a directory" {
    batch -N2 --mpidiag <<<"srun -K --mpi=pmi2 $IN_DIRECTORY /opt/solver/faults-mpich segfault"
    assert_crash_is_placed
}

@test "another program that the host has under the same path is not taken for it" {
    on_node n1 sh -c "mount -t tmpfs opt /opt && install -D $CLUSTER/bin/hangs-openmpi /opt/solver/faults-openmpi"
    batch -N2 --mpidiag <<<"srun -K --mpi=pmix $IN_IMAGE /opt/solver/faults-openmpi segfault"
    assert_crash_is_placed
}

@test "a program that is bound in from the host has them too" {
    batch -N2 --mpidiag <<<"srun -K --mpi=pmix ${IN_IMAGE/--bind /--bind $CLUSTER/bin,} $CLUSTER/bin/faults-openmpi segfault"
    assert_crash_is_placed
}

@test "a deadlock has its functions and lines" {
    need_perf_events
    assert_deadlock "srun --mpi=pmix $IN_IMAGE /opt/solver/hangs-openmpi receive" "0-1 MPI_Recv $(place receive)"
}

@test "without perf events, --stop shows them" {
    start <<<"srun --mpi=pmi2 $IN_IMAGE /opt/solver/hangs-mpich receive"
    LOOK_WITH=$(looker_without_perf)
    wait_until 40 eval 'look --stop && [[ $(seen_field "$GROUPS_FILTER") == "0-1 MPI_Recv $(place receive)" ]]'
}

@test "and the recorder proves the deadlock, once it is bound in" {
    start --mpidiag=trace <<<"srun --mpi=pmi2 ${IN_PLACE/--bind /--bind $CLUSTER/lib,} /opt/solver/hangs-mpich receive"
    LOOK_WITH=$(looker_without_perf)
    wait_until 40 eval 'look && [[ $(seen_field .diagnosis.rule) == calls.deadlock ]]'
    assert_equal "$(seen_field '"\(.diagnosis.confidence) \(.waits.location)"')" "certain $(place receive)"
}

@test "a crashed rank's last calls have their lines, although the host has another program there" {
    on_node n1 sh -c "mount -t tmpfs opt /opt && install -D $CLUSTER/bin/hangs-mpich /opt/solver/faults-mpich"
    batch -N2 --mpidiag=trace <<<"srun -K --mpi=pmi2 ${IN_PLACE/--bind /--bind $CLUSTER/lib,} /opt/solver/faults-mpich segfault"
    assert_equal "$(post_field "$job" '[.last_calls.calls[].site.file] | unique[]')" faults.c
}

@test "a container that lacks the recorder runs all the same" {
    batch -N2 --mpidiag=trace <<<"srun -K --mpi=pmi2 $IN_IMAGE /opt/solver/faults-mpich healthy"
    assert_equal "$(job_state "$job")" COMPLETED
    assert_contains "$log" 'converged: 1'
}

@test "a healthy job is left alone" {
    batch -N2 --mpidiag <<<"srun -K --mpi=pmix $IN_IMAGE /opt/solver/faults-openmpi healthy"
    assert_equal "$(job_state "$job")" COMPLETED
    assert_undisturbed "$job" "$log"
}
