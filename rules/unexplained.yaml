# Errors of no known kind, and the lines that say how a build ended. docs/diagnose.md describes the format.
# `(?:x|)` means `x?`, but lets the sifting look for a longer text than the common word "error".

- kind: unknown
  role: error
  fallback: true
  match:
    - '(?:error|erreur|Fehler|errore|irrécupérable|ошибка|错误|エラー) D\d{4}\b'
    - '^ninja: (?:error|fatal): |^nvcc (?:fatal|error)'
  cause: This is the first error that the log holds, and it is of no known kind.
  fix: Start with this line, since later errors often follow from it. A rule in megabuild-rules.yaml can explain it next time.

# Exceptions that only say that a command failed.
- kind: unknown
  role: echo
  within: exception
  quote_before: true
  match:
    - 'CalledProcessError|returned non-zero exit status|Error compiling objects|Error building extension|BuildScriptException'
    - '(?:Compile|Link|Exec|Distutils\w*|SKBuild|InstallationSubprocess|FailedProcess|Process|ChefBuild)Error\b|BackendUnavailable: Traceback'
    - 'MetadataGenerationFailed|BuildBackendException|^SystemExit|^(?:Base)?ExceptionGroup: |(?i:Command .* (?:failed|exited) with|\b(?:build|compilation|make|cmake|configure) (?:has )?failed\W*$)'
  cause: &no_error A command failed without an error that any rule knows.
  fix: &read_above Read the lines above this one. A rule in megabuild-rules.yaml can explain them next time.

# A program's last words.
- kind: unknown
  role: exit
  fallback: true
  match:
    - '^thread .*panicked at|^Fatal Python error|^terminate called|^\S+: Assertion .* failed\.$'
    - '^\S+:\d+: \*\*\* |^ERROR: \S+:\d+:\d+: |^Error in (?:fail|download\w*): '
    # The end of a chain of causes, as uv and rattler-build draw it.
    - '╰─▶ \S|  `-> \S'
    - '^\S*(?:gcc|g\+\+|cc|c\+\+|clang|clang\+\+|gfortran|cc1plus|cc1)(?:-\d+)?(?:\.exe)?: (?:fatal |)error: '
  unless: &echoes
    - '^FAILED: |^ninja: build stopped|^(?:mingw32-|g|)make(?:\.exe)?(?:\[\d+\])?: \*\*\* .*(?:Error|Erreur|Fehler|错误) \d+$|^Build FAILED\.|: recipe for target .* failed$'
    - 'collect2(?:\.exe)?\s?: |linker command failed|errors? (?:generated|detected in the compilation)|too many errors emitted|Configuring incomplete'
    # pip, uv and the backends.
    - 'subprocess-exited-with-error|Failed building (?:wheel|editable)|Failed to build[ :]|did not run successfully|^\[end of output\]|did not execute successfully, got: |This error originates from a subprocess'
    - 'metadata-generation-failed|failed-wheel-build|legacy-install-failure|Could not build wheels|Command errored out with|^ERROR: Exception:$|Failed cleaning build dir'
    - 'Encountered error while (?:generating|trying)|(?i:command) .*failed with (?:error code|exit status|exit code)|Setup script exited with|^ERROR: Complete output from'
    - 'build backend returned an error|^Call to \S+(?: failed(?: \(exit.*)?|)$|Build backend failed to|hint: This usually indicates|Failed to (?:download|prepare|fetch|install)\w* (?:and build|distributions|wheel)'
    - 'Backend subprocess exited|\*\*\* CMake \w+ failed|An error occurred while \w+ with CMake|^Error compiling Cython file|Error compiling objects|meson-python: error: Could not build'
    - 'CalledProcessError|error: command .*failed|returned non-zero exit status|\berror MSB(?:3073|3721|6006|8066)\b|\bU1077\b'
    # Any other program that ran one.
    - '^[\w.-]+: .* failed with exit (?:status|code)|Ptx assembly aborted|^compilation aborted for |^(?:Build|Compilation|Installation) failed\b|^FAILED: Build did NOT'
    # cargo and Bazel.
    - 'error: (?:[Cc]ould not compile|aborting due to|failed to run custom build|build failed|failed to compile|linking with .|`cargo )|process didn.t exit successfully|maturin failed|Cargo build finished with'
    - '^ERROR: .*(?:failed \(Exit \d+\)|error executing)|^ERROR: Build (?:did NOT complete|failed)|^go: error loading module requirements|^ERROR: (?:compilation|configuration|lazy loading) failed for package|configure: error: .* failed for |configure: error: in \S+:$'
    # The engines, Docker and CI services.
    - 'Process completed with exit code|exited with code .[1-9]|The process .* failed with exit code|did not complete successfully|returned a non-zero code'
    - '^error: .* failed with exit code \d+;?$'
    - 'Script failed with status|Script (?:execution failed|failed to execute)|^megabuild error \[command\]|BuildScriptException'
- kind: unknown
  role: exit
  fallback: true
  match: '^\s*Caused by: \S'
  after: 'maturin failed'
  unless: *echoes

- kind: unknown
  role: vague
  fallback: true
  match:
    - '(?:^[%*! ]*|: +\**|\d\) )(?:[Ff]atal )?\b(?i:error:|error :|erreur:|erreur :|erreur fatale ?:|Fehler:)\s*\S'
    - '^fatal: |^(?:##\[|::)error\b|\berror MSB\d{4}'
    - '^E\s+[\w.]+(?:Error|Exception): '
    # An exception behind a prefix that we do not know.
    - '^[^''"]*(?:\]:?|INFO|DEBUG) +[\w.]+(?:Error|Exception): '
    - '^\S+: line \d+: .*(?:unbound variable|syntax error)'
    - '(?:^|\d )Segmentation fault|\(core dumped\)|(?:^|\d )Illegal instruction|error while loading shared libraries|Server terminated abruptly'
    - '^\S*(?:Makefile\.am|configure\.ac):\d+: .*(?:does not appear in|not recognized|required file|is undefined)'
    - '^(?:\S*[/-])?ld(?:\.\w+)?: (?:cannot |can''t |unknown |unrecognized |library |framework |file |in )'
    - '^Warning: running command .* had status 127'
    - '^Error (?:in \S+ ?:|on line \d)|^Project ERROR: |^INTERNALERROR> \S+: '
    - '^\S+: fatal: |^dyld\[\d+\]: |^dyld: |^E: Failed to |^E: Unable to |No targets specified and no makefile'
  unless: *echoes

# What a command printed last, where nothing above fits.
- kind: unknown
  role: vague
  within: last-output
  fallback: true
  match:
    - '(?i)\b(?:can ?not|can.t|could ?not|couldn.t|unable to|failed|failure|no such|not (?:found|supported|set|installed|exist|recognized)|denied|invalid|unsupported|unknown|missing|required|requires|must|too old|errors?|fatal|only (?:valid|supported|allowed)|does(?: not|n.t)|not (?:defined|valid|allowed|available|a)|undefined|unexpected|unrecognized|illegal|malformed|no longer)\b'
  unless: &routine
    - '(?i)^\W*(?:\w+: )?(?:warning|note|hint|info|debug|deprecation)\b|^(?:--|\[) ?\S|^\W*$|^\S+ .* -[IDLOWco]\S* |^exit code: \d|^(?:cwd|command|full command):'
    - '^(?:running|writing|reading|copying|creating|building|installing|adding|removing|checking|Collecting|Downloading|Using|Processing|Obtaining|Requirement|Preparing|Building|Installing|Getting|Running|Compiling|Created|Checking|Looking|Resolved|Traceback|Complete output|See |export |source tree|no previously-included)'
    - '^(?:mingw32-|g|)make(?:\[\d+\])?: (?:Entering|Leaving|\*\*\* Waiting)|^compilation terminated|^(?:Work directory|Prefix|Build prefix): |^To run |^cd |Successfully updated| found: (?:YES|NO)|^A full log|^Caused by:$|^\[std|^Creating library|^(?:rm|ls): |^(?:Usage|usage): |^Run .* for details'
    - '(?i)\b(?:skipping|ignoring|falling back|continuing|retrying)\b|^\S+ warning: '
  cause: The command complained of this just before it failed.
  fix: Start with this line. A rule in megabuild-rules.yaml can explain it next time.
- kind: unknown
  role: hint
  within: last-output
  fallback: true
  match: '\w'
  unless: *routine
  with: 'end of output\]|subprocess-exited|hint: This usually|failed with error code|Command errored out|Backend subprocess|\] Error \d|build stopped: |failed for package'
  quote_before: true
  cause: This is the last that the command printed before it failed.
  fix: Read it with the lines above it. A rule in megabuild-rules.yaml can explain them next time.
- kind: unknown
  role: hint
  within: last-lines
  fallback: true
  match: '\w'
  unless: *routine

- kind: unknown
  role: echo
  fallback: true
  quote_before: true
  match: *echoes
  unless: 'exit code 0\b|collect2.* -plugin '
  cause: *no_error
  fix: *read_above

# A setup script tries compilers and programs, and goes on without them.
- role: progress
  match:
    - '^running (?:bdist_wheel|build|build_ext|build_py|egg_info|dist_info|install)$|^building \W\S+ extension$'
    - '^-- Configuring done|^config\.status: creating|^Build targets in project'

- role: success
  match:
    - '^TEST END: |all tests passed|^Successfully installed |^Build succeeded\.|^100% tests passed|^\[  PASSED  \] \d+ tests?\.$'
    - '^# Automatic uploading is disabled|^Archive written to '
    - '^Successfully built |^Installed \d+ packages? in |^Finished \S+ .*target\(s\) in '
    - '^-- Build files have been written to'
    - 'test result: ok\.'
- role: success
  match: '^[= ]*\d+ passed(?:, .*)? in [\d.]+ ?s'
  unless: '\berrors?\b'
- role: success
  match: '^Ran \d+ tests? in '
  unless: '^Ran 0 '
  with: '^OK \((?:skipped|expected)|^OK$'

# The source that a compiler quotes.
- role: noise
  match: '^\s*\d+ +\| '
  unless: '^\s*\d+ +\| #error'
# Its marks and labels below that source. Elsewhere, a bar is a wrapper's margin.
- role: noise
  match: '^\s+\| [ |^~_-]'
  after: '^\s*\d+ +\| |^\s+\| [ _]*\|'
- role: noise
  match: '^(?:\S+:\d+: |\s*)\w+Warning: '
  unless: 'Warning: Failed to initialize NumPy: (?:_ARRAY|module)'
- role: noise
  match:
    # A compiler's warnings and notes.
    - '^\S.{0,300}?(?::\d+|\(\d+(?:,\d+)?\)) ?: (?:warning|note|remark|avertissement|Warnung)\b'
    - '^\s*(?:raise |except |assert |print\(|warnings\.warn\()'
    - '^(?:warning|performance hint): \S+\.p(?:yx|xd|xi):|^WARNING: Discarding '
    # The programs with which numpy.distutils and pybind11 try the compiler.
    - '^(?:\S*/)?(?:_configtest|flagcheck)\.c\w*:'
    # rattler-build's warnings, which it repeats at the end of a build that succeeded.
    - '^ ?WARN |^⚠ warning'
    # Progress, commands as a shell echoes them, and tests that went well.
    - '^\[ *\d+(?:/\d+|%)\] (?:Building|Linking|Built|Generating)\b|^\++ |^\$ |^(?:\S+>)?\s*echo '
    - '^-- (?:Performing Test|Looking for|Installing|Up-to-date)\b|^checking (?:for|whether|if) [^:]*$|^(?:copying|adding|creating) \S+(?: -> \S+)?$'
    - '::\S+.* (?:PASSED|SKIPPED|XFAIL)\b|^(?:PASSED|SKIPPED|XFAIL)\b|\.\.\. (?:ok|skipped)\b|^\[ +(?:RUN|OK) +\]'
    # Builds from an archive ask git for their version.
    - '^fatal: (?:not a git repository|No names found|no tag exactly matches)|\(ignored\)$'
    - '^fatal: No annotated tags|: ignored\.$|^byte-compiling |^\[\d+/\d+\] Compiling |Test +#\d+: .* Passed '
    - '^ld: warning: (?:duplicate symbol|ignoring file.*\(incompatible architecture\)$)|^libtool: (?:compile|link): '
