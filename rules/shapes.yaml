# SPDX-License-Identifier: GPL-3.0-or-later
# What lines look like, whatever program printed them. They show whether a job worked on after an error, and
# find the failure that no other rule knows. They are tried only near failures and at a log's end.
# A pattern is tried only on lines that have one of its words, so alternatives without words stand apart.

- id: shape.boilerplate
  role: shape
  shape: boilerplate
  match:
    - '^(\+\+* |= |(srun|salloc|sbatch): (?!error|fatal)|\[(mpiexec@|proxy:|unset)|Lmod is|Please check the spelling|It is also possible your cache|\$ (module|conda init)|Also make sure that all modulefiles|#%Module|#(SBATCH|PBS|BSUB|\$) |To initialize your shell|Currently supported shells|- (bash|fish|tcsh|xonsh|zsh|powershell)$|See .conda init|IMPORTANT: You may need to close|"[\w./-]+"( "[\w./-]+")*$|(un)?loading \S+/|Command exited|\*\*\* (An error occ|reported by|on (a NULL )?comm|MPI_ERRORS_ARE|Unknown err|   and|Process rec|End of err)|Signal( code)?:|Failing at|Associated errno|You may or may not|exactly when Open MPI|with errorcode|Primary job|a non-zero exit code|Errorcode:|the job to be terminated|Process name:|Exit code:|NOTE: invoking|YOUR APPLICATION|This typically refers|Please see the FAQ|aborting job:$|[ ~^]*\^[ ~^]*$|\.\.\.$|\xe2[\x94\x95]|\[?=+ *(BAD TERM|PID |EXIT CODE|CLEANING|YOU CAN))'
    - 'MPI startup\(\)|UCX +(INFO|DIAG|DEBUG|TRACE)|NCCL INFO|^libfabric:.*<(info|debug|trace)>|help message|Try option -start_in|on_error_attach|for trouble ?shooting|client handshake fail$|supposed to get help about|couldn.t find that topic|MCA parameter "|mca: base:|reset by (remote )?peer|Broken pipe|PMI_Abort'
    - '^(#\d+ |Image +PC|Error stack:$|Traceback \(most|Error termination\. Back|Backtrace( for this error)?:|=+ (backtrace|Backtrace|Memory map)|at \S+(:\d+|\(.*\))|Stack ?trace|frame #\d|\[bt\]|\[ ?\d+\] (func:|\S+\(|\w.* at |/)|@ \S|Caused by:$|\.\.\. \d+ more|During handling of|The above exception was|Original Traceback|Current thread 0x|Thread 0x|Extension modules:|(CUDA|HIP) kernel errors might be|For debugging consider|Compile with `TORCH_USE|Exception raised from|Search for `(cuda|hip)Error|wandb: (?!ERROR))'
    - '\[0x[0-9a-f]+\]|0x[0-9a-f]{12,16}(?![0-9a-f]).*(\(\)|\.so| in )|(?-i: [0-9A-F]{16} )|^[0-9a-f]{8,16}-[0-9a-f]{8,16} [r-]'
  source: what launchers, debug variables, shells' traces and backtraces print
  examples:
    - 'NOTE: invoking MPI_ABORT causes Open MPI to kill all MPI processes.'
    - 'gpu1:411:411 [0] NCCL INFO Failed to open libibverbs.so'
    - '#3  0x7f0000001000 in ???'
    - './wave(step+0x3a)[0x550000001000]'
  counterexamples:
    - 'srun: error: PMK_KVS_Barrier duplicate request from task 0'

- id: shape.frame
  role: shape
  shape: frame
  match: '^File "[^"]+", line \d+'
  source: the tracebacks of CPython
  examples:
    - 'File "wave.py", line 41, in step'

- id: shape.utility
  role: shape
  shape: utility
  match: '(?-i)^(/usr)?(/bin/)?(rm|rmdir|mkdir|cp|mv|ln|ls|cat|tar|gzip|gunzip|zip|unzip|chmod|chown|chgrp|touch|head|tail|[ez]?grep|sed|g?awk|find|du|df|rsync|scp|wget|curl|git|mail|mailx|sendmail|gnuplot|convert|ffmpeg|tee|sort|cut|wc|diff|stat|basename|dirname|readlink|which|id|tput|stty|kill|pkill|xargs|expr|bc|date|lscpu|numactl|nvidia-smi|rocm-smi|ibstat|sacct|sstat|seff|scontrol|squeue|manpath|less|vim?|ldd|source|unlink|ssh|ps|free|uname|hostname|lsof|tree)(\(\d+\))?: |^\S*sh: \d+: (curl|wget|git|mail|tput): '
  unless: ': fatal: '
  source: the commands that scripts run around their real work
  examples:
    - "rm: cannot remove 'old': No such file or directory"

- id: shape.harmless
  role: shape
  shape: harmless
  match:
    - '^\W*(\S+ ){0,3}?\W*(warn(ing)?s?|info|debug|note|notice|hint|caution)\b|(?-i:\b(WARN(ING)?|INFO|DEBUG)\b|Warning(:| in))|<warn>|deprecat'
    - '(?-i)^([IW]\d{4} |: [IW] |[IW] \S+:\d+\])'
    - '\b(no|0|zero|ignor\w+) (fatal )?(errors?|fail(ures?|ed)|problems?)\b(?![ :=]+[1-9])|(errors?|fail\w*)[\w ]{0,20}[:=] *(0\b(?![x.:])|(none|false|no)\W*$)|non-?fatal|Exception ignored|Logging error|Error in atexit|fall(ing|s)? ?back|continuing|retrying|trying again|skipping|\bignor(ed|ing)\b|will (be )?(use|ignore|continue|retry|try)|(using|use) (the )?default|instead\.?$|starting from|proceeding'
    - 'slurmstepd.*(_is_a_lwp|at some point|unlink domain|task/cgroup|problem (with oom_pipe|reading)|_slurm_cgroup|_cgroup_procs_check|get_exit_code|cgroup.*(remove|rmdir|busy)|acct_gather|Unable to create TMPDIR|Setting TMPDIR)|Unable to register cu\w+ factory|^tput|No protocol specified|Authorization required|ld\.so: object|error importing function definition|^export [\w-]+=|floating-point exceptions are signalling|cannot change locale|cannot modify limit|^(Currently loaded|The following (have been|modules were))|stop ok|\.(bashrc|bash_profile|profile): line'
  unless: '(?-i)\b(FATAL|[Ff]atal [Ee]rror)\b(?<!non-fatal error)|\b[Aa]borting\b|\bFatal[,:]|^\w*Error: '
  source: the words with which programs say that they go on
  examples:
    - 'W0301 loader.cc:52] the cache is cold'
    - 'Warning: cannot read the cache'
    - 'could not open the restart file, starting from scratch'
    - 'slurmstepd: error: _is_a_lwp: open() /proc/411/status failed: No such file or directory'
  counterexamples:
    - 'ERROR: no entry for the mesh'

- id: shape.success
  role: shape
  shape: success
  match: '\bsuccess(ful(ly)?)?\W*$|\b(completed?|finished|ended|terminated|exited|exiting|ran|done) (success|normally|without|with (exit )?(code|status):? 0)|successful(ly)? (complet|finish)|normal(ly)? (termination|end|exit|completion)|^all done|all (tests? )?(passed|done)|exit ?(code|status)\W+0\b(?!:[1-9])|(state|status)\W+(COMPLETED|OK|success)'
  unless: '\b(not|un|ab)-? ?(success|normal|complet|finish)|n''t|(?<!without |any |no )(error|fail)'
  source: the words with which programs and job scripts say that they succeeded
  examples:
    - 'Simulation completed successfully.'
    - 'The job exited without errors'
  counterexamples:
    - 'The run was not successful'

- id: shape.fatal
  role: shape
  shape: fatal
  match:
    - '\bfatal\b|(?-i:\b(ABORT(ING|ED)?|PANIC|SEVERE)\b)|\baborting\b|\bdying\W*$|^SIG(ILL|SEGV|BUS|FPE|ABRT): |unrecoverable|(terminat\w+|exit\w*|ended|stopped) abnormally|abnormal(ly)? (terminat|end|exit|program)|\bpanicked\b|un(caught|handled) (\w+ )?(exception|error)|execution (halted|aborted|terminated)|core dumped|caught (segfault|signal|bus error)|signal \d+ (caught|received)|process(es)? was aborted|^signal \(\d+\)|error termination|(stop|exit|abort|terminat|quit)\w* (\w+ ){0,2}(due to|because of|on|with|after) (an? |the |\d+ )?(\w+ )?errors?\b'
    - '(?-i)^F\d{4} '
  unless: '\bfatal\W+(=|level|limit|count|handl)|errors?_are_fatal|^\S+ *= *\S+$|^fatal: (not a git|detected dubious|no names|unsafe repo)'
  source: the words with which programs say that they end
  examples:
    - 'F0301 10:15:00.120 411 mesh.cc:52] cells overlap'
    - 'Negative layer thickness, aborting!'
  counterexamples:
    - 'abort_on_nan = T'

- id: shape.error
  role: shape
  shape: error
  match:
    - '(?-i:\b(ERROR|ERR|CRITICAL|FAIL(ED|URE))\b|[a-z]Exception\b|\w(Error|Exception)(:|$))(?!\s*[=:]?\s*[-+]?\d*\.\d)'
    - '(?-i)^(E\d{4} |: E )(?!\s*[=:]?\s*[-+]?\d*\.\d)'
    - '(error|exception)( ?[:!#(\[]| (in|on|at|from|while|when|during|with|code|number|occurr?ed|detected|encountered|was|[a-z]+ing)\b)(?![\w ]{0,16}(\(\w*\))? ?[=:]?\s*[-+]?\d*\.\d)|^\W*error\b(?![\w ]{0,16}(\(\w*\))? ?[=:]?\s*[-+]?\d*\.\d)'
    - 'assert\w*\b.*\bfail|segmentation (fault|violation)|(exit|return)\w* (with )?(code|status|value)\W+-?[1-9]|ERROR_LOG|^\S+: line \d+: |^\S*sh: .*invalid option|errors? occurred|^make\S*: \*\*\*'
    - ': (No such file or directory|Permission denied|Operation not (permitted|supported)|Invalid argument|Resource temporarily unavailable|Connection (refused|timed out)|No route to host|Bad (file descriptor|address)|Is a directory|Not a directory|Function not implemented|Device or resource busy|Read-only file system|No such device|Address already in use)\W{0,8}$'
  unless: '^[\w.%-]+ *= *\S+$|^Std(Err|Out)|^#SBATCH|\d\.\d+(e[-+]?\d+)?[ ,;|]+.*\d\.\d.*\d\.\d(?!.*!$)|error (norm|estimate|bar|rate|tolerance|bound|file|log|handl|output)|(relative|absolute|rms|mean|max(imum)?|standard|total|l[12]|squared?|std\.?|percent|energy|\w+ion)[ _]errors?\s*([=:(]\W*[-+\d]|$)'
  source: the words with which programs report errors
  examples:
    - 'E0301 10:15:00.120 411 mesh.cc:52] cells overlap'
    - 'ERROR: the grid has no cells'
    - 'An error occurred while reading the mesh'
    - './run.sh: line 4: cd: case1: No such file or directory'
    - 'open(mesh.dat): Permission denied'
  counterexamples:
    - 'Error: 1.5e-08'
    - 'L2 error = 3.1e-4'

- id: shape.progress
  role: shape
  shape: progress
  match: '\d\.\d|\d ?%|^[\d\s.,:|+-]*\d[\d\s.,:|+-]*$|\b(step|iter(ation)?|it|epoch|cycle|time|frame|batch|sweep|round|sample|chunk|event|generation|day|year|processing|processed)s?\b\W{0,12}\d|\d+ ?/ ?\d+'
  unless: '\b(can ?not|can''t|could ?n[o'']t|unable|no such|invalid|illegal|too (many|few|large|small|big)|exceed\w*|negative|nan|must|not (found|enough|converge\w*|supported|allowed)|failed (to|with|at|in|on|for)|: failed|denied|mismatch|truncated|insufficient|out of (memory|range|bounds)|missing)\b'
  source: the numbers that a program prints as it works
  examples:
    - 'step 12  residual 3.1e-4  failed line searches 2'

- id: shape.complaint
  role: shape
  shape: complaint
  match: '\b(can ?not|can''t|could ?n[o'']t|unable to|fail(s|ed)? (to|with|at|in|on|for|because)|no such|invalid|illegal|unrecogni[sz]ed|undefined|unexpected(ly)?|unsupported|too (many|few|large|small|big|long|short)|exceed(s|ed)|mismatch\w*|incompatible|denied|refused|insufficient|(?<![a-z])abort(ed|ing)?|wrong|missing (on|in|from|at)|(is|are) missing|incorrect|inconsistent|negative|nans?|blow(ing|n|s)? ?up|not accessible|(was|were|been) killed|crashed|corrupt\w*|truncated|diverged|out of (memory|range|bounds)|timed out|overflow|does ?n[o'']t exist|not (found|enough|allowed|implemented|supported|permitted))\b|\bfail(ed|ure)(:|\W*$)|^usage:|_abort(ed)?\b'
  unless: '^[\w.%-]+ *= *\S+$|^#SBATCH|^Std(Err|Out)|^\W*(if|please|to|for|see|use) '
  source: the words with which programs say that something is wrong
  examples:
    - 'the mesh has too few cells'

- id: shape.doubt
  role: shape
  shape: doubt
  match: '\b(unable|fail(s|ed|ure)?|missing|must|unknown|too (high|low)|exceed\w*|bad|stop(ping|ped)?|abort\w*|exiting|terminating|killed|crash\w*|diverg\w+|singular|requires?|out of|errors?|problem (with|in)|(does|did|is|was|are|do) ?n[o'']t|not (converged?|set|valid|defined|available))\b'
  unless: 'without (any )?error|^[\w.%-]+ *= *\S+$|^#SBATCH|^Std(Err|Out)|^\W*(if|please|to|for|see|use) '
  source: the words with which programs may say that something is wrong
  examples:
    - 'the time step must be smaller'

- id: shape.epilogue
  role: shape
  shape: epilogue
  match: '^\W*(job|slurm|end|ending|finish\w*|done|complet\w+|elapsed|real|user|sys|resources?|cpus?|cores?|memory|mem|nodes?|node ?list|partition|queue|account|cluster|state|submit\w*|start\w*|wall\w*|max\w*|used|req\w*|alloc\w*|exit\w*|name|work ?dir|date|time|run ?time|priority|qos|group)\b.{0,90}$|^\w+=\S*( +[\w/:]+=\S*)*$|^(mon|tue|wed|thu|fri|sat|sun)\w* .*\d\d:\d\d|^\W*$'
  source: what scripts and sites print after a job
  examples:
    - 'Job finished'
    - 'JobId=7 JobName=wave'

- id: shape.preamble
  role: shape
  shape: preamble
  match: '(?-i)^((srun|sbatch|salloc|slurmstepd)[\w.-]*: (error|fatal): +|error: (?=\*\*\*|mpi/)|\S*/slurm_script: |[EFW]\d{4} [\d:.]+ +\d+ \S+\] |(ERROR|CRITICAL) \d\d-\d\d [\d:]+ \[\S+\] |\[(ERROR|error|CRITICAL)\]:? (\[\S+:\d+\S*\] )?|- (\S+ - )?(ERROR|CRITICAL) - |libfabric:\S*?(?=[a-z]\w+\(\))|\[ ?\S+:\d+\] +|\S+\.c:\d+ +(?=UCX )|\S+:\d+:\d+ \[\d+\] (\S+:\d+ )?|(: )?[EWF] \S+:\d+\] |\[[EWF]\d* [\d:. ]*\S+:\d+\] |what\(\): +)'
  source: the labels that loggers put before a message
  examples:
    - 'slurmstepd: error: Cannot establish the connection'

- id: shape.filler
  role: shape
  shape: filler
  match: '^(\W|\d|_|\b(an?|the|this|is|has|was|been|will|now|to|of|on|in|at|by|from|with|due|because|and|following|above|below|see|for|details?|errors?|fatal|abort\w*|stop\w*|exit\w*|quit\w*|terminat\w+|halt\w*|kill\w*|fail\w*|critical|severe|occurr?ed|detected|encountered|found|called|calling|program|execution|run|job|code|status|simulation|calculation|application|process(or|es)?|proc|rank|pe|task|node|message|reason|exception|what|abnormal(ly)?|mpi|parallel)\b)*+$'
  source: the words that say only that a program gave up
  examples:
    - '*** Fatal error on rank 3, aborting ***'
  counterexamples:
    - 'Fatal error: no cells'

- id: shape.missing_input
  role: shape
  shape: missing_input
  match: 'no such file|FileNotFound|does(n''t| not) exist|(can ?not|can''t|could not|unable to|failed to|error) (open|find|read|stat|access)\w*|file.{0,60} not found|not accessible|EmptyDataError|end of file'
  unless: 'shared (object|librar)'
  source: the words with which programs miss a file
  examples:
    - 'cannot open dump.lammpstrj'

- id: shape.chain
  role: shape
  shape: chain
  match: '^(During handling of the above exception|The above exception was the direct cause)'
  source: Lib/traceback.py in CPython
  examples:
    - 'During handling of the above exception, another exception occurred:'
