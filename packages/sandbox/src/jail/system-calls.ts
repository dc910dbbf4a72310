const namesIn = (...groups: string[]): string[] => groups.join(" ").split(/\s+/);

/** The system calls that a native bot may make with any arguments. */
export const ALLOWED = namesIn(
  // Files and pipes.
  `read write readv writev pread64 pwrite64 open openat creat close close_range lseek stat fstat lstat newfstatat statx
  statfs fstatfs access faccessat faccessat2 readlink readlinkat getdents64 getcwd chdir fchdir mkdir mkdirat rmdir
  unlink unlinkat rename renameat renameat2 truncate ftruncate fsync fdatasync chmod fchmod fchmodat umask utimensat
  flock fadvise64 dup dup2 dup3 pipe pipe2`,
  // Waiting.
  `poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd2 futex nanosleep
  clock_nanosleep pause sched_yield restart_syscall`,
  // A pair of sockets, which runtimes use to wake themselves. No other socket can be made, and no buffer enlarged.
  "socketpair sendto recvfrom shutdown getsockname getsockopt",
  // Memory.
  "brk munmap mremap mprotect madvise msync mincore membarrier",
  // Threads and signals.
  `set_tid_address set_robust_list rseq arch_prctl gettid tkill tgkill kill rt_sigaction rt_sigprocmask rt_sigreturn
  rt_sigpending rt_sigsuspend rt_sigtimedwait sigaltstack`,
  // Clocks and timers.
  `clock_gettime clock_getres gettimeofday time times getrusage alarm getitimer setitimer timer_create timer_settime
  timer_gettime timer_getoverrun timer_delete timerfd_create timerfd_settime timerfd_gettime`,
  // Questions about itself.
  `getpid getppid getuid geteuid getgid getegid getresuid getresgid getgroups getpgrp getpgid uname sysinfo getrandom
  getcpu getpriority sched_getaffinity sched_getparam sched_getscheduler sched_get_priority_min sched_get_priority_max
  getrlimit capget`,
  // What the jail's own wrappers need. After them there is no privilege left to use.
  "execve setresuid setresgid setgroups capset",
);

/** Those that it is told are forbidden, and not missing, since that makes a better message. */
export const FORBIDDEN = namesIn("fork vfork socket");

/** Those that it is told have worked. Runtimes insist on them, and a bot that starved itself would look like our fault. */
export const IGNORED = namesIn("setpriority sched_setparam sched_setscheduler sched_setaffinity");

/** Those that even our own runners and compilers may not make, since escapes usually go through them. */
export const DENIED = namesIn(
  "ptrace process_vm_readv process_vm_writev unshare setns bpf perf_event_open userfaultfd",
  "mount umount2 pivot_root chroot open_tree move_mount fsopen fsconfig fsmount fspick mount_setattr",
  "add_key request_key keyctl io_uring_setup io_uring_enter io_uring_register",
);
