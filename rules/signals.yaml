# SPDX-License-Identifier: GPL-3.0-or-later
# Deaths by signal, as each launcher, MPI library, run-time and shell reports them.

- id: signal.segv
  role: cause
  category: app.crash
  specificity: general
  confidence: certain # lowered where no backtrace says whose code it was
  tags: [crash, needs_frame, plain_words]
  fallout_of: [mpi.abort]
  title: crash with SIGSEGV
  match:
    - 'Caught signal 11 \(Segmentation fault(: [a-z ]+ at address (?<address>\(nil\)|0x[0-9a-f]+))?'
    - 'srun: error: (?<host>\S+): tasks? (?<tasks>[\d,-]+): Segmentation fault'
    - 'process rank (?<rank>\d+) with PID (?<pid>\d+) on node (?<host>\S+) exited on signal 11\b'
    - '(KILLED BY SIGNAL|EXIT CODE|EXIT STATUS): (11|139)\b'
    - 'Rank (?<rank>\d+)\S* received signal SIGSEGV'
    - '(?<host>[\w.-]+): rank (?<rank>\d+) died from signal 11\b'
    - '(received signal SIGSEGV|SIGSEGV, segmentation fault occurred|Caught signal number 11 SEGV|signal 11 \(SIGSEGV|Caught SIGSEGV|\(SIGSEGV\) received|sigSegv::sigHandler|terminated with signal 11\b|died from signal 11\b|terminated by signal 11\b|killed by signal 11\b|SIGSEGV: segmentation violation|died with <Signals.SIGSEGV|Program received signal 11\b|Signal 11 received|caught segfault \*\*\*|Received signal 11\b)'
    - '(?<!catch |a |the |no |echo )Segmentation (fault|violation)(?!s| handl)'
    - '(interrupt SIGSEGV: 11|exitcode +: -11 \(pid|\(exitcode: -11\))'
    - '(?-i)^Segfault\b'
  unless: '^\++ |dumping core is|in case of|avoid|may (cause|lead)|if you (get|see)|\[mpiexec@'
  sets: {signal_name: SIGSEGV}
  summary: '{who} crashed with SIGSEGV[[ in {frame}]][[, called under {call}]]'
  fingerprint: [call]
  advice:
    - when: {address: '\(nil\)|0x[0-9a-f]{1,3}', inside: '!.+'}
      text: 'Look at {location}, which follows a null pointer.'
    - when: {address: '!\(nil\)|0x[0-9a-f]{1,3}', inside: '!.+'}
      text: 'Look at {location} for an index out of bounds or a pointer that is null or freed.'
    - 'The crash is inside {inside}[[, which {location} calls]]. Check the sizes and pointers that it is given.'
    - '[[apptainer exec {job.container} ]]addr2line -fe {binary} {offset} gives the function and line, if the program was built with -g, and not again since it ran.'
    - when: {frame: '!.+', ucx.version: '>=1.20', job.executable: '!java|julia'}
      text: 'UCX {ucx.version} prints a backtrace only when asked: rerun with UCX_HANDLE_ERRORS=bt, and the report names the line.'
    - when: {frame: '!.+'}
      text: 'The log does not say where. Rerun after ulimit -c unlimited; gdb PROGRAM core -batch -ex bt then shows it, with the line if the program was built with -g.'
    - when: {location: '!.*\.(c|cc|cpp|cxx|h|hpp|py):\d+', limit.stack: '!unlimited', address: '!\(nil\)'}
      text: 'Large local arrays overflow the stack in just this way[[, and its limit was {limit.stack}]]: try ulimit -s unlimited, and OMP_STACKSIZE=512M for threads.'
    - when: {location: '.*\.f\w*:\d+'}
      text: 'Rebuild with -fcheck=bounds (gfortran) or -check bounds (Intel) and rerun on few ranks.'
    - when: {location: '.*\.(c|cc|cpp|cxx|h|hpp|cu):\d+'}
      text: 'Rebuild with -fsanitize=address and rerun on few ranks.'
    - when: {location: '!.+', frame: '.+'}
      text: 'Rebuild with -g -fsanitize=address and rerun on few ranks.'
  source: signal(7); ucs/debug/debug.c in UCX; src/srun/launch.c in Slurm
  examples:
    - '[n2:3141:0:3141] Caught signal 11 (Segmentation fault: address not mapped to object at address (nil))'
    - 'srun: error: n2: tasks 4-5: Segmentation fault (core dumped)'
    - 'forrtl: severe (174): SIGSEGV, segmentation fault occurred'
    - '/var/spool/slurmd/job7/slurm_script: line 9:  411 Segmentation fault      ./wave'
    - |
      =   RANK 3 PID 411 RUNNING AT n2
      =   KILLED BY SIGNAL: 11 (Segmentation fault)
    - 'mpirun noticed that process rank 3 with PID 411 on node n2 exited on signal 11 (Segmentation fault).'
    - 'MPT ERROR: Rank 3(g:3) received signal SIGSEGV(11).'
    - 'n2: rank 3 died from signal 11'
    - 'Signal 11 received'
    - 'exitcode  : -11 (pid 411)'
    - 'Segfault'
  counterexamples:
    - 'Segmentation fault handler installed'
    - 'Loading the image segmentation model'
    - '=   EXIT CODE: 110'

- id: signal.fpe
  role: cause
  category: app.crash
  specificity: general
  confidence: certain
  tags: [crash, plain_words]
  title: crash with SIGFPE
  match:
    - 'srun: error: (?<host>\S+): tasks? (?<tasks>[\d,-]+): Floating point exception'
    - 'process rank (?<rank>\d+) with PID (?<pid>\d+) on node (?<host>\S+) exited on signal 8\b'
    - '(KILLED BY SIGNAL: 8|EXIT CODE: 136)\b'
    - 'Rank (?<rank>\d+)\S* received signal SIGFPE'
    - '(?<host>[\w.-]+): rank (?<rank>\d+) died from signal 8\b'
    - '(received signal SIGFPE|Caught signal (number )?8\b|sigFpe::sigHandler|Erroneous arithmetic operation|Caught SIGFPE|\(SIGFPE\) received)'
    - 'forrtl: (error|severe) \(\d+\): (?<what>floating (invalid|overflow|divide by zero|underflow|point exception)|integer divide by zero)'
    - '(Signal: |error: |STRING: |\d+ +|^)Floating[- ]point exception(?! *(s|trap|handl))( *\(| *$|  )'
  unless: '\[mpiexec@'
  sets: {signal_name: SIGFPE}
  summary: '{who} crashed with SIGFPE, a floating-point exception[[ ({what})]][[, in {frame}]]'
  advice:
    - when: {inside: '!.+'}
      text: 'Look at {location} for a division by zero, an overflow, or the root or logarithm of a negative number.'
    - 'The trap is inside {inside}[[, which {location} calls]], and libraries raise such exceptions on purpose. Rebuild without -ffpe-trap or -fpe0, or turn the traps on only after that call.'
    - '[[apptainer exec {job.container} ]]addr2line -fe {binary} {offset} gives the function and line, if the program was built with -g, and not again since it ran.'
    - when: {inside: '!a library'}
      text: 'In a simulation this usually means that the solution diverged: look at the last residuals or energies, and try a smaller time step.'
    - when: {location: '!.+', inside: '!.+'}
      text: 'Rebuild with -g (and -traceback for Intel Fortran) to see the line.'
  source: signal(7); the messages in libgfortran.so; the messages in Intel's libifcore.so
  examples:
    - 'Program received signal SIGFPE: Floating-point exception - erroneous arithmetic operation.'
    - '[n1:411] Signal: Floating point exception (8)'
    - 'forrtl: error (73): floating divide by zero'
    - 'mpirun noticed that process rank 3 with PID 411 on node n2 exited on signal 8 (Floating point exception).'
    - '=   KILLED BY SIGNAL: 8 (Floating point exception)'
    - 'MPT ERROR: Rank 3(g:3) received signal SIGFPE(8).'
    - 'n2: rank 3 died from signal 8'
    - 'srun: error: n2: task 4: Floating point exception'
  counterexamples:
    - 'trapFpe: Floating point exception trapping enabled (FOAM_SIGFPE).'
    - 'Note: The following floating-point exceptions are signalling: IEEE_DENORMAL'

- id: signal.bus
  role: cause
  category: app.crash
  specificity: general
  tags: [crash, plain_words]
  title: crash with SIGBUS
  match:
    - 'srun: error: (?<host>\S+): tasks? (?<tasks>[\d,-]+): Bus error'
    - 'process rank (?<rank>\d+) with PID (?<pid>\d+) on node (?<host>\S+) exited on signal 7\b'
    - '(KILLED BY SIGNAL: 7|EXIT CODE: 135)\b'
    - 'Rank (?<rank>\d+)\S* received signal SIGBUS'
    - '(?<host>[\w.-]+): rank (?<rank>\d+) died from signal 7\b'
    - '(received signal SIGBUS|Caught signal (number )?7\b|Caught SIGBUS|\(SIGBUS\) received)'
    - '(Signal: |error: |STRING: |\d+ +|^)Bus error( *\(| *$|  )'
  sets: {signal_name: SIGBUS}
  summary: '{who} crashed with SIGBUS, a bus error[[, in {frame}]]'
  advice:
    - 'SIGBUS means that a mapped file had no page to give. Was the program rebuilt or overwritten while it ran? Run a copy of it.'
    - 'Otherwise check df -h /dev/shm on the node, and ask for more memory (--mem): shared memory counts towards it.'
  source: mmap(2), under "Errors"
  examples:
    - 'srun: error: n2: task 4: Bus error (core dumped)'
    - 'mpirun noticed that process rank 3 with PID 411 on node n2 exited on signal 7 (Bus error).'
    - '=   KILLED BY SIGNAL: 7 (Bus error)'
    - 'MPT ERROR: Rank 3(g:3) received signal SIGBUS(7).'
    - 'n2: rank 3 died from signal 7'
    - 'Program received signal SIGBUS: Access to an undefined portion of a memory object.'
    - '[n1:411] Signal: Bus error (7)'

- id: signal.illegal_instruction
  role: cause
  category: environment
  specificity: general
  tags: [crash, plain_words]
  title: the CPU lacks an instruction that the program uses
  match:
    - 'srun: error: (?<host>\S+): tasks? (?<tasks>[\d,-]+): Illegal instruction'
    - 'process rank (?<rank>\d+) with PID (?<pid>\d+) on node (?<host>\S+) exited on signal 4\b'
    - '(KILLED BY SIGNAL: 4|EXIT CODE: 132)\b'
    - '(received signal SIGILL|Caught signal (number )?4\b|Program Exception - illegal instruction|\(SIGILL\) received|died from signal 4\b)'
    - '(Signal: |error: |STRING: |\d+ +|^)Illegal instruction( *\(| *$|  )'
  summary: '{who} stopped at an instruction that the CPU does not have (SIGILL, illegal instruction)[[, in {frame}]]'
  advice:
    - "The program or a library was built for a newer CPU, often by -march=native or -xHost on a login node. Rebuild on the kind of node that runs it, or with -march=x86-64-v3."
    - 'Or keep to nodes that suit it: sinfo -o "%N %f" lists their features, for --constraint.'
  source: signal(7)
  examples:
    - 'srun: error: n2: tasks 0-7: Illegal instruction (core dumped)'
    - 'forrtl: severe (168): Program Exception - illegal instruction'
    - 'mpirun noticed that process rank 3 with PID 411 on node n2 exited on signal 4 (Illegal instruction).'
    - '=   KILLED BY SIGNAL: 4 (Illegal instruction)'
    - '[n1:411] Signal: Illegal instruction (4)'

- id: signal.abort
  role: cause
  category: app.crash
  specificity: wrapper
  tags: [abort, plain_words]
  title: the program aborted with SIGABRT
  match:
    - 'srun: error: (?<host>\S+): tasks? (?<tasks>[\d,-]+): Aborted'
    - 'process rank (?<rank>\d+) with PID (?<pid>\d+) on node (?<host>\S+) exited on signal 6\b'
    - '(KILLED BY SIGNAL: 6|EXIT CODE: 134)\b'
    - 'Rank (?<rank>\d+)\S* received signal SIGABRT'
    - '(?<host>[\w.-]+): rank (?<rank>\d+) died from signal 6\b'
    - '(received signal SIGABRT|Signal: Abort(ed| trap)|Abort trap signal|Aborted \(signal 6\)|Caught SIGABRT|\(SIGABRT\) received|Fatal Python error: Aborted|signal \(6\): Aborted|terminated with signal 6\b)'
    - '(?-i)\d+ Aborted( +\(core dumped\)|  )|^Aborted( \(core dumped\))?$'
    - '/libc[-.][^ ]*\(abort\+0x'
  sets: {signal_name: SIGABRT}
  summary: '{who} aborted with SIGABRT[[ in {frame}]][[ after "{last_words}"]]'
  fingerprint: [last_words]
  advice:
    - when: {last_words: '.+'}
      text: 'The program ended itself on purpose[[, at {location}]]. Search its manual or its forum for these words.'
    - when: {last_words: '!.+'}
      text: 'The program or a library called abort(), and its reason did not reach this log. Look in its own log files, or rerun with srun -e err.%t to keep each rank''s last words.'
    - when: {frame: '!.+'}
      text: 'To see where, rebuild with -g and rerun after ulimit -c unlimited; then gdb PROGRAM core -batch -ex bt.'
  source: abort(3)
  examples:
    - 'srun: error: n2: task 4: Aborted (core dumped)'
    - '[n1:411] Signal: Aborted (6)'
    - 'mpirun noticed that process rank 3 with PID 411 on node n2 exited on signal 6 (Aborted).'
    - '=   KILLED BY SIGNAL: 6 (Aborted)'
    - 'MPT ERROR: Rank 3(g:3) received signal SIGABRT(6).'
    - 'n2: rank 3 died from signal 6'
    - 'Aborted (core dumped)'
    - '/lib64/libc.so.6(abort+0x127)[0x7f0000001000]'

- id: signal.abort_on_purpose
  role: cause
  category: app.error
  specificity: wrapper
  confidence: possible
  title: the program reported an error and aborted
  refines: [signal.abort, cray.rank_crash]
  when: {last_words: ['.*(error|fatal|fail|cannot|unable|could not|invalid).*', '!.*(assert|corrupt|signal|internal).*'], frame_owner: '!mpi', signal: '!Bus.*|Float.*|13[569]'}
  summary: '{who} aborted[[ in {frame}]] after "{last_words}"'
  fingerprint: [last_words]
  advice:
    - 'The program ended itself on purpose; its message says why.'
  source: abort(3)
  examples:
    - |
      wave: cannot create the output folder
      srun: error: n2: task 4: Aborted (core dumped)

- id: signal.in_mpi
  role: cause
  category: mpi.internal
  specificity: general
  tags: [crash]
  title: crash inside the MPI library
  refines: [signal.segv, signal.bus, signal.fpe, signal.abort, backtrace.headless]
  when: {frame_owner: mpi, frames: '!.*(mpi_abort|MPID_Abort|MPIR_Handle_fatal|errors_are_fatal).*'}
  summary: '{who} crashed[[ with {signal_name}]] inside the MPI library, in {frame}[[, under {call}]][[, called from {caller}]]'
  fingerprint: [call]
  advice:
    - when: {frames: '.*(context_id|comm_(lookup|release)|MPIR_Comm).*'}
      text: 'The library was looking up a communicator. Check that the one given to[[ {call} in]] {caller} has not been freed by MPI_Comm_free, on this rank or by another thread.'
    - when: {call: '!MPI_(Init|Finalize).*', frames: '!.*(context_id|comm_(lookup|release)|MPIR_Comm).*'}
      text: 'A wrong argument crashes in the library too. Check that the buffer[[ that {caller} passes]] is allocated, as large as count times datatype, and still alive while a non-blocking call uses it.'
    - when: {frames: '.*(hcoll|hmca_).*'}
      text: 'The crash is in the HCOLL collectives: rerun with OMPI_MCA_coll_hcoll_enable=0.'
    - when: {frames: '.*(ucc_|libucc).*'}
      text: 'The crash is in the UCC collectives: rerun with OMPI_MCA_coll_ucc_enable=0.'
    - 'Try another release of this MPI[[ than {mpi.version}]], or another MPI. If the crash goes away, send the backtrace to its makers.'
  source: the backtrace's first frame outside the signal handler and libc
  examples:
    - |
      [n2:411:0:411] Caught signal 11 (Segmentation fault: address not mapped to object at address 0x8)
      ==== backtrace (tid:    411) ====
       0 0x0000000000012cf0 __funlockfile()  :0
       1 0x00000000001a0000 MPIDI_OFI_progress()  ofi_progress.c:80
       2 0x00000000001b0000 PMPI_Waitall()  waitall.c:300
       3 0x0000000000401000 exchange()  wave.c:90
  counterexamples:
    - |
      [n2:411:0:411] Caught signal 11 (Segmentation fault: address not mapped to object at address 0x8)
      ==== backtrace (tid:    411) ====
       0  /lib64/libucs.so.0(ucs_handle_error+0x2dc) [0x7f0000001e9c]
       1  /lib64/libc.so.6(+0x3c050) [0x7f0000002050]
       2  ./wave(step+0x3a) [0x550000001000]

- id: signal.rank_named
  role: fact
  tags: [envelope]
  match: 'noticed that process rank (?<rank>\d+) with PID (?<pid>\d+)( on node (?<host>\S+))?'
  followed_by: 'exited on signal (4|6|7|8|11) ' # the sentence wraps wherever the host's name makes it
  lines: 1
  source: help-prun.txt in PRRTE
  examples:
    - |
      prterun noticed that process rank 1 with PID 411 on node n2 exited on
      signal 11 (Segmentation fault).

- id: signal.killed
  role: consequence
  tags: [killed, sigkill]
  title: processes killed with SIGKILL
  match:
    - 'srun: error: (?<host>\S+): tasks? (?<tasks>[\d,-]+): Killed'
    - 'process rank (?<rank>\d+) with PID (?<pid>\d+) on node (?<host>\S+) exited on signal 9\b'
    - '(KILLED BY SIGNAL: 9|EXIT CODE: (9|137))\b'
    - '(?<host>[\w.-]+): rank (?<rank>\d+) died from signal 9\b'
    - '(?-i)\d+ Killed( {2,}|$)|^Killed$|Killed \(signal 9\)|signal 9 \(Killed\)|\(SIGKILL\) received|<Signals.SIGKILL|Command terminated by signal 9'
  source: signal(7)
  examples:
    - 'srun: error: n2: tasks 4-7: Killed'
    - '=   KILLED BY SIGNAL: 9 (Killed)'
    - 'mpirun noticed that process rank 3 with PID 411 on node n2 exited on signal 9 (Killed).'
    - 'n2: rank 3 died from signal 9'
    - 'Killed'
  counterexamples:
    - 'Killed particles: 12'

- id: signal.terminated
  role: consequence
  tags: [killed]
  title: processes told to stop with SIGTERM
  match:
    - 'srun: error: (?<host>\S+): tasks? (?<tasks>[\d,-]+): (Terminated|Hangup|Interrupt|Broken pipe)'
    - 'process rank (?<rank>\d+) with PID (?<pid>\d+) on node (?<host>\S+) exited on signal (1|2|13|15)\b'
    - '(KILLED BY SIGNAL: (1|2|13|15)|EXIT CODE: (15|143))\b'
    - '(?<host>[\w.-]+): rank (?<rank>\d+) died from signal 15\b'
    - '(process killed \(SIGTERM\)|Caught signal number 15\b|signal \(15\): Terminated|signal 15: Terminated|Terminated \(signal 15\)|received signal SIGTERM|SignalException: Process \d+ got signal)'
  source: signal(7)
  examples:
    - 'srun: error: n2: tasks 4-7: Terminated'
    - 'forrtl: error (78): process killed (SIGTERM)'
    - 'mpirun noticed that process rank 3 with PID 411 on node n2 exited on signal 15 (Terminated).'
    - '=   KILLED BY SIGNAL: 15 (Terminated)'
    - 'n2: rank 3 died from signal 15'
