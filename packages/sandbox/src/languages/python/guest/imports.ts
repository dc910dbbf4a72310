import type { Import } from "../../../runtimes/interpreter/guest/types.ts";

const ENOSYS = 52;

/** Files, clocks and memory. None of these keeps any state outside the heap and the file system. */
const KEPT = new RegExp(
  `^(${[
    "fd_.*|environ_.*|clock_.*|random_get|exit|proc_exit",
    "_(abort|tzset|timegm|mktime|localtime|gmtime|mmap|munmap|msync)_js",
    "emscripten_(date_now|get_now|get_heap_max|resize_heap)|_emscripten_get_progname",
    "_Py_emscripten_runtime|_PyEM_TrampolineCall_JS|__call_sighandler|_try_fcntl64",
    "__syscall_(openat|fcntl64|ioctl|dup3?|poll|faccessat|f?chdir|getcwd|getdents64|f?chmod(at2)?|fdatasync)",
    "__syscall_([fl]?stat64|newfstatat|f?truncate64|(mkdir|readlink|unlink|rename|symlink|utimens)at|rmdir)",
  ].join("|")})$`,
);

const CONSTANTS: Record<string, number | null> = {
  __hiwire_deduplicate_new: null, // A static constructor of the bridge calls it.
  __syscall_getuid32_js: 0,
  __syscall_umask_js: 0o022,
  _setitimer_js: 0,
  _emscripten_system: -ENOSYS,
  _emscripten_runtime_keepalive_clear: 0,
  _Py_CheckEmscriptenSignals_Helper: 0,
  _maybe_poll_async: null,
  _maybe_connect_async: null,
  getaddrinfo: -2, // EAI_NONAME
};

/** Whatever isn't listed here is cut off: Pyodide's bridge to JavaScript, `ctypes`, `dlopen` and sockets. */
export function chooseImport(name: string, offered: Import): Import {
  if (KEPT.test(name)) return offered;
  if (name in CONSTANTS) return () => CONSTANTS[name];
  if (name.startsWith("__syscall_")) return () => -ENOSYS;
  return () => {
    throw new Error(`${name} is not available to bots.`);
  };
}
