/** Linked into every C and C++ bot. It is valid as either. */
export const RUNTIME = `
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* rand() follows the game's seed even if the bot never calls srand(). */
__attribute__((constructor(101))) static void hilltop_start(void) {
  unsigned seed;
  getentropy(&seed, sizeof seed);
  srand(seed);
  setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
}

#ifdef __cplusplus
/* WASI has no unwinding: try and catch compile, and a throw ends the program. */
extern "C" __attribute__((weak)) void *__cxa_allocate_exception(size_t size) { return malloc(size); }
extern "C" __attribute__((weak)) void __cxa_throw(void *, void *, void *) {
  fputs("An exception was thrown, and none can be caught here.\\n", stderr);
  abort();
}
extern "C" __attribute__((weak)) void __cxa_rethrow() { abort(); }

/* The library's own would hand back a null pointer, and the bot would crash far from the cause. */
__attribute__((weak)) void *operator new(size_t size) {
  if (void *memory = malloc(size ? size : 1)) return memory;
  fputs("out of memory\\n", stderr);
  abort();
}
#endif
`;

const HEADERS = `algorithm array bit bitset cassert cctype cfloat chrono cinttypes climits cmath complex cstdint cstdio
  cstdlib cstring ctime deque fstream functional iomanip iostream iterator limits list map memory numeric optional
  queue random set sstream stack string string_view tuple unordered_map unordered_set utility variant vector`;

/** GCC's `<bits/stdc++.h>`, which contest programmers reach for and libc++ lacks. */
export const ALL_OF_THE_STANDARD_LIBRARY = HEADERS.split(/\s+/)
  .map((name) => `#include <${name}>\n`)
  .join("");
