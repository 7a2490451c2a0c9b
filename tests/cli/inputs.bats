#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-3.0-or-later
# Logs as people have them: packed, soiled, quoted, wrong, or past a limit.

bats_require_minimum_version 1.5.0

CRASH='[n2:3141:0:3141] Caught signal 11 (Segmentation fault: address not mapped to object at address (nil))'

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    cat >clean.log <<END
step 1 of 3
step 2 of 3
$CRASH
==== backtrace (tid:   3141) ====
 0  /usr/lib64/libucs.so.0(ucs_handle_error+0x2dc) [0x7f41c2a0d1ac]
 1  ./solver(update_cell+0x4c) [0x401a3c]
 2  ./solver(main+0x1f4) [0x401d14]
=================================
srun: error: n2: task 17: Segmentation fault (core dumped)
END
}

# Each run is capped, so that any test here also shows that memory and time stay bounded.
analyze() {
    (ulimit -d 262144 -t 30 && timeout 60 mpidiag analyze "$@")
}

essence() {
    analyze --json "$@" |
        jq -c '[(.diagnosis | .category, .rule, .summary, .ranks, .nodes, .fingerprint, .evidence[0].line), .input.skipped_bytes]'
}

same_as_clean() {
    local got expected
    expected=$(essence clean.log)
    got=$(essence "$@")
    [[ $expected == '["app.crash",'*update_cell*',3,0]' && $got == "$expected" ]] && return
    echo "$*: $got, expected $expected"
    return 1
}

field() {
    analyze --json "${@:2}" | jq -r "$1"
}

# refused CAUSE WAY_OUT FILE: alone it gives no answer, and beside a log it stops nothing.
refused() {
    run --separate-stderr -2 analyze "$3"
    [ -z "$output" ]
    # shellcheck disable=SC2154
    [[ $stderr == *"$3"*"$1"*"$2"* ]]
    same_as_clean "$3" clean.log
}

filled() {
    head -c "$2" /dev/zero | tr '\0' "$1"
}

@test "compressed files, whatever their name, also from a pipe" {
    for packer in gzip xz zstd bzip2; do
        "$packer" <clean.log >packed
        same_as_clean packed
        same_as_clean - <packed
        "$packer" <clean.log | same_as_clean -
    done
}

@test "pipes and redirections" {
    same_as_clean - <clean.log
    same_as_clean <(cat clean.log)
    dd bs=7 status=none <clean.log | same_as_clean -
}

@test "directories and archives: each log is read once, and data is passed over" {
    mkdir -p run/logs
    cp clean.log run/logs/rank.17
    echo "all is well" >run/logs/rank.2
    touch run/empty.err
    cp "$(command -v gzip)" run/solver
    ln -s logs/rank.17 run/newest
    ln -s .. run/logs/loop
    mkfifo run/fifo
    tar -czf run.tar.gz run
    zip -qr run.zip run/logs/rank.* run/empty.err run/solver
    for input in run run/ run.tar.gz run.zip; do
        same_as_clean "$input"
        [ "$(field '[.input.sources, .diagnosis.evidence[0].count, (.input.problems | length)] | @csv' "$input")" = 2,1,0 ]
    done
    [ "$(field '.diagnosis.evidence[0].source' run.zip)" = run.zip/run/logs/rank.17 ]
}

@test "archives in archives, up to the limit" {
    gzip -k clean.log
    zip -q inner.zip clean.log.gz
    tar -cJf 4.tar.xz inner.zip
    tar -czf 6.tgz 4.tar.xz
    tar -czf 8.tgz 6.tgz
    same_as_clean 8.tgz
    tar -cf 9.tar 8.tgz
    refused "nested more than 8 deep" unpack 9.tar
}

@test "an archive that is cut short gives what it holds, and says so" {
    { cat clean.log; seq 500000; } | gzip >whole.gz
    head -c 500000 whole.gz >cut.gz
    same_as_clean cut.gz
    [[ $(field '.input.problems[0]' cut.gz) == "cut.gz: not read to its end"*"copy it again"* ]]
    head -c 20 whole.gz >stub.gz
    refused "cannot be unpacked" "copy it again" stub.gz
}

@test "a message takes no later line for its rest, whatever ends the lines" {
    printf 'ValueError: cell %s has no volume\n' 1 2 left >plain
    tr '\n' '\r' <plain >returns
    [[ $(field .diagnosis.summary returns) == *'cell 1 has no volume' ]]
}

@test "line ends, marks, colour, NUL and invalid UTF-8" {
    sed 's/$/\r/' clean.log >crlf
    sed '3s/^/ 10%\r 55%\r/' clean.log >progress
    sed 's/\(Segm\|sig\|update\)/\x1b[1;31m\1\x1b(B\x1b[m/g' clean.log >colour
    sed 's/\(Segm\|sig\|update\)/\1\x00\x00/g' clean.log >nul
    sed 's/ /\xc2\xa0/g' clean.log >nbsp
    sed '1,2s/$/ \xff\xc3(/' clean.log >invalid
    { printf '\xef\xbb\xbf'; cat clean.log; } >mark
    head -c -1 clean.log >unended
    { head -c 3M /dev/zero; cat clean.log; } >hole
    for file in crlf progress colour nul nbsp invalid mark unended hole; do
        same_as_clean "$file"
        gzip <"$file" | same_as_clean -
    done
}

@test "quoted in a mail, or behind time stamps" {
    for prefix in '> ' '>> ' '> > ' '2024-05-06T10:11:12.345Z ' '[2024-05-06 10:11:12] ' 'May 06 10:11:12 ' '[10:11:12] ' '    '; do
        sed "s/^/$prefix/" clean.log >prefixed
        same_as_clean prefixed
    done
}

@test "behind rank labels" {
    for prefix in ' 17: ' '[17] ' '[1,17]<stderr>:' '[rank17]:' '> 17: '; do
        sed "\$!s/^/$prefix/" clean.log >labelled
        same_as_clean labelled
    done
}

@test "another rank's output in mid-line" {
    sed '3s/^/step 2 of 3 resid/' clean.log >before
    sed '3s/$/step 2 of 3/' clean.log >after
    sed '5a step 3 of 3' clean.log >between
    for file in before after between; do
        same_as_clean "$file"
    done
}

@test "a log that ends with mpidiag's own report" {
    { cat clean.log; analyze clean.log; } >reported
    grep -q 'evidence.*Caught signal 11' reported
    [ "$(field 'del(.input)' - <reported)" = "$(field 'del(.input)' - <clean.log)" ]
}

@test "lines of many megabytes" {
    { filled x 40M; cat clean.log; } >long
    same_as_clean long
    { head -2 clean.log; filled . 20M; tail -n +3 clean.log; } >glued
    same_as_clean glued
    yes "$CRASH" | tr -d '\n' | head -c 50M >dense
    [ "$(field .diagnosis.category dense)" = app.crash ]
}

@test "a message that straddles two pieces" {
    for cut in 1 20 45 130 220; do
        { filled x $((3 * 512 * 1024 - 24 - cut)); cat clean.log; filled '\n' 1M; } >straddling
        same_as_clean straddling
    done
}

@test "an empty file" {
    touch empty
    refused "is empty" --output empty
    printf '\n  \r\n' >blank
    refused "is empty" --output blank
    gzip -k empty
    run -2 analyze empty.gz
    mkdir nothing
    run -2 analyze nothing
    [[ $output == *"nothing: it holds no text"* ]]
    run -2 analyze - </dev/null
    [[ $output == *"stdin: it is empty"* ]]
}

@test "a core file, a program, and other binary data" {
    cp "$(command -v gzip)" program
    refused "is a program" "job's output" program
    { head -c 16 program; printf '\4\0'; tail -c +19 program; } >core.3141
    refused "is a core file" gdb core.3141
    seq 100000 | gzip | tail -c +100 >data
    refused "is binary data" strings data
    { head -c 9000 data; echo; seq 3000; cat clean.log; } >rubbish-first
    [ "$(field .diagnosis.category rubbish-first)" = app.crash ]
}

@test "UTF-16 reads as the clean log, with or without a mark" {
    for encoding in UTF-16 UTF-16LE UTF-16BE; do
        iconv -t "$encoding" clean.log >wide
        [ "$(field .diagnosis wide)" = "$(field .diagnosis clean.log | sed 's/clean\.log/wide/')" ]
        [ "$(gzip -c wide | field .diagnosis.summary -)" = "$(field .diagnosis.summary clean.log)" ]
    done
}

@test "UTF-16 in a directory, with characters that a block cuts in two, and with Slurm's line after it" {
    mkdir run && echo 'all is well' >run/job.out
    { yes '𝛼𝛽 étape suivante' | head -20001 && echo 'srun: error: n2: task 3: Out Of Memory 𝛼é'; } | iconv -f UTF-8 -t UTF-16 >run/job.err
    [ "$(field '.diagnosis.evidence[0] | "\(.line) \(.text)"' run)" = '20002 srun: error: n2: task 3: Out Of Memory 𝛼é' ]
    { seq -f 'step %g' 5000 | iconv -t UTF-16 && echo 'srun: error: n2: task 3: Out Of Memory'; } >mixed
    [ "$(field .diagnosis.category mixed)" = resource.memory ]
}

@test "a missing or unreadable file" {
    refused "No such file" "check the name" absent
    cp clean.log private
    chmod 0 private
    local as_anyone=()
    [ "$(id -u)" != 0 ] || as_anyone=(setpriv --bounding-set=-all --inh-caps=-all)
    run -2 "${as_anyone[@]}" mpidiag analyze private
    [[ $output == *"private: it cannot be read (Permission denied); ask its owner"* ]]
    run -0 "${as_anyone[@]}" mpidiag analyze private clean.log
}

@test "10,000 files with few descriptors" {
    mkdir ranks
    seq 10000 | split -l 1 -d -a 4 - ranks/out.
    cp clean.log ranks/out.9000
    ulimit -n 32
    same_as_clean ranks
    [ "$(field .input.sources ranks)" = 10000 ]
}

@test "more members than the limit" {
    echo ok >member
    tar -b 1 -cf - member | head -c 1024 >members
    for _ in {1..12}; do
        cat members members >twice
        mv twice members
    done
    zstd -q members
    for _ in {1..62}; do cat members.zst; done >many.tar.zst
    [[ $(field '.input.problems[0]' many.tar.zst) == *"more than 250,000 files"* ]]
}

@test "more different backtraces than the limit" {
    for number in {1..1000}; do
        echo "${CRASH//3141/$number}
==== backtrace (tid: $number) ====
 0  ./solver(cell_$number+0x4c) [0x401a3c]
 1  ./solver(main+0x1f4) [0x401d14]"
    done >various
    [[ $(field '.diagnosis | "\(.evidence[0].count) \(.summary)"' various) == "1000 "*" in cell_1" ]]
}

@test "a site's pattern that backtracks without end" {
    mkdir rules.d
    cat >rules.d/slow.yaml <<'END'
- {id: site.slow, role: cause, category: environment, title: slow, advice: [None.],
   match: 'licence (\w+\s?)+$', examples: [licence a]}
END
    { cat clean.log; yes "licence $(filled a 80)!" | head -200; } >slow
    same_as_clean --config . slow
    [ "$(field .diagnosis.rule --config . - <<<'licence a')" = site.slow ]
}

@test "many problems are summed up, and a file's name cannot reach the terminal" {
    run -2 analyze $'\e]0;title\a' absent.{1..99}
    [[ $output == *"and 80 more files"* && $output != *$'\e'* ]]
}

@test "a progress bar appears after a second, and only on a terminal" {
    cat >slowly <<'END'
{ seq 100000; sleep 1.2; seq 100000; cat clean.log; } | mpidiag analyze -
END
    [[ $(TERM=xterm script -qec 'sh slowly' /dev/null </dev/null) == *$'\rreading '*$'\r\e[K'*SIGSEGV* ]]
    [[ $(TERM=xterm script -qec 'mpidiag analyze clean.log' /dev/null </dev/null) != *reading* ]]
    [ -z "$(sh slowly 2>&1 >/dev/null)" ]
}

@test "whatever a log holds, the JSON fits the schema and no control character is shown" {
    /usr/bin/python3 "$BATS_TEST_DIRNAME/mangled_logs.py" 150
}

@test "libraries that few runs need are loaded on first use, and a broken one is named" {
    run -1 grep -E 'lib(curl|archive|dw|elf)\.' <(ldd "$(command -v mpidiag)")
    : >libarchive.so.13
    gzip -k clean.log
    LD_LIBRARY_PATH=$PWD run -0 mpidiag analyze clean.log
    LD_LIBRARY_PATH=$PWD run -2 mpidiag analyze clean.log.gz
    [[ $output == *"needs libarchive.so.13"* ]]
}
