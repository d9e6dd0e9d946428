# Errors of no known kind, and the lines that say how a build ended. docs/diagnose-and-lint.md describes the format.
# `(?:x|)` means `x?`, but lets the sifting look for a longer text than the common word "error".

- kind: unknown
  role: error
  match:
    # FILE:LINE: error, as compilers write it; then the codes of Microsoft's tools.
    - '[.\\/]\w+(?::\d+(?::\d+)?|\(\d+(?:,\d+)?\)) ?: (?:fatal |catastrophic )?[Ee]rror(?: fatal|):'
    - '[.\\/]\w+(?::\d+(?::\d+)?|\(\d+(?:,\d+)?\)) ?: (?:fatal |catastrophic )?[Ee]rror #[\w-]+:'
    - '[.\\/]\w+:\d+(?::\d+)?: (?:erreur|(?:schwerwiegender |)Fehler|errore|erro|ошибка|(?:致命|)错误|エラー)(?: fatale?)?\W{0,2}(?::|：)'
    - '(?:error|erreur|Fehler|errore|irrécupérable|ошибка|错误|エラー) (?:C|LNK|RC|D|STL)\d{4}\b'
    - '^CMake Error\b|^configure: error: |^ninja: (?:error|fatal): |meson\.build:\d+:\d+: ERROR|^(?:nvcc|ptxas|nvlink) (?:fatal|error)'
    - 'recompile with -fPI[CE]'
  cause: No rule knows this error. It is the first that the log holds.
  fix: Start with this line, since later errors often follow from it. A rule in megabuild-rules.yaml can explain it next time.

- kind: unknown
  role: vague
  match:
    - '(?:^|: )(?:[Ff]atal )?(?:[Ee]rror|ERROR|erreur|Fehler)(?: fatale|)(?: |):\s*\S|^error\[E\d+\]'
    - '^fatal: |^(?:##\[|::)error\b|\berror MSB\d{4}'
    - '^(?:E\s+)?[\w.]+(?:Error|Exception): |^(?:Assertion|NotImplemented)Error$|^Fatal Python error|^terminate called'
    - ': command not found$|: \d+: \S+: not found$|is not recognized as an internal or external command|No rule to make target'
    - '^\S+: line \d+: .*(?:No such file or directory|Permission denied|unbound variable|syntax error)'
    - '(?:^|\d )Segmentation fault|\(core dumped\)|error while loading shared libraries'
    - '^\S+: fatal: |^dyld(?:\[\d+\])?: |: Assertion .* failed\.$'
  unless: &echoes
    - '^FAILED: |^ninja: build stopped|^g?make(?:\[\d+\])?: \*\*\* .*(?:Error|Erreur|Fehler) \d+$|^Build FAILED\.'
    - 'collect2(?:\.exe)?\s?: |linker command failed|errors? generated|too many errors emitted|Configuring incomplete'
    - 'subprocess-exited-with-error|Failed building wheel|Failed to build |did not run successfully|Error compiling objects'
    - 'CalledProcessError|error: command .*failed|returned non-zero exit status|\berror MSB(?:3073|6006|8066)\b|\bU1077\b'
    - 'Process completed with exit code|exited with code .[1-9]|The process .* failed with exit code|did not complete successfully'
    - 'Script failed with status|Script (?:execution failed|failed to execute)|^megabuild error \[command\]|BuildScriptException'

- kind: unknown
  role: echo
  quote_before: true
  match: *echoes
  unless: 'exit code 0\b|collect2.* -plugin '
  cause: A command failed without an error that any rule knows.
  fix: Read the lines above this one. A rule in megabuild-rules.yaml can explain them next time.

- role: success
  match:
    - '^TEST END: |all tests passed|^Successfully installed |^Build succeeded\.|^100% tests passed|^\[  PASSED  \] \d+ tests?\.$'
    - '^# Automatic uploading is disabled|^Archive written to '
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
  match: '^\s*\d* +\| '
  unless: '^\s*\d* +\| #error'
- role: noise
  match: '^(?:\S+:\d+: |\s*)\w+Warning: '
  unless: 'Warning: Failed to initialize NumPy: (?:_ARRAY|module)'
- role: noise
  match:
    # A compiler's warnings and notes.
    - '^\S.{0,300}?(?::\d+|\(\d+(?:,\d+)?\)) ?: (?:warning|note|remark|avertissement|Warnung)\b'
    - '^\s*(?:raise |except |assert |print\(|warnings\.warn\(|>\s{3})'
    # rattler-build's warnings, which it repeats at the end of a build that succeeded.
    - '^ ?WARN |^⚠ warning'
    # Progress, commands as a shell echoes them, and tests that went well.
    - '^\[ *\d+(?:/\d+|%)\] (?:Building|Linking|Built|Generating)\b|^\++ |^\$ |^(?:\S+>)?\s*echo '
    - '^-- (?:Performing Test|Looking for|Installing|Up-to-date)\b|^checking (?:for|whether|if) |^(?:copying|adding|creating) \S+(?: -> \S+)?$'
    - '::\S+.* (?:PASSED|SKIPPED|XFAIL)\b|^(?:PASSED|SKIPPED|XFAIL)\b|\.\.\. (?:ok|skipped)\b|^\[ +(?:RUN|OK) +\]'
    # Builds from an archive ask git for their version.
    - '^fatal: (?:not a git repository|No names found|no tag exactly matches)|\(ignored\)$'
    - '^fatal: No annotated tags|: ignored\.$|^byte-compiling |^\[\d+/\d+\] Compiling |Test +#\d+: .* Passed '
    - '^ld: warning: (?:duplicate symbol|ignoring file.*\(incompatible architecture\)$)|^libtool: (?:compile|link): '
