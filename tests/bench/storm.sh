#!/bin/bash
# Failures that every rank reports.
# shellcheck source=tests/bench/helpers.bash
source "$BENCH/helpers.bash"

write_log storm 3000000 >log
analyze_row "3 million errors, each from another rank and host" log \
    '.diagnosis.category == "fabric.fault" and .diagnosis.evidence[0].count == 3000000'

write_log addresses 3000000 >log
analyze_row "the same, each with an address of its own" log \
    '.diagnosis.category == "fabric.fault" and .diagnosis.evidence[0].count == 3000000'

{ write_log complaint 3000000 && echo 'srun: error: n1: task 0: Exited with exit code 1'; } >log
analyze_row "3 million errors in a program's own words, each from another rank" log '.diagnosis.category == "app.error"'

write_log truncation 3000000 >log
analyze_row "3 million short MPI errors, each from another rank and host" log \
    '.diagnosis.category == "app.mpi_usage" and .diagnosis.evidence[0].count == 3000000'

write_log exception 300000 >log
analyze_row "300,000 Python exceptions without rank labels, no two alike" log '.diagnosis.rule == "python.lone_exception"'

for ranks in 10,000 100,000; do
    write_log crash "${ranks/,/}" >log
    analyze_row "$ranks ranks that each print a backtrace" log \
        ".diagnosis.category == \"app.crash\" and (.stacks | map(.count)) == [${ranks/,/}]"
done
