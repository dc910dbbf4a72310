// The few functions of the C library that the jail needs and Node doesn't offer.
import pMemoize from "p-memoize";

export const loadLibc = pMemoize(async () => {
  const { default: koffi } = await import("koffi");
  const libc = koffi.load("libc.so.6");
  return {
    readClock: libc.func("int clock_gettime(int clock, _Out_ int64_t *time)"),
    pipe: libc.func("int pipe2(_Out_ int *ends, int flags)"),
    wait: libc.func("int waitpid(int pid, _Out_ int *status, int flags)"),
    spawn: libc.func(
      "int posix_spawn(_Out_ int *pid, const char *path, void *actions, void *manner, const char **argv, const char **env)",
    ),
    startActions: libc.func("int posix_spawn_file_actions_init(void *actions)"),
    addDuplicate: libc.func("int posix_spawn_file_actions_adddup2(void *actions, int from, int to)"),
    freeActions: libc.func("int posix_spawn_file_actions_destroy(void *actions)"),
    setFlags: libc.func("int posix_spawnattr_setflags(void *manner, short flags)"),
    setDefaultSignals: libc.func("int posix_spawnattr_setsigdefault(void *manner, void *signals)"),
  };
});
