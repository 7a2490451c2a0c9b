# SPDX-License-Identifier: GPL-3.0-or-later
# shellcheck shell=bash disable=SC2016,SC2034,SC2119,SC2120
# What the tests in the guest share, on top of actions.bash.

# shellcheck source=tests/cluster/actions.bash
. "${BASH_SOURCE[0]%/*}/../cluster/actions.bash"

PROGRAM_SOURCES=${BASH_SOURCE[0]%/*}/../cluster/programs

# It may not fall back to TCP, as at a site that wants its fabric used.
# On rxe, UCX would drop every datagram for its address, and the usual 7 retries would never end.
UCX='export OMPI_MCA_pml=ucx OMPI_MCA_pml_ucx_tls=any OMPI_MCA_pml_ucx_devices=any OMPI_MCA_btl=self UCX_TLS=rc,self
export UCX_UD_ETH_DGID_CHECK=n UCX_RC_RETRY_COUNT=3;'
# The queue for the usual 256 peers is longer than rxe allows.
LIBFABRIC='export OMPI_MCA_pml=cm OMPI_MCA_mtl=ofi OMPI_MCA_btl=self FI_PROVIDER="verbs;ofi_rxm" FI_UNIVERSE_SIZE=2;'
LAUNCH='srun -K --mpi=pmix'
# Debian 14 builds Slurm without PMIx. This option puts the first node's ranks in a step too.
[[ $(srun --mpi=list 2>&1) == *pmix* ]] || LAUNCH='mpirun.openmpi --prtemca ras_base_launch_orted_on_hn 1'
SRUN='env UCX_TLS=tcp UCX_NET_DEVICES=lo srun -K --mpi=pmi2'

# The kernel shows every adapter to all hosts. This leaves a node with none.
remove_adapter() {
    on_node "$1" sh -c 'for directory in /dev/infiniband /sys/class/infiniband /sys/class/infiniband_verbs; do
        ! mountpoint -q $directory || umount $directory
        mount -t tmpfs -o mode=755 adapter $directory
    done'
}

# give_adapter NODE: n1 has rxe1 alone, and n2 rxe2.
give_adapter() {
    local number=${1#n}
    local verbs=uverbs$((number - 1)) device
    device=$(readlink -f "/sys/class/infiniband/rxe$number")
    remove_adapter "$1"
    tar -C /dev/infiniband -c rdma_cm "$verbs" | on_node "$1" tar -C /dev/infiniband -x
    on_node "$1" ln -s "$device" /sys/class/infiniband/
    on_node "$1" ln -s "$(readlink -f "/sys/class/infiniband_verbs/$verbs")" /sys/class/infiniband_verbs/
    on_node "$1" sh -c "echo $(</sys/class/infiniband_verbs/abi_version) >/sys/class/infiniband_verbs/abi_version"
}

port_is() {
    grep -q "$2" "/sys/class/infiniband/rxe${1#n}/ports/1/state"
}

# set_link NODE up|down: at the switch, as when a cable is pulled.
set_link() {
    local -A states=([up]=ACTIVE [down]=DOWN)
    ip link set "port${1#n}" "$2"
    wait_until 10 port_is "$1" "${states[$2]}"
}

# installed_plugstack [KEY=VALUE]...: loads the package's plugin, which finds its own helper.
installed_plugstack() {
    plugstack_line "optional $(echo /usr/lib/*/slurm-wlm/mpidiag.so) webhook=$WEBHOOK/ $*"
}

# throttle PROGRAM: ranks that spin make the guest's clock run ten times too slowly, so they get 3% of its time.
throttle() {
    local pid group
    for pid in $(pgrep -x "$1"); do
        group=$(sed 's|^0::/[^/]*||; s|/user/.*||' "/proc/$pid/cgroup")
        echo 1000 30000 >"/sys/fs/cgroup$group/cpu.max"
    done
}

# show_report: puts the report in $job's output among the results.
show_report() {
    sed -n '/^mpidiag:/,$s/^/# /p' "slurm-$job.out" >&3
}

setup() {
    cluster_setup
    installed_plugstack
}
