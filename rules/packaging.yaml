# The conda engines, sources and tests. docs/diagnose.md describes the format.

# The checks of megabuild's stage script name their own kind.
- kind: stage-guard
  match: '^megabuild error \[(?<kind>[\w-]+)\]: (?<message>.*)'
  unless: '^megabuild error \[command\]'
  details: '^megabuild hint: (?<hint>.*)'
  cause: '{{ message }}'
  fix: '{{ hint or "Correct this in megabuild.yaml." }}'

- kind: checksum-mismatch
  match:
    - '(?i)\b(?:sha-?256|sha-?512|sha1|md5|hash|checksum)(?: ?sum)? (?:mismatch|(?:validation|verification) failed|does(?: not|n.t) match)'
    - 'ChecksumMismatchError|DO NOT MATCH THE HASHES|computed checksums? did NOT match|does not match expected value|hash of downloaded file does not'
    - 'Checksum was \w+ but wanted|Incorrect hash for |SHA256 doesn.t match'
  unless: '(?i)\bretrying\b|^warning'
  details:
    - '(?i)\b(?:obtained|actual|got|found)\b[\w ]{0,12}\W+(?<actual>[0-9a-f]{32,})'
    - 'mismatch for (?<file>[^\s:]+)'
  cause: '{{ file or "A download" }} does not have the checksum that was written down{% if actual %}, but {{ actual }}{% endif %}.'
  fix: >-
    After a version change, update source.sha256. Otherwise find out why the file changed first: archives that a host
    generates can change, and uploaded release files do not.

- kind: patch-fails
  match:
    - 'Hunk #\d+ FAILED|\d+ out of \d+ hunks? (?i:failed|ignored)|can.t find file to patch|malformed patch at line'
    - 'patch does not apply|error: patch failed: |error: corrupt patch|Reversed \(or previously applied\) patch'
    - '(?i)failed to (?:apply|parse) patch|patch(?:es)? could not be applied|error applying (?:hunk|patch)|Patch failed at \d+'
    - 'Only garbage was found in the patch|CalledProcessError: Command .\[.[^'']*\bpatch(?:\.exe)?'', '
  details:
    - '(?<patch>[^\s\\/''"]+\.(?:patch|diff))\b'
    - '(?<endings>different line endings)'
  until: 'Patch analysis gives|-- Configuring done|\[1/\d+\] Building'
  cause: >-
    {{ patch or "A patch" }} does not apply{{ ", because its line endings differ from the source's" if endings else
    " to this source" }}.
  fix: >-
    {% if endings %}Give both the same line endings, and add '*.patch -text' to .gitattributes so that git leaves them
    alone.{% else %}Make the patch again from this version of the source, or drop it if the change is already
    there.{% endif %}

- kind: missing-license-file
  match:
    - 'License file given in about/license_file (?:\((?<file>[^)]+)\) )?does not exist|No license files were copied'
    - '(?i)(?:following license files? w\w+ not found|license file (?:does not exist|not found)):? ?(?<file>[^\s"]*)'
  unless: '(?i)\bwarning\b'
  cause: The licence file {{ file }} is neither in the source nor beside the recipe.
  fix: Correct about.license_file to the name in this version's source. If the source has none, put a copy in recipe/.

- kind: subpackage-hash-mismatch
  match: 'Mismatching hashes in recipe|Mismatching package: .*consumer package'
  details: 'Mismatching package: (?<package>\S+).*consumer package: (?<consumer>\S+)'
  cause: '{{ consumer or "One output" }} is pinned to a build string that {{ package or "another" }} does not end up with.'
  fix: >-
    Keep exact pins between outputs free of cycles, or pin to the version and a pattern such as cpu_*. A recipe that
    megabuild generates has the right pins.

- kind: invalid-recipe
  role: error
  match: '^(?:Error: +× )?(?<message>(?:invalid value for ''|Jinja template error: |parse error: Failed to parse YAML|Parsing: |recipe\.\w+: ).*)'
  with: 'Error: +× '
  cause: 'The engine refuses the recipe: {{ message.rstrip(".") }}.'
  fix: >-
    Correct the place that it shows, or define the variable in the variant's configuration. If the recipe is right for
    another release of the engine, use that one.
- kind: invalid-recipe
  role: error
  match: 'Failed to render jinja template|(?:Unable|Error: failed) to parse meta\.yaml|UnableToParse\b'
  cause: conda-build cannot read meta.yaml.
  fix: Run 'megabuild lint', which names the line and the variant.
- kind: invalid-recipe
  role: error
  match: 'Could not apply (?<pin>pin_subpackage|pin_compatible)|Didn.t find subpackage version info'
  cause: A {{ pin or "pin_subpackage" }} names a package that is not there to be pinned.
  fix: >-
    pin_subpackage takes an output of this recipe that the variant does not skip, and pin_compatible a package in
    requirements.host. Correct the name, or write a plain requirement.

- kind: zip-keys-mismatch
  match:
    - '(?i)zip_keys?\b.*(?:same length|different lengths?|length mismatch|lengths? do)|zip (?:key elements|fields) .*same length'
    - '(?i)zip key elements do not all|zip_keys? (?:entry|group) .*(?:does not have any settings|is a duplicate)|InvalidZipKeyLength'
  details: '(?:frozenset\(\{|group [\[(])(?<keys>[^})\]]+)'
  cause: The keys of a zip_keys group{% if keys %} ({{ keys }}){% endif %} have different numbers of values.
  fix: >-
    Override all keys of the group together, with as many values each after selectors. 'megabuild matrix --explain KEY'
    shows where a key's values come from.

- kind: overlinking
  match:
    - '\bOverLinkingError\b|\bOverDependingError\b|(?i:over(?:linking|depending) (?:check failed|against))'
    - 'ERROR \(\S+\): (?:Needed DSO )?(?<library>\S+) (?:not found in (?:any )?packages|found in )|ERROR \(\S+\): .*not in reqs/run'
  unless: '(?i)^\W*warning\b'
  details: '(?i)overlinking against:? \W?(?<library>[\w.+/-]+)'
  cause: A packaged binary needs {{ library or "a library" }}, and the package's requirements do not account for it.
  fix: >-
    Add the package that owns it to requirements.host. List a true system library, such as a GPU driver's, in
    build.dynamic_linking.missing_dso_allowlist.

- kind: unsatisfiable-solve
  match:
    - 'UnsatisfiableError|DependencyNeedsBuildingError|ResolvePackageNotFound|PackagesNotFoundError|ResolutionImpossible'
    - 'Could not solve for environment specs|Encountered problems while solving|Cannot solve the request|No candidates were found for'
    - '(?i)the following packages are incompatible|\bnothing provides \S+|Unsatisfiable dependencies for platform'
    - 'No matching distribution found for|Could not find a version that satisfies|have conflicting dependencies'
    - 'No solution found when resolving|but none of the providers can be installed'
  unless: '__glibc >='
  details:
    - '(?:nothing provides (?:requested )?|No candidates were found for |distribution found for )(?<missing>[\w.-]*\w)'
    - '(?:candidates were found for |└─ )(?<missing>[\w.-]*\w)(?: \*| .*does not exist)'
    - 'package \S+ requires (?<contested>[\w.-]+) .*none of the providers'
  until: '-- Configuring done|\[1/\d+\] Building|test session starts'
  cause: >-
    No set of packages meets all requirements{% if missing %}: no channel has a fitting {{ missing }}{% elif contested
    %}: they disagree on {{ contested }}{% endif %}.
  fix: >-
    {% if missing == "__cuda" %}Set CONDA_OVERRIDE_CUDA on a machine with no GPU.{% else %}Check the name, the version
    and the channels. If two dependencies want different versions of a library, hold it under pins at the one that both
    were built for, or rebuild the one that lags.{% endif %}

- kind: pip-check-failure
  match:
    - '^\S+ \S+ requires (?<needed>[^\s,]+).*, which is not installed'
    - '^\S+ \S+ (?:has requirement|requires) (?<needed>\S+).*, but you have '
    - '^\S+ \d\S* is not supported on this platform|The package \S+ requires `(?<needed>[^`]+)`, but '
  cause: >-
    The Python package's metadata {% if needed %}asks for {{ every_needed }}, which the conda package does not
    bring{% else %}does not fit this platform{% endif %}.
  fix: Match bindings.requirements.run to the metadata, or patch the metadata if it asks for too much.

- kind: missing-test-dependency
  even_on_success: true
  match:
    - 'Missing pip dependenc(?:y|ies): (?<package>[\w.-]+)|Missing required plugins: (?<package>.+)'
    - '(?:Error|python[\d.]*(?:\.exe)?): No module named \W?(?<package>_?pytest\w*|hypothesis|expecttest|xdist|parameterized|nose2?|mock|xmlrunner|xdoctest|flaky|testtools|coverage)\b'
    - '\b(?<package>pytest|py\.test|nosetests)(?:: command not found|: not found|. is not recognized)'
    - 'error: unrecognized arguments:.* (?<option>-n|--(?:numprocesses|dist|reruns|timeout|cov|flake-finder|shard-id|benchmark))\b'
    - '^E\s+fixture .(?:mocker|benchmark|httpserver|event_loop). not found'
  cause: >-
    The tests did not run, because {% if option %}the pytest plugin for {{ option }}{% else %}{{ every_package or
    "a pytest plugin" }}{% endif %} is not installed.
  fix: >-
    Add it to the test's requirements.run, in bindings.tests. If the job passed all the same, remove the '|| true' that
    hid this.
- kind: missing-test-dependency
  role: error
  match: '^E\s+fixture \W(?<fixture>\w+)\W not found'
  cause: A test asks for the fixture {{ fixture }}, which nothing defines.
  fix: Add the project's conftest.py to the test's files, or the pytest plugin that has it to the test's requirements.run.
- kind: missing-test-dependency
  match: '(?:ModuleNotFoundError|ImportError): No module named \W?(?<package>\w+)(?:\W?$|\W\s)'
  with: 'ERROR collecting|while importing test module|while loading conftest|Failed to import test module'
  even_on_success: true
- kind: missing-test-dependency
  role: error
  match: '^(?:E\s+)?ModuleNotFoundError: No module named \W(?<package>\w+)\W$'
  after: '(?:File ".*[\\/]|^\S*)(?:run_test|test_|conftest|tests[\\/])\S*\.py'
- kind: missing-test-dependency
  role: error
  match: '^ModuleNotFoundError: No module named \W(?<package>\w+)\W$'
  with: &tests_failed 'TESTS FAILED|Tests failed for|(?i:failed to run test|test failed:)'
  fix: If the package itself imports it, add it to its run requirements. Otherwise add it to the test's.
- kind: missing-test-dependency
  role: error
  match: '^(?:E\s+|ERROR \S+ - )ModuleNotFoundError: No module named \W(?<package>\w+)\W$'

- kind: test-failure
  role: error
  match:
    - '^FAILED (?:\[[\d.]+s\] )?(?<test>\S+\.py\S*)|^(?:FAIL|ERROR): (?<test>test\w*) \('
    - '^\[  FAILED  \] (?<test>[\w/]+\.[\w/]+)|Test +#\d+: (?<test>\S+) .*\*\*\*(?:Failed|Exception|Timeout)|^\s+\d+ - (?<test>\S+) \((?:Failed|SEGFAULT|Timeout|Subprocess aborted)\)'
    - '^--- FAIL: (?<test>\S+)|^\s*\d+/\d+ (?<test>\S+) * FAIL  *[\d.]+s'
  cause: '{{ "These tests failed: " ~ every_test if test else "The tests failed" }}.'
  fix: >-
    Run the same 'megabuild build' again to repeat only the tests. Fix a test that fails each time; rerun or skip one
    that is flaky.
- kind: test-failure
  role: error
  fallback: true
  match: '^E   +(?<message>assert .*|[\w.]*(?:Error: |Exception: |(?:Deprecation|Future|User|Runtime)Warning: |Failed: |SystemExit|AssertionError).*)'
  details: '^_+ (?:ERROR \w+ (?:\w+ of )?)?(?<test>\S+) _+$'
  cause: '{{ test or "A test" }} failed: {{ message.rstrip(".") }}.'
- kind: test-failure
  role: exit
  match: '^ERROR (?<test>\S+) - (?<message>[\w.]+(?:Error|Exception)\b.*)'
  cause: '{{ test }} could not start: {{ message.rstrip(".") }}.'
- kind: test-failure
  role: error
  fallback: true
  match: '^(?<message>import file mismatch|Different tests were collected)'
  cause: 'pytest could not collect the tests: {{ message }}.'
- kind: test-failure
  role: exit
  even_on_success: true
  match: 'Interrupted: \d+ errors? during collection'
  cause: pytest could not import the tests, so none ran.
- kind: test-failure
  role: exit
  match: '^(?<test>\S+::\S+) FAILED\b'
- kind: test-failure
  role: error
  even_on_success: true
  match:
    - '^[= ]*[1-9]\d* failed\b.* in [\d.]+ ?s|^FAILED \((?:failures|errors)=\d+|\b[1-9]\d* tests failed out of \d+'
    - '^The following tests FAILED|^\[  FAILED  \] \d+ tests?|test result: FAILED|\[doctest\] Status: FAILURE'
    - '^# FAIL: +[1-9]|^test cases:.*\| +[1-9]\d* failed$'
- kind: test-failure
  role: exit
  within: exception
  match: '\w'
  unless: 'CalledProcessError|CondaBuildUserError'
  with: *tests_failed
  cause: A test of the package ended with this error.

- kind: build-tool-crash
  role: error
  match: '^\s*(?:Index|Key|Attribute|Type|Assertion|Name|Recursion|UnboundLocal|Value|UnicodeDecode|NotImplemented|ZeroDivision)Error\b'
  after: 'File ".*[\\/](?:(?<tool>conda_build|conda_smithy|conda_libmamba_solver|conda_index|conda_package_handling|libmambapy)[\\/]|(?<tool>boa)[\\/]core|(?<tool>conda)[\\/](?:builder|cli|core|common|base|models|gateways|plugins)\b)'
  cause: '{{ tool or "The build tool" }} itself crashed, which is a fault of the tool rather than of the project.'
  fix: >-
    Run the build again, since such crashes often pass. If it stays, use another version of the tool and report it. A
    spec or a recipe.yaml does without conda-build.
- kind: build-tool-crash
  role: error
  match:
    - 'thread .[^'']+.(?: \(\d+\))? panicked at|> ERROR REPORT <|An unexpected error has occurred\. Conda'
    - '(?:Segmentation fault|Aborted)(?:: \d+)?\s+(?:\(core dumped\)\s+)?\S*\b(?<tool>cmake|ninja|rattler-build|conda-build|conda|mamba|micromamba|patchelf)\b'
    - '^(?<tool>\S+) had a problem and crashed|Unhandled python exception|This is a (?<tool>Meson) bug|FATAL: (?<tool>bazel) crashed'
    - '^ninja: \S+: .*Assertion .* failed|solver_\w+: Assertion .* failed'
  unless: 'thread .\w+::|build\.rs'
  without: 'custom build command|--- stderr|cargo:rerun-if'

- kind: test-failure
  role: vague
  match: 'Script failed with status'
  with: *tests_failed
  quote_before: true
  cause: &failed_above A test of the package failed. Its own output stands above this line.
- kind: test-failure
  role: vague
  match: *tests_failed
  quote_before: true
  cause: *failed_above
