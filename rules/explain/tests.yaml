# Why pytest could not run the tests.

- kind: shadowed-module
  match: 'ImportPathMismatchError|import file mismatch'
  cause: pytest finds two copies of one test module, such as the source's and the installed one.
  fix: Run pytest on one folder, with --import-mode=importlib, and delete the __pycache__ folders.
- kind: warning-as-error
  match: '^(?:E +|FAILED \S+ - )(?:\w+\.)*(?<warning>\w+Warning): '
  cause: The tests turn warnings into errors, and a newer dependency gives a {{ warning }}.
  fix: Pass '-W ignore::{{ warning }}' to pytest, or hold that dependency at an earlier version in the test's requirements.
- kind: missing-test-dependency
  match: 'Unknown config (?:option|ini key): (?<name>\w+)|''(?<name>\w+)'' not found in ''markers''|async def functions are not natively supported'
  cause: The tests need the pytest plugin that has {{ name or "support for async" }}, or the project's own settings.
  fix: Add that plugin to the test's requirements.run, and pyproject.toml or pytest.ini to the test's files.
- kind: missing-source-file
  match: 'FileNotFoundError: .*No such file or directory: ''(?<file>[^'']+)'
  with: '^E |^FAILED '
  cause: A test reads {{ file }}, which is not there.
  fix: Add it to the test's files, or take a source that has the test data. If it is a program, add its package to the test's requirements.
- kind: test-failure
  match: 'Different tests were collected'
  cause: The workers of pytest-xdist list the tests in different orders, because their parameters are random or come from a set.
  fix: Run pytest without -n, or set PYTHONHASHSEED and turn off plugins that shuffle.
