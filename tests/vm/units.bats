#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-3.0-or-later
# One node as an administrator sets it up: the packages' own files and units, under systemd. The tests run in order.

load ../cluster/harness/common.sh
bats_require_minimum_version 1.5.0
[[ -e /run/vm/settings ]] || die "these tests change the machine, and are only for the guest of make test-vm"

UNITS=(munge slurmctld slurmd mpidiag-site)
POSTS=/var/tmp/posts

as_carl() {
    (cd ~carl && setpriv --reuid carl --regid carl --init-groups env HOME="$PWD" "$@")
}

node_is_idle() {
    [[ $(sinfo --noheader --format %t) == idle ]]
}

queue_is_empty() {
    [[ -z $(squeue --noheader) ]]
}

# crash SIGNAL: runs a job of that name, whose task dies of it.
crash() {
    as_carl sbatch --mpidiag --job-name="$1" --wrap "srun sh -c 'kill -$1 \$\$'"
    wait_until 10 queue_is_empty
}

is_posted() {
    grep -qs "\"name\": *\"$1\"" "$POSTS"
}

setup_file() {
    useradd --create-home carl
    cat >/etc/slurm/slurm.conf <<END
ClusterName=units
SlurmctldHost=guest
SlurmUser=slurm
StateSaveLocation=/var/lib/slurm/slurmctld
SlurmdSpoolDir=/var/lib/slurm/slurmd
ProctrackType=proctrack/cgroup
TaskPlugin=task/cgroup
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SchedulerParameters=batch_sched_delay=0
NodeName=guest CPUs=1 RealMemory=1000
PartitionName=main Nodes=guest Default=YES
END
    printf '%s\n' Constrain{RAM,Swap}Space=yes >/etc/slurm/cgroup.conf
    echo 'optional mpidiag.so spool=/var/spool/mpidiag' >/etc/mpidiag/plugstack.conf
    install -m 640 -g mpidiag <(echo "whsec_$(head -c 32 /dev/urandom | base64)") /etc/mpidiag/hook.secret
    echo '  - {name: hook, type: webhook, url: "http://localhost:8081/", token_file: /etc/mpidiag/hook.secret, owners: [user]}' \
        >>/etc/mpidiag/site.yaml
    printf 'HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n' >"$POSTS.answer"
    systemd-run --unit hook socat TCP-LISTEN:8081,fork,reuseaddr SYSTEM:"timeout 1 cat >>$POSTS; cat $POSTS.answer"
    systemctl start "${UNITS[@]}"
    wait_until 10 node_is_idle
}

teardown() {
    journalctl --no-pager --lines 12 "${UNITS[@]/#/--unit=}"
    tail ~carl/slurm-*.out || true
    [[ $(systemctl is-active "${UNITS[@]}" | sort -u) == active ]]
}

teardown_file() {
    systemctl stop "${UNITS[@]}" hook
}

@test "a healthy job runs in the scope that systemd gave to Slurm, and is left alone" {
    run -0 as_carl srun --quiet --mpidiag cat /proc/self/cgroup
    [[ $output == 0::/system.slice/*slurmstepd.scope/*/step_0/user/task_0 ]]
}

@test "a crash goes from the plugin through the spool to mpidiag-site, which posts it" {
    crash SEGV
    grep 'app.crash' ~carl/slurm-*.out
    wait_until 10 is_posted SEGV
    [[ $(ps -o user= -p "$(systemctl show --value --property MainPID mpidiag-site)") == mpidiag ]]
}

@test "a kill for memory is diagnosed" {
    as_carl sbatch --mpidiag --mem=50M --output=hog.out --wrap 'srun tail /dev/zero'
    wait_until 10 grep -qs 'cause  *resource.memory' ~carl/hog.out
    wait_until 10 queue_is_empty
}

@test "a job that runs while slurmd restarts is still diagnosed" {
    as_carl sbatch --mpidiag --output=restart.out --wrap 'echo started; until [ -e go ]; do sleep 1; done; srun no-solver'
    wait_until 10 grep -qs started ~carl/restart.out
    systemctl restart slurmd
    as_carl touch go
    wait_until 10 grep -qs '^mpidiag: .*no-solver' ~carl/restart.out
    wait_until 10 queue_is_empty
}

@test "mpidiag-site stops cleanly, and at its next start delivers what has waited" {
    systemctl stop mpidiag-site
    [[ $(systemctl show --value --property Result mpidiag-site) == success ]]
    crash FPE
    run ! is_posted FPE
    systemctl start mpidiag-site
    wait_until 10 is_posted FPE
}

@test "doctor finds nothing wrong, and the node is in service" {
    as_carl mpidiag doctor
    wait_until 10 node_is_idle
}
