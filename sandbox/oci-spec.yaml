# The OCI runtime spec of every sandbox. Bundle.java adds what differs between machines: the
# worker's command line, the root's path, and a read-only mount of the worker's jar.
ociVersion: 1.0.2
hostname: sandbox
root:
  readonly: true
process:
  # "nobody". The worker has no capabilities, and no program can give it any.
  user: {uid: 65534, gid: 65534}
  capabilities: {bounding: [], effective: [], inheritable: [], permitted: [], ambient: []}
  noNewPrivileges: true
  # None of the host's variables. runsc itself adds HOME.
  env: []
  cwd: /tmp
  # gVisor enforces these in every tier.
  rlimits:
    # A JVM has about 15 threads, and Tesseract a few.
    - {type: RLIMIT_NPROC, soft: 128, hard: 128}
    - {type: RLIMIT_NOFILE, soft: 1024, hard: 1024}
    - {type: RLIMIT_CORE, soft: 0, hard: 0}
mounts:
  # gVisor's own /proc, which shows only the sandbox. The java launcher finds the JDK through it.
  - {destination: /proc, type: proc, source: proc}
  # The only place to write. It is memory, counts against the sandbox's limit, and ends with it.
  - destination: /tmp
    type: tmpfs
    source: tmpfs
    options: [nosuid, nodev, noexec, mode=1777, size=268435456]
  # Without this entry, runsc leaves /dev/shm open to all.
  - destination: /dev/shm
    type: tmpfs
    source: tmpfs
    options: [ro, nosuid, nodev, noexec, mode=0555, size=4096]
linux:
  namespaces:
    - type: pid
    - type: network
    - type: ipc
    - type: uts
    - type: mount
