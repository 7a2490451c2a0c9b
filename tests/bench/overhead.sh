#!/bin/bash
# SPDX-License-Identifier: GPL-3.0-or-later
# What the plugin adds to a job, on the test cluster, which needs root or sudo.
# Runs with and without it take turns, and their medians are compared. The slowest runs show what a median hides.
BENCH=$(dirname "$(realpath "$0")")
# shellcheck source=tests/bench/helpers.bash
source "$BENCH/helpers.bash"
# shellcheck source=tests/cluster/harness/common.sh
source "$BENCH/../cluster/harness/common.sh"

if [ "${1:-}" != inside ]; then
    exec "$BENCH/../cluster/cluster" run bash -euo pipefail "$0" inside
fi

# Each of these takes a SCRIPT and options, and prints microseconds.
whole_srun() {
    # shellcheck disable=SC2016
    as_user bash -c 'start=$(date +%s%N); srun -N2 "${@:2}" bash -c "$1" >out 2>&1; echo $((($(date +%s%N) - start) / 1000))' - "$@"
}

# From the moment when slurmstepd wrote the script to its exit, which leaves out the scheduler's delays.
batch_step() {
    local stepd start
    rm -f ended
    as_user mkfifo ended
    as_user sbatch --quiet --output out "${@:2}" <<<"#!/bin/bash
trap 'echo \$PPID \$(date -r \$0 +%s%6N) >ended' EXIT
$1"
    read -r stepd start < <(timeout 60 cat ended)
    while [ -e "/proc/$stepd/exe" ]; do :; done
    echo $((${EPOCHREALTIME/./} - start))
}

slowest() {
    as_time "$(sort -n "$1" | awk 'END { print $1 / 1e6 }')"
}

# compare WORK RUNS FUNCTION SCRIPT [quiet]: with "quiet", the job does not ask for the plugin.
compare() {
    local run with without
    rm -rf with without "$CLUSTER/home/ana/.local"
    for ((run = 0; run < $2; run++)); do
        plugstack_line ''
        "$3" "$4" >>without
        if [ "${5:-}" = quiet ]; then
            plugstack default=quiet
            "$3" "$4" >>with
        else
            plugstack "webhook=$WEBHOOK/"
            "$3" "$4" --mpidiag >>with
        fi
    done
    # The records show that the plugin did its work.
    [ "${5:-}" = quiet ] || [ "$(find "$CLUSTER/home/ana/.local" -name '*.json' | wc -l)" -eq "$2" ]
    with=$(jq -n "$(median with) / 1e6") without=$(jq -n "$(median without) / 1e6")
    row "$1" "$(as_time "$(jq -n "$with - $without")")" "" \
        "$(as_time "$without") without the plugin; slowest run $(slowest with), without $(slowest without)"
}

cd "$CLUSTER/home/ana" || exit
write_log debug 35 >healthy
write_log crash 1 >failed
compare "added to a healthy srun on two nodes at \`default=quiet\`" 101 whole_srun 'cat healthy' quiet
compare "added to a healthy batch job at \`default=quiet\`" 101 batch_step 'cat healthy healthy' quiet
compare "added to a healthy srun with \`--mpidiag\` and 2 MB of output" 21 whole_srun 'cat healthy'
compare "added to a healthy batch job with \`--mpidiag\` and 2 MB of output" 21 batch_step 'cat healthy healthy'
compare "added to a failed srun, with post, comment and the 250 ms wait for last words" 7 whole_srun 'cat failed; exit 139'
compare "added to a failed batch job, with post and comment" 7 batch_step 'cat failed; exit 139'
grep -qs app.crash "$CLUSTER"/posts/*.json
