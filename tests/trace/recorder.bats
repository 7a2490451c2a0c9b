# SPDX-License-Identifier: GPL-3.0-or-later
# The recorder in real MPI programs. tests/trace/slow has every pattern on every library.
# shellcheck disable=SC2154

load helpers

@test "the recorder links libc alone, and exports only what it wraps" {
    run bash -c "readelf -d '$RECORDER' | grep -o '\[lib.*\]' | grep -vE 'lib(c|dl|pthread)\.so'"
    [[ -z $output ]]
    run bash -c "nm -D --defined-only '$RECORDER' | grep -viE ' (p?mpi_|__asan_default_options)'"
    [[ -z $output ]]
}

@test "a wrong tag is proven, after every way of passing a message" {
    for mpi in openmpi mpich; do
        hangs $mpi 2 every-call deadlock 1 tag
        has "rank 1 never entered MPI_Allreduce no."
        has "on MPI_COMM_WORLD ($(line sum)); it is in MPI_Recv from rank 0, tag 7 ($(line tag)), and rank 0 sent tag 8"
    done
}

@test "a rank that skips a collective of a sub-communicator is named" {
    hangs openmpi 3 communicator deadlock 1 barrier
    has "never entered MPI_Allreduce no. 1 on the communicator from MPI_Comm_split at $(line split)"
}

@test "a rank that only polls is suspected, and nothing is proven" {
    hangs openmpi 2 poll-sleeping suspected 1 iprobe
    [[ $output != *proven* ]]
}

@test "Fortran's call sites are the program's" {
    hangs openmpi 2 "$PROGRAMS/fortran3-openmpi" deadlock 1 fortran
    hangs mpich 2 "$PROGRAMS/fortran1-mpich" deadlock 1 fortran
}

@test "mpi4py is recorded" {
    launcher openmpi
    run "$PROGRAMS/recorded" -u deadlock "${launch[@]}" 2 /usr/bin/python3 "$SOURCES/tag.py"
    has "verdict deadlock; at fault 1"
    has "rank 0 sent tag 8"
}

@test "another PMPI tool still runs, and the lines are the program's" {
    RECORDER=$RECORDER:$PROGRAMS/tool-mpich.so hangs mpich 2 tag deadlock 1 tag
    has "tool: receive with tag 7"
}

@test "a rank that works in a callback of MPI_Finalize is not taken for finished" {
    is_healthy openmpi 2 work-in-finalize 8
    has "verdict held_up; at fault 1"
}

@test "the rank that the others lose their time to is named" {
    is_healthy openmpi 2 slow 8
    has "the others wait for rank 1"
}

@test "a crashed rank's last calls outlive it" {
    fails mpich crash
    has "MPI_Allreduce no. 4 on MPI_COMM_WORLD ($(line sum))
  MPI_Sendrecv_replace of 4 bytes to rank 0, tag 3 and from rank 0, tag 3 ($(line shift))"
}

@test "a program that was built anew since gives offsets, and not the new file's lines" {
    cp "$PROGRAMS/patterns-mpich" solver
    run "$PROGRAMS/recorded" bash -c "mpirun.mpich -n 2 ./solver crash; rm solver; cp '$PROGRAMS/patterns-openmpi' solver; false"
    has "MPI_Allreduce no. 4 on MPI_COMM_WORLD (solver+0x"
    [[ $output != *.c:[0-9]* ]]
}

@test "a call on a freed communicator is pointed out" {
    fails mpich freed
    has "misuse: rank 1 called MPI_Iprobe ($(line freed)) on a communicator that it had freed ($(line free))"
}

@test "a program built with AddressSanitizer starts" {
    touch stop
    launcher openmpi
    ASAN_OPTIONS=detect_leaks=0 "$PROGRAMS/recorded" "${launch[@]}" 1 "$PROGRAMS/sanitized" clock
}

@test "without a board the recorder does nothing, and leaves nothing" {
    touch stop
    launcher mpich
    run env LD_PRELOAD="$RECORDER" "${launch[@]}" 2 "$PROGRAMS/patterns-mpich" clock
    [[ $status == 0 && -z $output && $(ls -A) == stop ]]
}

@test "two modules that each have a stand-in for MPI keep their own" {
    run env LD_PRELOAD="$RECORDER" /usr/bin/python3 -c '
import ctypes, sys
print([ctypes.CDLL(path).ask() for path in sys.argv[1:]])' "$PROGRAMS"/stub{1,2,1}.so
    [[ $output == "[1, 2, 1]" ]]
}
