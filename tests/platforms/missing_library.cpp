#include <cstdio>
#include <cstdlib>

/// Runs in place of any function of a library that has no MinGW build. tests/windows.py knows the
/// exit status.
extern "C" void missing_library() {
    std::fputs("this test program was linked without a library that the command needs\n", stderr);
    std::_Exit(77);
}
