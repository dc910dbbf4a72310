/** Linked into every C and C++ bot. It is valid as either. */
export const RUNTIME = `
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

__attribute__((constructor(101))) static void hilltop_start(void) { setvbuf(stdout, NULL, _IOLBF, BUFSIZ); }

/* Without srand(), rand() takes the game's seed: at its first call, so that a bot without chance is known. */
static unsigned long long hilltop_chance;
static int hilltop_is_seeded;
__attribute__((weak)) void srand(unsigned seed) {
  hilltop_chance = seed;
  hilltop_is_seeded = 1;
}
__attribute__((weak)) int rand(void) {
  if (!hilltop_is_seeded) getentropy(&hilltop_chance, sizeof hilltop_chance);
  hilltop_is_seeded = 1;
  hilltop_chance = 6364136223846793005ULL * hilltop_chance + 1442695040888963407ULL;
  return (int)(hilltop_chance >> 33);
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
