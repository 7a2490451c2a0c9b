# SPDX-License-Identifier: GPL-3.0-or-later
# What probes saw of the ranks and the nodes. These rules need no line of the log; mpidiag-probes(7) lists their facts.

- id: probe.deadlock
  role: cause
  category: app.hang
  specificity: general
  tags: [hang]
  title: the ranks wait for each other
  when: {probe.verdict: deadlock}
  fallout_of: [crash, exception]
  summary: 'deadlock[[ in step {finding.step}]]: {finding.where}'
  advice:
    - when: {stacks.calls: '.*MPI_Finalize.*'}
      text: 'The ranks in MPI_Finalize took a path that the others did not, most often an error path. Such a path must call MPI_Abort: MPI_Finalize waits for all ranks.'
    - when: {stacks.calls: '(MPI_(Recv|Probe|Mprobe) )*MPI_(Recv|Probe|Mprobe)'}
      text: 'Each rank waits for a message that none is sending. Compare sources, tags and communicators, and exchange with MPI_Sendrecv, or MPI_Irecv before the send.'
    - when: {stacks.calls: '(MPI_S?send ?)+'}
      text: 'Each rank sends before it receives, which works only while messages are small enough to be buffered. Use MPI_Sendrecv, or MPI_Irecv before the send.'
    - when: {stacks.calls: ['!.*MPI_(Finalize|Init).*', '!(MPI_(Recv|M?probe) ?)+|(MPI_S?send ?)+']}
      text: 'All ranks of a communicator must make the same collective calls in the same order, and each receive needs its send. Look for the branch or loop count in which the groups differ.'
    - when: {stacks.calls: '.*MPI_Init.*'}
      text: 'Start-up did not finish, which is seldom the fault of the program. Compare --mpi= with srun --mpi=list, and rerun with --mpidiag=verbose.'
    - 'No call returned, no large buffer changed and no other thread worked for {probe.seconds} s. Unless one call can rightly take longer, more time will not help.'
    - when: {job.state: RUNNING}
      text: 'mpidiag stacks {job.id} looks again; scancel {job.id} frees the nodes.'
  source: MPI 4.1 standard, sections 3.5, 6.14 and 11.2.2
  examples:
    - {log: 'step 10', facts: {probe.verdict: deadlock, job.state: TIMEOUT, finding.where: ranks 0-1 in MPI_Recv}}
    - log: 'slurmstepd: error: *** JOB 7 ON n1 CANCELLED AT 2026-03-01T10:15:00 ***'
      facts: {probe.verdict: deadlock, job.state: CANCELLED}
  counterexamples:
    - log: |
        Traceback (most recent call last):
          File "/home/ana/solve.py", line 9, in <module>
            share = total / len(cells)
        ZeroDivisionError: division by zero
      facts: {probe.verdict: deadlock, job.state: RUNNING}
    - {log: 'step 10', facts: {probe.verdict: communicating, job.state: TIMEOUT}}

- id: probe.finalize_against_collective
  role: cause
  category: app.hang
  specificity: wrapper
  confidence: possible
  tags: [hang]
  title: some ranks are in MPI_Finalize while the others wait in a collective
  when: {probe.verdict: finalize}
  fallout_of: [crash, exception]
  summary: 'the ranks seem to wait for each other: {finding.where}'
  advice:
    - 'The ranks in MPI_Finalize took a path that the others did not, most often an error path. Such a path must call MPI_Abort: MPI_Finalize waits for all ranks.'
    - 'They were there in all of {probe.samples} samples over {probe.seconds} s. Whether a call returned in between could not be seen[[: {probe.obstacle}]].'
  source: MPI 4.1 standard, section 11.2.2, "Finalizing MPI"
  examples:
    - {log: 'step 10', facts: {probe.verdict: finalize, job.state: TIMEOUT}}

- id: probe.rank_gone
  role: cause
  category: app.hang
  specificity: wrapper
  tags: [hang]
  title: ranks wait for one that has gone
  when: {probe.verdict: gone}
  fallout_of: [crash, exception]
  without: [slurm.task_exit]
  summary: 'the others wait for {finding.who}, which ended early: {finding.where}'
  advice:
    - 'Look for a path on which {finding.who} calls MPI_Finalize or exits while the others go on, most often an error path. Such a path must call MPI_Abort, which ends all ranks.'
    - when: {mpi.family: openmpi}
      text: "Under srun, Open MPI lets a rank through MPI_Finalize alone. Under mpirun it waits there, and the report then gives that line too."
    - 'No call of the others returned for {probe.seconds} s. More time will not help.'
    - when: {job.state: RUNNING}
      text: 'scancel {job.id} frees the nodes.'
  source: MPI 4.1 standard, section 11.2.2, "Finalizing MPI"
  examples:
    - {log: 'step 10', facts: {probe.verdict: gone, job.state: TIMEOUT}}
  counterexamples:
    - {log: 'srun: error: n2: task 1: Exited with exit code 3', facts: {probe.verdict: gone, job.state: TIMEOUT}}

- id: probe.rank_left
  role: cause
  category: app.mpi_usage
  specificity: wrapper
  tags: [hang]
  title: a rank left without MPI_Finalize, and the others wait for it
  when: {probe.verdict: left}
  fallout_of: [crash, exception]
  without: [slurm.task_exit]
  summary: '{finding.who} ended without MPI_Finalize, and the others wait: {finding.where}'
  advice:
    - 'Look for an exit, STOP or return that only {finding.who} can reach, most often on an error path. Call MPI_Abort there, which ends all ranks.'
    - 'No call of the others returned for {probe.seconds} s. More time will not help.'
    - when: {job.state: RUNNING}
      text: 'scancel {job.id} frees the nodes.'
  source: MPI 4.1 standard, section 11.2.2, "Finalizing MPI"
  examples:
    - {log: 'step 10', facts: {probe.verdict: left, job.state: TIMEOUT}}
  counterexamples:
    - {log: 'srun: error: n2: task 1: Segmentation fault', facts: {probe.verdict: left, job.state: RUNNING}}

- id: probe.file_system
  role: cause
  category: storage
  specificity: general
  owner: site
  retry: true
  tags: [hang]
  title: ranks wait for a file system that does not answer
  when: {probe.verdict: file_system}
  summary: 'a file system does not answer: {finding.who}[[ on {finding.nodes}]] waited {probe.seconds} s for one request[[ for {finding.file}]]'
  fingerprint: [finding.mount]
  advice:
    - "Tell the site's support that the file system [[{finding.mount} ]]did not answer on {finding.nodes}. If another job or rank holds a lock on the file, look there first."
    - 'Where the ranks were: {finding.where}.'
    - when: {job.state: RUNNING}
      text: 'The job may go on by itself when the file system is back; mpidiag stacks {job.id} looks again.'
    - when: {job.state: '!RUNNING'}
      text: 'Submit again once the file system is back, and check the files that were being written.'
  source: proc(5), /proc/PID/syscall and /proc/PID/wchan
  examples:
    - {log: 'step 10', facts: {probe.verdict: file_system, job.state: TIMEOUT, finding.who: rank 1, probe.seconds: '120', finding.file: /scratch/ana/restart.h5}}

- id: probe.link_down
  role: cause
  category: fabric.fault
  specificity: general
  node_fault: true
  tags: [hang]
  title: a node has lost its link, and the ranks wait
  when: {probe.verdict: link_down}
  fallout_of: [crash, exception]
  summary: 'the ranks stand still, and {finding.nodes} has lost the InfiniBand or RoCE link that they use[[ ({node.ib_ports.odd})]][[: {finding.where}]]'
  fingerprint: []
  advice:
    - "Submit again with --exclude={finding.nodes}, and tell the site's support: ibstat there shows the port."
    - when: {job.state: RUNNING}
      text: 'The job may go on by itself if the link comes back; scancel {job.id} frees the nodes.'
  source: Documentation/ABI/stable/sysfs-class-infiniband in Linux; a link that was cut under libfabric 1.17 on rxe
  examples:
    - log: 'step 10'
      facts: {probe.verdict: link_down, job.state: TIMEOUT, finding.nodes: n2,
        node.ib_ports: 'rxe1:1 ACTIVE', node.ib_ports.odd: 'rxe2:1 DOWN', node.ib_ports.odd_nodes: n2}

- id: probe.silent_node
  role: cause
  category: node
  specificity: wrapper
  confidence: possible
  node_fault: true
  tags: [hang]
  title: a node does not answer, and the ranks of the others wait
  when: {probe.verdict: silent_node}
  fallout_of: [crash, exception]
  summary: 'no answer comes from {finding.nodes}, with {finding.who}, and the other ranks wait: {finding.where}'
  fingerprint: []
  advice:
    - "Submit again with --exclude={finding.nodes}, and tell the site's support: the node may be frozen, out of memory or cut off."
    - when: {job.state: RUNNING}
      text: 'scontrol show node {finding.nodes} shows what Slurm knows of it; scancel {job.id} frees the others.'
  source: mpidiag's own
  examples:
    - {log: 'step 10', facts: {probe.verdict: silent_node, job.state: TIMEOUT, finding.nodes: n2, finding.who: rank 1, finding.where: rank 0 in MPI_Recv}}

- id: probe.time_limit_communicating
  role: cause
  category: resource.time
  specificity: bare
  confidence: likely
  refines: [slurm.time_limit, job.time_limit]
  title: the time limit was reached, with all ranks in MPI calls
  when: {probe.verdict: communicating}
  summary: 'the job reached its time limit with {finding.where}'
  advice:
    - 'All ranks were mostly in these calls in {probe.samples} samples: stuck in a loop that polls, or communicating heavily.'
    - 'Whether the calls returned could not be seen: {probe.obstacle}.'
    - when: {output.silent_percent: '>=50'}
      text: 'It was silent for most of its time. If it should print more often than that, it is stuck at these lines: rerun with --mpidiag=trace to see who waits for whom.'
    - when: {output.silent_percent: '!>=50', output.silent_seconds: '>=600'}
      text: 'If it should print more often than once in {silence}, it is stuck at these lines: rerun with --mpidiag=trace to see who waits for whom.'
    - when: {output.silent_percent: '!>=50', output.silent_seconds: '<600'}
      text: 'It was still printing shortly before the end: ask for more time (--time), or try fewer ranks, which communicate less.'
    - when: {silence: '!.+'}
      text: 'If its last output is as far as you expect it to get, ask for more time (--time). If not, look at these lines.'
  source: mpidiag's own
  examples:
    - {log: 'step 10', facts: {probe.verdict: communicating, job.state: TIMEOUT}}

- id: probe.time_limit_waiting
  role: cause
  category: resource.time
  specificity: bare
  confidence: likely
  refines: [slurm.time_limit, job.time_limit]
  title: the time limit was reached while some ranks were outside MPI
  when: {probe.verdict: waiting_for}
  summary: 'the job reached its time limit with {finding.where}'
  advice:
    - 'The others may have been waiting for {finding.who}[[ on {finding.nodes}]]. If that work is meant to take so long, ask for more time (--time) or spread it over more ranks.'
    - 'Already gone by then: {finding.gone}.'
  source: mpidiag's own
  examples:
    - {log: 'step 10', facts: {probe.verdict: waiting_for, job.state: TIMEOUT}}

- id: probe.time_limit_computing
  role: cause
  category: resource.time
  specificity: bare
  confidence: certain
  refines: [slurm.time_limit, job.time_limit]
  title: the time limit was reached while no rank waited in MPI
  when: {probe.verdict: computing}
  summary: 'the job reached its time limit with {finding.where}'
  advice:
    - 'No rank was waiting in MPI. Unless that code loops for ever, ask for more time (--time) or write checkpoints.'
    - 'Already gone by then: {finding.gone}.'
  source: mpidiag's own
  examples:
    - {log: 'step 10', facts: {probe.verdict: computing, job.state: TIMEOUT}}

- id: probe.time_limit_asleep
  role: cause
  category: resource.time
  specificity: bare
  confidence: likely
  refines: [slurm.time_limit, job.time_limit]
  title: the time limit was reached while all ranks were asleep
  when: {probe.verdict: asleep}
  summary: 'the job reached its time limit with {finding.where}'
  fingerprint: []
  advice:
    - 'All ranks were asleep there in each of {probe.samples} samples, as when they wait for each other, a GPU, another process or a server.'
    - when: {output.silent_percent: '>=50'}
      text: 'It was silent for most of its time. If it should print more often than that, it hung, and more time will not help: look at the smallest group first.'
    - when: {output.silent_percent: '!>=50', output.silent_seconds: '>=600'}
      text: 'If it should print more often than once in {silence}, it hung, and more time will not help: look at the smallest group first.'
    - when: {output.silent_percent: '!>=50', output.silent_seconds: '<600'}
      text: 'It was still printing shortly before the end: ask for more time (--time), or write checkpoints.'
    - when: {silence: '!.+'}
      text: 'If its last output is as far as you expect it to get, ask for more time (--time). If not, look at the smallest group first.'
  source: mpidiag's own
  examples:
    - {log: 'step 10', facts: {probe.verdict: asleep, job.state: TIMEOUT}}

- id: probe.time_limit_unread
  role: cause
  category: resource.time
  specificity: bare
  confidence: likely
  refines: [slurm.time_limit, job.time_limit]
  title: the time limit was reached, and not all ranks could be read
  when: {probe.verdict: unread}
  summary: 'the job reached its time limit; whether it hung is not known, as not all ranks could be read'
  advice:
    - "Looking was limited: {probe.obstacle}. That is for the site's support to change."
    - 'No answer came from {probe.silent_nodes} of the nodes[[: {probe.silent_nodes.names}]].'
    - 'Seen before the limit: {finding.where}.'
    - when: {output.silent_percent: '>=50'}
      text: 'It was silent for most of its time. If it should print more often than that, it hung, and more time will not help: rerun with --mpidiag=trace, which needs no perf events.'
    - when: {output.silent_percent: '!>=50', output.silent_seconds: '>=600'}
      text: 'If it should print more often than once in {silence}, it hung, and more time will not help: rerun with --mpidiag=trace, which needs no perf events.'
    - when: {output.silent_percent: '!>=50', output.silent_seconds: '<600'}
      text: 'It was still printing shortly before the end: ask for more time (--time), or write checkpoints.'
    - when: {silence: '!.+'}
      text: 'If its last output is as far as you expect it to get, ask for more time (--time). If not, it hung there.'
  source: https://docs.kernel.org/admin-guide/perf-security.html
  examples:
    - {log: 'step 10', facts: {probe.verdict: unread, job.state: TIMEOUT}}

- id: probe.singletons
  role: warning
  category: launch
  explains: [exit, abort, app.mpi_usage]
  tags: [spoils_results]
  title: each task ran as rank 0 of 1
  when: {launch.singletons: '.+'}
  summary: 'the {launch.tasks} tasks of {job.executable} did not find each other: each ran alone, as rank 0 of 1'
  fingerprint: [launch.tasks]
  advice:
    - when: {launch.singletons: 'srun', mpi.family: openmpi}
      text: 'Start it with srun --mpi=pmix, or with mpirun: Open MPI {mpi.version} cannot use --mpi={launch.mpi}.'
    - when: {launch.singletons: 'srun', mpi.family: '!openmpi'}
      text: 'Start it with srun --mpi=pmi2, or with its own mpirun: this MPI library cannot use --mpi={launch.mpi}.'
    - when: {launch.singletons: 'mpirun'}
      text: "This mpirun belongs to another MPI than the program's {mpi.library}. Load the modules that the program was built with, and check with which mpirun."
    - 'All tasks did the same work and wrote the same files, so do not trust the results.'
  source: https://slurm.schedmd.com/mpi_guide.html
  examples:
    - {log: 'step 10', facts: {launch.singletons: srun}}

- id: probe.node_differs
  role: warning
  title: a node differs from the others
  when: {node.differs: '.+'}
  summary: '{node.differs}'
  advice:
    - 'If only jobs that have this node fail, submit with --exclude and tell the site''s support.'
  source: mpidiag's own
  examples:
    - {log: 'step 10', facts: {node.differs: 'n2 has glibc 2.34, and the other nodes 2.28'}}

- id: probe.port_down
  role: cause
  category: fabric.fault
  specificity: specific
  node_fault: true
  refines: &lacks_fabric [fabric.fault, openmpi.unreachable, openmpi.pml_mismatch, intelmpi.fabric_unavailable, libfabric.no_provider,
    mpi.init_failed, openmpi.init_failed, mpich.ofi_setup, mpich.ucx_setup, mpich.network_start,
    ucx.unreachable, ucx.destination_unreachable, ucx.no_transport, ucx.not_available, openmpi.no_pml, openmpi.ofi_call]
  title: an InfiniBand or RoCE port is down on some nodes
  when: {node.ib_ports: '.* ACTIVE.*', node.ib_ports.odd: '!none|.* ACTIVE.*', node.ib_ports.odd_nodes: '.+', probe.verdict: '!link_down'}
  summary: '{node.ib_ports.odd_nodes} has no active InfiniBand or RoCE port ({node.ib_ports.odd}), unlike the other nodes'
  fingerprint: [node.ib_ports.odd_nodes, node.ib_ports.odd]
  advice:
    - "Submit again with --exclude={node.ib_ports.odd_nodes}, and tell the site's support: ibstat there shows the port."
  source: Documentation/ABI/stable/sysfs-class-infiniband in Linux
  examples:
    - log: 'Fatal error in PMPI_Init: Other MPI error, error stack:'
      facts: {node.ib_ports: 'mlx5_0:1 ACTIVE', node.ib_ports.odd: 'mlx5_0:1 DOWN', node.ib_ports.odd_nodes: n2}
    - log: '[n2:411] PML cm cannot be selected'
      facts: {node.ib_ports: 'rxe1:1 ACTIVE', node.ib_ports.odd: 'rxe2:1 DOWN', node.ib_ports.odd_nodes: n2}
  counterexamples:
    - {log: 'Fatal error in PMPI_Init: Other MPI error, error stack:', facts: {node.ib_ports: 'mlx5_0:1 ACTIVE'}}

- id: probe.no_adapter
  role: cause
  category: fabric.fault
  specificity: specific
  node_fault: true
  refines: *lacks_fabric
  title: some nodes have no InfiniBand or RoCE adapter
  when: {node.ib_ports: '.* ACTIVE.*', node.ib_ports.odd: none, node.ib_ports.odd_nodes: '.+'}
  summary: '{node.ib_ports.odd_nodes} has no InfiniBand or RoCE adapter, unlike the other nodes'
  fingerprint: [node.ib_ports.odd_nodes]
  advice:
    - 'Submit again with --exclude={node.ib_ports.odd_nodes}. If the partition mixes kinds of node, ask for one with --constraint (sinfo -o "%N %f" lists the features).'
    - "If it should have an adapter, tell the site's support: lspci and dmesg there show whether the card or its driver is missing."
  source: Documentation/ABI/stable/sysfs-class-infiniband in Linux
  examples:
    - log: '[n2:411] PML cm cannot be selected'
      facts: {node.ib_ports: 'rxe1:1 ACTIVE', node.ib_ports.odd: none, node.ib_ports.odd_nodes: n2}

- id: probe.mixed_processors
  role: cause
  category: environment
  specificity: specific
  refines: [signal.illegal_instruction]
  title: an illegal instruction, on nodes with different processors
  when: {node.cpu.odd: '.+'}
  summary: '{who} met an illegal instruction; {node.cpu.odd_nodes} has the processor {node.cpu.odd}, and the other nodes {node.cpu}'
  fingerprint: [node.cpu.odd_nodes, node.cpu.odd, node.cpu]
  advice:
    - 'Ask for one kind of node with --constraint (sinfo -o "%N %f" lists the features), or build for the oldest processor instead of with -march=native or -xHost.'
  source: signal(7)
  examples:
    - {log: 'srun: error: n2: task 1: Illegal instruction', facts: {node.cpu.odd: EPYC 7302}}

- id: probe.shm_full
  role: cause
  category: resource.limit
  specificity: specific
  owner: site
  refines: [signal.bus]
  title: a bus error while /dev/shm was full
  when: {node.shm_free_mib: '<64'}
  summary: '{who} crashed with SIGBUS, and /dev/shm has only {node.shm_free_mib} MiB free[[ on {node.shm_free_mib.nodes}]]'
  fingerprint: [node.shm_free_mib, node.shm_free_mib.nodes]
  advice:
    - 'Ranks on one node talk through files in /dev/shm, and get SIGBUS when it is full. Delete what you have left there, or ask the site''s support to clear or enlarge it.'
  source: mmap(2)
  examples:
    - {log: 'srun: error: n2: task 1: Bus error', facts: {node.shm_free_mib: '0'}}
  counterexamples:
    - {log: 'srun: error: n2: task 1: Bus error', facts: {node.shm_free_mib: '9000'}}

- id: probe.oom_kill
  role: cause
  category: resource.memory
  specificity: specific
  refines: [job.killed, job.unknown, signal.killed, probe.rank_gone, probe.rank_left]
  title: the kernel killed a process of the job for its memory use
  when: {node.oom_kills: '>0'}
  summary: 'the kernel killed a process of the job[[ on {node.oom_kills.nodes}]] for going over the memory limit[[ of {node.memory_limit_mib} MiB]]'
  fingerprint: [node.oom_kills.nodes]
  advice:
    - 'Ask for more with --mem or --mem-per-cpu (--mem=0 takes all of each node), or spread the same ranks over more nodes.'
  source: https://docs.kernel.org/admin-guide/cgroup-v2.html
  examples:
    - {log: 'srun: error: n4: task 12: Killed', facts: {node.oom_kills: '1'}}
  counterexamples:
    - {log: 'srun: error: n4: task 12: Killed', facts: {node.oom_kills: '0', node.oom_kills_since_boot: '3'}}

- id: probe.memlock_limit
  role: cause
  category: resource.limit
  specificity: specific
  owner: site
  confidence: possible
  refines: [mpi.init_failed, openmpi.init_failed, mpich.ofi_setup, mpich.ucx_setup, mpich.network_start]
  title: MPI could not start on InfiniBand, with little memory that may be locked
  when: {limit.memlock: '<=65536', node.ib_ports: '.* ACTIVE.*'}
  summary: 'MPI could not start, and the ranks may lock only {limit.memlock} KiB of memory, too little for InfiniBand'
  fingerprint: [limit.memlock]
  advice: &memlock_advice
    - 'Run ulimit -l unlimited before the launcher, or submit with --propagate=NONE, since Slurm copies the limit of the login node.'
    - "If that is refused, the site's support needs LimitMEMLOCK=infinity for slurmd and PropagateResourceLimitsExcept=MEMLOCK."
  source: https://slurm.schedmd.com/faq.html
  examples:
    - {log: 'Fatal error in PMPI_Init: Other MPI error, error stack:', facts: {limit.memlock: '64', node.ib_ports: 'mlx5_0:1 ACTIVE'}}
  counterexamples:
    - {log: 'Fatal error in PMPI_Init: Other MPI error, error stack:', facts: {limit.memlock: '64', node.ib_ports: none}}
    - {log: 'Fatal error in PMPI_Init: Other MPI error, error stack:', facts: {limit.memlock: unlimited, node.ib_ports: 'mlx5_0:1 ACTIVE'}}

- id: probe.memlock_at_first_message
  role: warning
  category: resource.limit
  owner: site
  confidence: possible
  explains: [unknown]
  tags: [plain_words]
  title: an MPI call failed on InfiniBand or RoCE, with little memory that may be locked
  when: {limit.memlock: '<=8192', node.ib_ports: '.* ACTIVE.*'}
  match: 'MPI_ERR_OTHER: known error not in list'
  summary: 'an MPI call failed with no reason given, and the ranks may lock only {limit.memlock} KiB of memory, too little for InfiniBand or RoCE'
  fingerprint: [limit.memlock]
  advice: *memlock_advice
  source: Open MPI 4.1 on libfabric 1.17, whose verbs provider takes its buffers at the first message and fails in silence
  examples:
    - log: |
        [n2:411] *** An error occurred in MPI_Barrier
        [n2:411] *** MPI_ERR_OTHER: known error not in list
      facts: {limit.memlock: '64', node.ib_ports: 'rxe1:1 ACTIVE'}
  counterexamples:
    - {log: '[n2:411] *** MPI_ERR_OTHER: known error not in list', facts: {limit.memlock: unlimited, node.ib_ports: 'rxe1:1 ACTIVE'}}

- id: probe.open_files_limit
  role: cause
  category: resource.limit
  specificity: specific
  refines: [mpi.init_failed, openmpi.init_failed, mpich.ofi_setup, mpich.ucx_setup, mpich.network_start]
  title: MPI could not start, with few open files allowed
  when: {limit.nofile: '<64'}
  summary: 'MPI could not start, and a rank may open only {limit.nofile} files'
  fingerprint: [limit.nofile]
  advice:
    - 'Run ulimit -n "$(ulimit -Hn)" before the launcher: each connection takes a descriptor.'
  source: getrlimit(2)
  examples:
    - {log: 'Fatal error in PMPI_Init: Other MPI error, error stack:', facts: {limit.nofile: '9'}}
  counterexamples:
    - {log: 'Fatal error in PMPI_Init: Other MPI error, error stack:', facts: {limit.nofile: '1024'}}

- id: probe.small_stack
  role: warning
  title: the stack is small
  when: {limit.stack: '<8192'}
  with: [signal.segv]
  summary: 'the ranks had a stack of only {limit.stack} KiB, and overflowing it looks like any other SIGSEGV'
  advice:
    - 'Run ulimit -s unlimited before the launcher, and see whether the crash goes away.'
  source: getrlimit(2)
  examples:
    - {log: 'srun: error: n2: task 1: Segmentation fault', facts: {limit.stack: '1024'}}
  counterexamples:
    - {log: 'srun: error: n2: task 1: Segmentation fault', facts: {limit.stack: unlimited}}

- id: probe.gpu_fault
  role: cause
  category: gpu
  specificity: specific
  owner: site
  retry: true
  node_fault: true
  refines: [gpu.error, gpu.library_error, gpu.bad_access, gpu.no_device, gpu.wrong_index, gpu.busy, gpu.hardware, gpu.driver_too_old,
    gpu.driver_broken, nccl.watchdog, nccl.cuda_error, nccl.system_error, nccl.error, job.unknown]
  title: a GPU of the job is faulty
  when: {gpu.fault: '.+'}
  summary: 'on {gpu.fault.node}, {gpu.fault}'
  fingerprint: [gpu.fault]
  advice:
    - "Submit again with --exclude={gpu.fault.node}, from the last checkpoint, and tell the site's support: nvidia-smi -q and dmesg there show more."
  source: https://docs.nvidia.com/deploy/nvml-api/; https://docs.nvidia.com/deploy/xid-errors/
  examples:
    - {log: 'RuntimeError: CUDA error: unspecified launch failure', facts: {gpu.fault: GPU 1 has fallen off the bus, gpu.fault.node: n2}}
  counterexamples:
    - {log: 'srun: error: n2: task 1: Segmentation fault', facts: {gpu.fault: GPU 1 has fallen off the bus, gpu.fault.node: n2}}

- id: probe.gpu_fault_nearby
  role: warning
  title: a GPU of the job is faulty, though the failure seems to have another cause
  when: {gpu.fault: '.+'}
  without: [gpu, nccl.*]
  summary: 'on {gpu.fault.node}, {gpu.fault}'
  advice:
    - "Tell the site's support, and submit with --exclude={gpu.fault.node} meanwhile."
  source: https://docs.nvidia.com/deploy/nvml-api/
  examples:
    - {log: 'srun: error: n2: task 1: Segmentation fault', facts: {gpu.fault: GPU 1 needs a reset, gpu.fault.node: n2}}

- id: probe.gpu_memory_errors
  role: cause
  category: gpu
  specificity: specific
  confidence: possible
  owner: site
  retry: true
  node_fault: true
  refines: [gpu.error, gpu.library_error, nccl.cuda_error]
  title: a GPU call failed, on a GPU with uncorrected memory errors
  when: {gpu.ecc_errors: '>0', gpu.fault: '!.+'}
  summary: 'a GPU call failed, and a GPU of {gpu.ecc_errors.node} has had {gpu.ecc_errors} memory errors that ECC could not correct'
  fingerprint: []
  advice:
    - "Submit again with --exclude={gpu.ecc_errors.node}, and tell the site's support: nvidia-smi -q -d ECC there shows the errors."
    - 'They may be older than the job. If it fails on other nodes too, the fault is in the program.'
  source: https://docs.nvidia.com/deploy/a100-gpu-mem-error-mgmt/
  examples:
    - {log: 'RuntimeError: CUDA error: unknown error', facts: {gpu.ecc_errors: '2', gpu.ecc_errors.node: n2}}
  counterexamples:
    - {log: 'RuntimeError: CUDA error: unknown error', facts: {gpu.ecc_errors: '0'}}

- id: probe.gpu_taken
  role: cause
  category: gpu
  specificity: specific
  owner: site
  retry: true
  refines: [gpu.out_of_memory, gpu.busy]
  title: a process outside the job holds the GPU's memory
  when: {gpu.others_mib: '>=2048'}
  summary: 'the GPU had no room: processes outside the job hold {gpu.others_mib} MiB[[ of {gpu.total_mib}]] on {gpu.others.node}, most of it {gpu.others}'
  fingerprint: []
  advice:
    - "Ask for GPUs of your own with --gpus. If you did, tell the site's support, and submit with --exclude={gpu.others.node} meanwhile."
  source: https://docs.nvidia.com/deploy/nvml-api/
  examples:
    - log: 'RuntimeError: CUDA error: out of memory'
      facts: {gpu.others_mib: '70656', gpu.others: process 411 on GPU 0, gpu.others.node: n2}
  counterexamples:
    - {log: 'RuntimeError: CUDA error: out of memory', facts: {gpu.others_mib: '300'}}
