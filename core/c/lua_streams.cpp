// Debian's static Lua is compiled for programs, and so reaches the standard streams in a way that a shared
// library cannot. The linker's --wrap leads it to these copies.

#include <cstdio>

extern "C" {
extern std::FILE* __real_stdin;
extern std::FILE* __real_stdout;
extern std::FILE* __real_stderr;
[[gnu::visibility("hidden")]] std::FILE* __wrap_stdin = __real_stdin;
[[gnu::visibility("hidden")]] std::FILE* __wrap_stdout = __real_stdout;
[[gnu::visibility("hidden")]] std::FILE* __wrap_stderr = __real_stderr;
}
