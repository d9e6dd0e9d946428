# gfortran.

- kind: stale-generated-code
  match: '(?:Cannot read module file|module file) ''(?<module>[^'']+)''.*(?:different version of GNU Fortran|is not a GNU Fortran module)|Reading module ''?(?<module>[^\s'']+)''? at line|Wrong module version'
  cause: '{{ module or "A module file" }} was written by another Fortran compiler, or another version of it.'
  fix: Build the library that it comes from with the same compiler, or take that library from conda-forge. Delete .mod files that came with the source.
- kind: missing-flag
  match: 'Line truncated at \(1\)'
  cause: A line of Fortran is longer than the standard allows.
  fix: Add -ffree-line-length-none to FFLAGS and FCFLAGS in build.env, or -ffixed-line-length-none for fixed form.
- kind: missing-flag
  match: 'BOZ (?:literal )?constant'
  cause: gfortran 10 and later refuse BOZ constants outside the places that the standard allows.
  fix: Add -fallow-invalid-boz to FFLAGS and FCFLAGS in build.env.
- kind: fortran-argument-mismatch
  match: 'Actual argument contains too few elements|Element of assumed-shape or pointer array .* cannot correspond|More actual than formal arguments'
- kind: missing-flag
  match: '(?:Fortran 20\d\d deleted feature|Deleted feature|Legacy Extension|GNU Extension): '
  cause: The code uses Fortran that the chosen standard no longer has.
  fix: Add -std=legacy to FFLAGS and FCFLAGS in build.env, in place of any other -std.
- kind: missing-flag
  match: 'Non-numeric character in statement label|Bad continuation line'
  cause: Fortran in free form is read as fixed form, by its file's ending.
  fix: Add -ffree-form to the flags for that file, or give it the ending .f90.
- kind: missing-flag
  match: 'Integer too big for its kind|Arithmetic overflow converting'
  cause: A constant does not fit its Fortran kind, which other compilers let pass.
  fix: Add -fno-range-check to FFLAGS and FCFLAGS in build.env.
- kind: dependency-api
  match: 'Symbol ''(?<name>\w+)'' referenced at \(1\) not found in (?:intrinsic )?module ''?(?<module>\w+)'
  cause: The module {{ module }} has no {{ name }}. The code was written for another version of it.
  fix: Take the version of that library, or of the compiler, that the project asks for. Delete .mod files of an earlier build.
- kind: missing-header
  match: 'Can(?:not|''t) open included file ''(?<header>[^'']+)'
  fix: Put {{ look_up("header", header) or "the package that holds it" }} in requirements.host, and add -I$PREFIX/include to FFLAGS in build.env.
- kind: dependency-api
  match: 'no specific subroutine for the generic ''(?<name>\w+)'
  cause: No form of {{ name }} in this version of its module takes these arguments.
  fix: Patch the arguments' types and ranks, or take the library's version that the project supports. Check for a flag such as -fdefault-integer-8.
- kind: missing-flag
  match: 'Unclassifiable statement|Invalid character in name'
  with: '^(?:\d+ \| )?\s*#\s*(?:if|include|define)|Illegal preprocessor directive'
  cause: The Fortran source is not run through the preprocessor.
  fix: Add -cpp to FFLAGS and FCFLAGS in build.env.
- kind: missing-flag
  match: 'Function ''(?<name>iargc|getarg|isnan|etime|dfloat|rand|getpid|system|erf)'' at \(1\) has no IMPLICIT'
  cause: '{{ name }} is an extension, which the chosen Fortran standard hides.'
  fix: Compile with -std=gnu or -fall-intrinsics in FFLAGS.
