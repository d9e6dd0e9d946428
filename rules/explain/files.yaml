# Which file is missing, and who should have made it.

- kind: path-with-space
  match: '(?<part>\b[A-Z]:[\\/]Program|[ '']Files[\\/]\S+?)''?(?:: No such|$)'
  cause: A path under Program Files is not quoted, so it was split at its space and {{ part }} was taken for a file.
  fix: Quote that path where it enters the command.
- kind: recorded-build-path
  match: '_test_env\S*: .*(?<path>(?:_h_env|_build_env)\S*): (?:cannot execute: |bad interpreter: )?No such file'
  cause: An installed file still holds a path of the build's environment, which is gone when the package is used.
  fix: Patch that file to find the program through /usr/bin/env or $PREFIX. For Python scripts, list them under entry_points.
- kind: not-configured
  match: '\./configure: No such file'
  cause: The source has no configure script. An archive from git holds only configure.ac.
  fix: Put autoconf, automake and libtool in requirements.build, and run 'autoreconf -fi' in build.before. Or take the release file.
- kind: unknown-target
  match: 'No rule to make target ''(?<name>[\w-]+)''\.'
  cause: The Makefile here has no target {{ name }}, or there is no Makefile.
  fix: Check that the configure step passed and that make runs in its folder. Otherwise use the target that the project documents.
- kind: missing-link-library
  match: 'No rule to make target ''(?<library>/[^'']+\.(?:so[\d.]*|a|dylib|tbd))'''
  cause: The build depends on {{ library }}, which does not exist. A dependency or an earlier run of CMake recorded that path.
  fix: Put {{ look_up("library", library) or "its package" }} in requirements.host, and configure in a clean folder. If a dependency's CMake files hold the path, patch it there.
- kind: missing-source-file
  match: 'No such file or directory: ''(?<file>[^'']*(?i:readme|requirements|licen[sc]e|changelog|changes|history|version)[\w.-]*)'''
  with: 'setup\.py|egg_info|build_meta|_in_process'
  cause: setup.py reads {{ file }}, which this archive leaves out, or spells in another case.
  fix: Take the source from 'git' or the repository's archive, or create the file in build.before. The project should list it in MANIFEST.in.
- kind: missing-source-file
  match: 'can''t open file ''(?<file>[^'']+)'''
  cause: Python is told to run {{ file }}, which does not exist.
  fix: Correct the path where that command is built, and check the folder that it runs in. A project with only pyproject.toml is built with pip.
- kind: missing-source-file
  match: '(?:^|/)(?:cp|install|mv): cannot stat ''(?<file>[^'']+)'
  cause: The install step copies {{ file }}, which was not built or is not in the source.
  fix: Build the target that makes it before the install, with the tool that it needs, or patch it out of the list.{% if "{" in file %} Braces need bash, so pass SHELL=bash to make.{% endif %}
