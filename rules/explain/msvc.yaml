# Microsoft's compiler, by its codes.

- kind: c-standard
  match: '\.c\(\d+[,\d]*\) ?: error (?:C2143\b.*''type''|C2275\b)'
  cause: The code is C99, which Visual Studio before 2013 does not compile.
  fix: Build with a current Visual Studio, through conda's compiler package.
- kind: posix-only-code
  match: '\bC(?<code>2057|2131|2466|2036)\b'
  cause: The code uses {{ "arithmetic on void pointers" if code == "2036" else "an array whose length is not a constant" }}, which gcc and Clang allow and Microsoft's compiler does not.
  fix: Patch that line, compile with clang-cl, or skip Windows.
- kind: posix-only-code
  match: '\bC(?:3016|3005|7660|3001|3030)\b'
  cause: The code uses a later OpenMP than the 2.0 of Microsoft's /openmp.
  fix: Compile with /openmp:llvm or /openmp:experimental, or patch the loop to a signed index.
- kind: warning-as-error
  match: 'error C(?<code>4996|4146|4703|4700)\b'
  cause: The warning C{{ code }} counts as an error, because of /sdl or /WX.
  fix: Add /wd{{ code }} to CFLAGS and CXXFLAGS in build.env.
- kind: missing-flag
  match: '\bC1010\b|\bC2857\b'
  cause: The file is compiled with /Yu, and does not include the precompiled header.
  fix: Turn precompiled headers off for it, or force the header in with /FI.
- kind: missing-define
  match: '\bC(?:2664|2440)\b.*(?:char.*LPC?WSTR|wchar_t.*LPC?STR)'
  cause: The code and Windows' headers disagree on whether text is wide.
  fix: Define UNICODE and _UNICODE, or leave both out, as the project's own build files do.
- kind: missing-define
  match: '(?i:ws2def|winsock2|ws2tcpip)\.h\(.*\bC(?:2011|2375)\b'
  cause: windows.h brought in the old winsock.h before winsock2.h.
  fix: Add -DWIN32_LEAN_AND_MEAN to CFLAGS and CXXFLAGS in build.env.
- kind: missing-define
  match: 'No Target Architecture'
  cause: A header of the Windows SDK is included before windows.h, which defines the architecture.
  fix: Patch the code to include windows.h first.
- kind: missing-define
  match: 'Macro definition of snprintf conflicts|\bC2011\b.*''timespec'''
  cause: The code supplies what Visual Studio lacked before 2015, and now has.
  fix: Define HAVE_SNPRINTF or HAVE_STRUCT_TIMESPEC in CFLAGS, or patch the project's own definition out.
