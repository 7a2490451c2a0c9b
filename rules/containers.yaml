# SPDX-License-Identifier: GPL-3.0-or-later
# Pyxis, enroot, Apptainer and NVIDIA's hook for them. When these fail, the program has not yet started.

- id: container.registry_refused
  role: cause
  category: launch
  title: the container image could not be fetched
  match:
    - '\[ERROR\] URL (?<url>\S+) returned error code: (?<reason>\d+.*)'
    - '(pyxis: +|\[ERROR\] )(?<reason>(curl: \(\d+\)|Invalid image reference|Could not process JSON input|Could not retrieve digest|Unsupported authentication method).*)'
    - '(?-i)FATAL: +(While making image from oci|While pulling|Unable to handle (docker|library|oras|shub)|Failed to get checksum).*: (?<reason>[^:]{12,})'
  hides: [shell.container_failed]
  summary: 'the container did not start: it failed to import the image ({reason})[[ from {url}]]'
  fingerprint: [reason]
  advice:
    - when: {url: '.*docker\.io/v2/[\w-]+\.\w.*'}
      text: 'The name of the registry was taken for a part of the image on Docker Hub. Write REGISTRY#IMAGE:TAG, with a "#".'
    - when: {reason: '.*(40[134]|denied|authoriz|unknown).*'}
      text: "Check the image's name and tag. A private one needs a login: ~/.config/enroot/.credentials, or apptainer registry login."
    - 'Compute nodes may have no route to the registry, and registries limit their callers. Fetch the image once on a login node (enroot import, apptainer pull), and give jobs the file.'
  source: src/common.sh and src/docker.sh in enroot; cmd/internal/cli in Apptainer
  examples:
    - '[ERROR] URL https://registry.example.org/v2/wave/manifests/7 returned error code: 404 Not Found'
    - |
      slurmstepd: error: pyxis: failed to import docker image
      slurmstepd: error: pyxis:     curl: (6) Could not resolve host: registry.example.org
      slurmstepd: error: pyxis: couldn't start container
    - 'FATAL:   Unable to handle docker://wave uri: failed to get checksum: requested access to the resource is denied'

- id: container.gpu_hook
  role: cause
  category: launch
  owner: site
  retry: true
  title: the GPUs could not be put into the container
  match: '(?<reason>nvidia-container-cli(\.real)?: (?!requirement)[a-z ]+ error: .*)'
  hides: [cause]
  summary: 'the container did not start, as its GPU hook failed: {reason}'
  fingerprint: [reason]
  advice:
    - "The hook puts the node's driver into the container. Send this to the site, with the node's name."
    - 'On a node without GPUs, set NVIDIA_VISIBLE_DEVICES=void to skip the hook.'
  source: conf/hooks/98-nvidia.sh in enroot
  examples:
    - 'slurmstepd: error: pyxis:     nvidia-container-cli: initialization error: nvml error: driver not loaded'

- id: container.driver_too_old
  role: cause
  category: gpu
  title: the container needs a newer GPU driver
  match:
    - 'nvidia-container-cli(\.real)?: (?<reason>requirement error: .*)'
    - '(?<reason>ERROR: This container was built for NVIDIA Driver Release.*)'
  summary: "the container needs a newer GPU driver than the node's: {reason}"
  advice:
    - 'srun nvidia-smi shows the newest CUDA release that the driver takes. Use an image for that release or an older one.'
  source: from memory; no source was checked
  examples:
    - 'nvidia-container-cli: requirement error: unsatisfied condition: cuda>=12.8, please update your driver to a newer version'
    - 'ERROR: This container was built for NVIDIA Driver Release 560.35 or later, but'

- id: container.node_not_set_up
  role: cause
  category: launch
  owner: site
  title: the node is not set up for containers
  match:
    - "(?-i)(?<reason>(enroot-\\w+: failed to (create \\w+ namespace|create (opaque )?ovlfs|set capabilities|register seccomp|drop privileges|mount overlay)|pyxis: (couldn't (mkdir|chown|join|execute enroot|get list of)|seccomp filter failed|failed to parse configuration)).*)"
    - '(?-i)(ERROR  : |FATAL:   ).*?(?<reason>([Ff]ailed to create \w+ namespace|[Ff]ailed to set effective UID|Installation issue|Could not write info to setgroups|no loop devices available|failed to find loop device|failed to resolve session directory|No setuid installation found|Couldn.t determine user account|unknown userid|couldn.t parse configuration file).*)'
    - '\[ERROR\] (?<reason>(\S+/hooks\.d/\S+ exited with return code|Command not found: |Unknown MELLANOX device).*)'
    - '(?-i)FATAL:   .*fuse: (?<reason>failed to open /dev/fuse: .*|device (/dev/fuse )?not found.*)'
    - 'pyxis: +(?<reason>mkdir: cannot create directory.*Permission denied)'
    - 'pyxis: +(?<reason>\S+/hooks\.d/\S+: line \d+: .*)'
  hides: [shell.container_failed, container.not_started, errno.not_writable]
  fallout_of: [container.gpu_hook, container.driver_too_old, container.not_started, storage]
  preceded_by: 'pyxis: +(?<said>(?!printing|container start|child \d)\S.{1,140}?) \S+ error: pyxis: +\[ERROR\] \S+ exited|$'
  lines: 1
  summary: 'the container did not start, as the node is not set up for it: [[{said}; ]]{reason}'
  fingerprint: [reason]
  advice:
    - "This comes from the container run-time, before your program starts. Send it to the site, with the node's name."
    - when: {reason: '.*(/dev/fuse|modprobe fuse).*'}
      text: 'Until users may open /dev/fuse there, apptainer exec --unsquash unpacks the image instead of mounting it.'
  source: bin/ and src/runtime.sh in enroot; pyxis_slurmstepd.c in pyxis; cmd/starter/c/starter.c in Apptainer
  examples:
    - 'slurmstepd: error: pyxis:     enroot-nsenter: failed to create user namespace: Permission denied'
    - 'ERROR  : Failed to create user namespace: user namespace disabled'
    - 'FATAL:   container creation failed: image driver mount failure: squashfuse_ll exited: fuse: failed to open /dev/fuse: Permission denied'
    - '[ERROR] /etc/enroot/hooks.d/99-mellanox.sh exited with return code 1'
    - "slurmstepd: error: pyxis:     mkdir: cannot create directory '/run/enroot': Permission denied"
    - 'slurmstepd: error: pyxis:     /etc/enroot/hooks.d/50-slurm-pmi.sh: line 20: scontrol: cannot execute binary file'

- id: container.not_started
  role: cause
  category: launch
  title: the container did not start
  match:
    - '(?<reason>(enroot-switchroot|enroot-mount|enroot-nsenter|enroot-unshare|enroot-mksquashovlfs): (failed|invalid).*)'
    - 'pyxis: +\[ERROR\] (?!URL )(?<reason>.*)'
    - 'pyxis: (?<reason>(--container-\w+(:| specified)|both --container|error: |couldn.t chdir|could not add mount|container exited too soon).*)'
    - '(?-i)FATAL:   (?<reason>(While setting |while setting |[Ff]ailed to (create an image cache|initialize runtime|set .* directory)|Image path|could not use |exec \S+ failed|permission denied|kernel too old|.*image.s architecture|.*image format not recognized|.*bad superblock for squashfs).*)'
    - '(?-i)^(?<reason>(ERROR  : (Failed|Could not|Unable|Home|Image)|ch-run\[\d+\]: error: |(shifter: )?FAILED to (lookup|setup) .*image|docker: Error response from daemon: |Error: (crun|runc|OCI runtime)).*)'
  hides: [app.error, shell.command_not_found]
  fallout_of: [container.gpu_hook, container.driver_too_old, container.registry_refused, container.node_not_set_up, storage]
  summary: 'the container did not start: {reason}'
  fingerprint: [reason]
  advice:
    - when: {reason: '.*failed to execute.*'}
      text: 'The image lacks that program, or is for another kind of CPU.'
    - when: {reason: '.*(mount|bind).*'}
      text: 'Each folder to mount must exist on every compute node.'
    - when: {reason: '!.*(mount|bind|failed to execute).*'}
      text: 'Check that the image is whole and that compute nodes can read it. To --container-image, a file is a path with a slash in it.'
  source: bin/ and src/runtime.sh in enroot; args.c in pyxis; internal/pkg/runtime/launch in Apptainer
  examples:
    - |
      slurmstepd: error: pyxis: container start failed with error code: 1
      slurmstepd: error: pyxis:     enroot-mount: failed to mount: /data at /tmp/wave/data: No such file or directory
      slurmstepd: error: pyxis: couldn't start container
    - 'slurmstepd: error: pyxis:     [ERROR] Invalid image format: /home/a/wave.sqsh'
    - 'srun: error: pyxis: --container-mounts: source path does not exist: /data'
    - 'FATAL:   While setting bind mount configuration: invalid option'
    - 'ch-run[411]: error: can''t bind: destination not found: /data'

- id: container.pyxis_failed
  role: cause
  category: launch
  specificity: general
  tags: [launch_failed]
  title: pyxis could not start the container
  match:
    - 'pyxis: (?<reason>(failed to import docker image|failed to create container filesystem|container start failed|container start error|failed to start container).*)'
    - '(?<reason>spank_pyxis\.so: \w+\(\) failed.*)'
  followed_by: 'pyxis:  +(?! |\[(INFO|WARN))(?<said>.{1,140}?)( \S+ (error|pyxis): |$)|$'
  lines: 16
  summary: 'the container did not start under pyxis: {reason}[[ ({said})]]'
  fingerprint: [reason]
  advice:
    - "The lines after \"printing enroot log file\" say why. enroot import and enroot start, run by hand on a compute node, show the same steps."
  source: pyxis_slurmstepd.c in pyxis
  examples:
    - 'slurmstepd: error: pyxis: failed to create container filesystem'
    - 'slurmstepd: error: spank: required plugin spank_pyxis.so: task_init() failed with rc=-1'

- id: container.apptainer_failed
  role: cause
  category: launch
  specificity: wrapper
  confidence: possible
  tags: [any_command]
  hides: [program.fatal]
  title: Apptainer gave up
  match: '(?-i)^FATAL:   (?!While performing build)(?<reason>\S.*)' # its logger pads the level to this width
  summary: 'the container did not start: {reason}'
  fingerprint: [reason]
  advice:
    - 'apptainer --debug exec IMAGE true, on a compute node, shows the step that fails.'
  source: pkg/sylog in Apptainer
  examples:
    - 'FATAL:   while applying cgroups config: no such unit'

- id: container.no_gpu_files
  role: warning
  category: gpu
  explains: [gpu.no_device, gpu.driver_too_old]
  title: the container got no GPU driver
  match: '(?<reason>Could not find any (nv|rocm) (files|libraries) on this host|The NVIDIA Driver was not detected)'
  summary: 'the container got no GPU driver ({reason})'
  advice:
    - 'Run it on a GPU node, with GPUs asked for (--gpus-per-node), and with --nv or --rocm.'
  source: internal/pkg/runtime/launch in Apptainer
  examples:
    - 'WARNING: Could not find any nv files on this host!'

- id: container.build_notice
  role: warning
  hides: [cause]
  title: a package that was being installed had no terminal to ask on
  match: '(?-i)^debconf: '
  source: the front ends of Debian's debconf
  examples:
    - "debconf: (Can't locate Term/ReadLine.pm in @INC)"
