# Autoconf, Automake, Libtool and the configure scripts that they write.

- kind: missing-m4-macro
  match:
    - '(?:possibly undefined macro: |undefined or overquoted macro: )(?<name>[A-Za-z]\w+)|macro ''(?<name>\w+)'' not found in library|syntax error near unexpected token.*''\s*(?<name>(?:PKG|AX|AM|AC|LT|GTK|IT|GOBJECT)_\w+)'
    - '(?<name>Libtool) library used but ''LIBTOOL'' is undefined|\b(?<name>(?:PKG|AX|AM|LT)_[A-Z_]+): command not found'
  cause: The package with the Autoconf macro {{ name }} was not installed when configure was generated.
  fix: &macro_package >-
    Put {{ "libtool" if "LIBTOOL" in name | upper or name.startswith("LT_") else "autoconf-archive" if name.startswith("AX_")
    else "pkg-config" if name.startswith("PKG_") else "gettext" if "GETTEXT" in name or "ICONV" in name else
    "pkg-config, libtool, automake and autoconf-archive" }} in requirements.build, and run 'autoreconf -fi' in build.before.
- kind: missing-m4-macro
  match: 'configure: .*syntax error near unexpected token'
  details: ': ''\s*(?<name>[A-Z][A-Z_0-9]+)\('
  cause: configure holds {{ name or "a macro" }} unexpanded, because its package was not installed when configure was generated.
  fix: *macro_package
- kind: stale-autotools
  match:
    - 'required file ''(?<file>[^'']+)'' not found|cannot find (?:required auxiliary files?:|input file:) ''?(?<file>[^\s'']+)|cannot find (?<file>install-sh)'
    - '(?i)version mismatch(?: error)?\. This is (?:libtool|Automake)|gettext infrastructure mismatch|is missing on your system'
  cause: The generated files of Autotools are incomplete{% if file %}, without {{ file }}{% endif %}, or come from other versions than the installed ones.
  fix: Put autoconf, automake and libtool in requirements.build, and run 'autoreconf -fi' in build.before.
- kind: missing-compiler
  match: 'preprocessor ''[^'']*'' fails sanity check|[Cc]ompiler (?:does not work|is not working|not found)|(?i:no (?:working |acceptable |usable )?(?:fortran|f77|c\+\+|c) compiler)|could not find a working compiler|cannot compute (?:suffix of|sizeof)|linking to Fortran libraries from C fails'
  cause: configure's test of the compiler failed. The compiler is missing, or cannot build and run the smallest program.
  fix: List the language in build.languages, and leave $CC, $CXX and $FC as conda sets them. config.log, through 'megabuild shell', has the compiler's own message.
- kind: stale-build-tree
  match: 'source directory already configured|has changed since the previous run|changes in the environment can compromise'
  fix: Run 'make distclean' in build.before, or take a source that was never configured.
- kind: unknown-option
  match: 'configure: error: (?:unrecognized options?:|invalid (?:variable|feature|package) name:|expected an absolute directory name for) ''?(?<name>[^\s'']+)'
  cause: configure does not take {{ name }} as it is given.
  fix: Compare it with './configure --help', and look for an empty variable or a space in its value.
- kind: missing-dependency
  match: 'XML::Parser perl module is required|Can''t locate (?<name>[\w/]+)\.pm in @INC'
  cause: The build needs the Perl module {{ (name or "XML::Parser") | replace("/", "::") }}.
  fix: Put perl-{{ (name or "xml-parser") | lower | replace("/", "-") }} in requirements.build, or the package that holds it.
- kind: missing-link-library
  match: 'cannot find the library ''(?<library>[^'']+\.la)|''(?<library>[^'']+\.la)'' is not a valid libtool archive'
  cause: Libtool follows a .la file to {{ library }}, which does not exist.
  fix: Delete the .la files in $PREFIX/lib in build.before. If it is the project's own, build with one job.
- kind: stale-autotools
  match: 'couldn''t open directory ''(?<file>m4)'''
  cause: The project names a folder m4 that its archive leaves out.
  fix: Run 'mkdir -p m4' before autoreconf, in build.before.
- kind: permission-denied
  match: 'should not run configure as root'
  cause: This configure script refuses to run as root.
  fix: Set FORCE_UNSAFE_CONFIGURE to 1 in build.env, or build as another user.
- kind: missing-m4-macro
  match: '(?<name>\w+) does not appear in AM_CONDITIONAL'
  cause: Nothing defines the condition {{ name }}. The macro that should is not installed, or aclocal did not read its folder.
  fix: Put the package with that macro in requirements.build, such as gobject-introspection or gtk-doc, and run the project's own autogen.sh.
- kind: tool-too-old
  match: 'option ''[\w-]+'' not recognized|require Automake (?<version>[\d.]*\d)'
  with: 'Makefile\.am|configure\.ac'
  cause: The project needs a later Automake.
  fix: Put a current automake in requirements.build.
- kind: stale-autotools
  match: '(?<name>A[MC]_\w+) expanded multiple times|global options already processed|''(?<name>AM_\w+)'': this macro is obsolete|automatic de-ANSI-fication|warnings are treated as errors|is in a subdirectory, but option ''subdir-objects'''
  cause: configure.ac uses {{ name or "Automake" }} in a way that only earlier releases accepted, such as calling AM_INIT_AUTOMAKE twice.
  fix: Patch configure.ac, or use the configure script of a release file and skip autoreconf.
- kind: unsupported-compiler
  match: 'configure: error: .*(?:test|check) failed'
  with: '^checking whether .*compiler.*\.\.\. (?:FAILED|no)'
  cause: The compiler fails one of configure's tests of how it behaves. A later compiler or standard often breaks an old test.
  fix: Read that test in config.log. Try an earlier standard, such as -std=gnu89, in CFLAGS under build.env.
