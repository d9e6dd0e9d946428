# conda, conda-build and rattler-build.

- kind: bad-conda-config
  match: 'CouldntParseError|ConfigurationLoadError|(?:Custom|Multi)?ValidationError: .*[Pp]arameter|InvalidTypeError|MultipleKeysError'
  with: '%conda%'
  cause: conda cannot read one of its settings. The value has the wrong form, or conda and its YAML library do not fit each other.
  fix: Check that key with 'conda config --show-sources'. If it is right, update conda and ruamel.yaml together.
- kind: invalid-recipe
  match: 'Invalid(?:Version|Match)?Spec\b|[Bb]ad character(?:\(s\)| '')|invalid match ?spec'
  cause: &spec_cause A version or a requirement is not in conda's form. Often a variable in it is empty, or it holds a dash or a space.
  fix: &spec_fix Correct it as in 'name >=1.2', and define its variables for every variant. 'megabuild lint' names the line.
- kind: invalid-recipe
  match: 'Invalid version ''|[Mm]alformed version string|invalid version (?:spec|constraint)'
  with: '%conda%|[Mm]atch ?[Ss]pec'
  cause: *spec_cause
  fix: *spec_fix
- kind: invalid-recipe
  match: 'yaml\.\w+\.\w+Error|(?:Scanner|Parser|Constructor)Error|jinja2\.exceptions|UndefinedError|TemplateSyntaxError|Invalid selector|Failed to parse recipe'
  with: '%conda%|Invalid selector'
  cause: The recipe or its configuration is not valid YAML or Jinja once it is rendered.
  fix: Run 'megabuild lint', which names the line and the variant.
- kind: missing-source-file
  match: 'No (?:valid recipes|meta\.yaml or conda\.yaml files?) found|is not a valid recipe|Did not find any recipe'
  cause: The engine finds no recipe in the folder that it was given.
  fix: Name the folder that holds meta.yaml or recipe.yaml. conda-build reads the first, and rattler-build the second.
- kind: damaged-download
  match: 'CondaVerificationError|InvalidArchiveError|SafetyError: The package|The package for .* appears to be corrupted'
  cause: A package in conda's cache is damaged or only partly unpacked.
  fix: Run 'conda clean --all' and build again, with enough free space and no other conda running.
- kind: file-clash
  match: 'ClobberError|incompatible packages due to a shared path'
  cause: Two packages install the same file.
  fix: Leave the file out of one of them with 'files', or keep the two apart with run_constraints.
- kind: stray-file
  match: 'Exception: info/files|not in info/files'
  details: '''(?<file>[^'']+)'' not in (?:info/files|tarball)'
  cause: '{{ file or "A file" }} appeared in or vanished from the prefix while the package was being written.'
  fix: Delete it in build.after, and keep other programs, such as a file browser, out of the build folder.
- kind: download-refused
  match: 'UnavailableInvalidChannel|channel is not accessible or is invalid|CondaToSNonInteractiveError|Terms of Service have not been accepted'
  cause: A channel does not exist for this platform, or refuses access.
  fix: Correct the list of channels, and use conda-forge alone where you can. A local channel needs noarch/repodata.json.
- kind: download-refused
  match: 'Could not download (?<url>\S+)'
  cause: The source {{ url }} could not be downloaded.
  fix: Open the address. After a version change the file's name may differ, as PyPI now writes sdists in lower case with underscores.
- kind: unsatisfiable-solve
  match: 'Packages? missing in current \S+ channels:(?: - (?<missing>\S+))?|No packages found in current \S+ channels matching: (?<missing>\S+)'
- kind: prefix-too-long
  match: 'PaddingError|Placeholder of length ''?\d+''? too short'
  cause: A package's binary files have too little room for this environment's path.
  fix: Build in a shorter folder with --build-root, or rebuild that package with a current engine.
- kind: failed-helper
  match: '(?:LinkError: )?(?:post|pre)-link script failed for package (?<name>\S+)'
  cause: The install script of {{ name }} failed.
  fix: Read its output below this line, and take another build of that package.
- kind: missing-source-file
  match: 'Did not find (?<file>[^\s.]*[./]\S+) in|[Gg]lob (?<file>\S+) (?:from always_include_files |in \S+ )?(?:did|does) not match|no such patch: ''?(?<file>[^\s'']+)|[Pp]atch file not found:? ''?(?<file>[^\s'']*)'
  fix: Correct that name in the recipe to what this version of the source or the build has.
- kind: package-contents
  match: 'No match for (?<what>\w+) glob:? (?<file>\S+)|Package content test failed'
  cause: The package lacks {{ file or "a file" }}, which its test expects.
  fix: Check that the build installs it below $PREFIX and that 'files' takes it, or correct the test.
- kind: invalid-recipe
  match: 'Incompatible component merge'
  cause: Two requirements name build strings of one package with patterns that conda cannot join.
  fix: Write both with the same pattern, such as mpi_mpich_*.
- kind: invalid-recipe
  match: 'Found a cycle in the recipe outputs|Cycle detected in (?:the )?(?:recipe|outputs)|Circular dependencies in recipe'
  cause: The recipe's outputs require each other in a circle.
  fix: Remove one of those requirements, or turn it into a run constraint without pin_subpackage.
- kind: invalid-recipe
  match: 'Found a build\.sh script and a build/script section|bld\.bat script and a build/script'
  cause: The recipe has both a script file and build.script.
  fix: Keep one of the two.
- kind: missing-tool
  match: 'invalid choice: ''(?<name>build|mambabuild|render|skeleton|smithy)''|No command ''conda (?<name>\w+)'
  also: 'conda|mamba'
  cause: This conda has no '{{ name }}' command, since the package that adds it is not in its base environment.
  fix: Install {{ "conda-smithy" if name == "smithy" else "boa" if name == "mambabuild" else "conda-build" }} into conda's base environment.
- kind: invalid-recipe
  match: '^(?:Error: )?(?:× )?(?<message>.*\w)'
  with: '╭─\[(?:\S*\.yaml:)?\d+:\d+\]'
- kind: invalid-recipe
  match: '(?<message>Template rendering failed.*|(?:[Nn]o|[Mm]issing) checksum.*|Empty sha256 hash.*|Undefined Jinja2 variables remain.*|Recipe .* requires a later .*)'
- kind: invalid-recipe
  match: '(?<message>unknown (?:field|variant) ''.*expected.*)'
  with: '%conda%'
- kind: unsatisfiable-solve
  match: 'NoPackagesFoundError|PackageNotFoundError: Packages? (?:missing|not found)|Found conflicts! Looking for incompatible|LibMambaUnsatisfiable'
- kind: file-locked
  match: 'LockError|Failed to acquire lock|Could not (?:set|acquire) lock'
  with: '%conda%|\.conda_lock'
  cause: Another conda holds the lock on the package cache, or one that was killed left it behind.
  fix: Wait for the other conda, or run 'conda clean --locks'. Give builds that run together a cache each.
- kind: overlinking
  match: 'RunPathError|runpaths \[.*\] found in'
  cause: A packaged binary has a RUNPATH entry, which conda-build refuses.
  fix: Link with -Wl,--disable-new-dtags, which conda's LDFLAGS hold.
- kind: invalid-recipe
  match: '[Nn]oarch.*(?:contains|with) (?:binary|compiled)|Binary library or executable found'
  cause: A noarch package holds compiled files.
  fix: Drop noarch, or leave those files out.
