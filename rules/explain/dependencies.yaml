# Which dependency a search did not find, and whether it is absent or in another version.

- kind: dependency-version
  match:
    - 'Could NOT find (?<name>\w+):? .*Found unsuitable version ''(?<found>[^'']*)'', (?:but )?required is (?:at least |exact version )?''(?<version>[^'']+)'
    - 'configuration file for package ''(?<name>[^'']+)'' that (?:is compatible with|exactly matches) requested version (?:range )?''(?<version>[^'']*)'
    - 'Invalid version of dependency, need ''(?<name>[^'']+)'' \[''(?<version>[^'']+)''.* found ''(?<found>[^'']+)|Invalid version, need ''(?<name>[^'']+)'' \[''(?<version>[^'']+)''.* found ''(?<found>[^'']+)'
    - 'Found unsuitable (?<name>\w+) version ''(?<found>[^'']*)''.* requires \w+ (?<version>\S+)'
    - 'Requested ''(?<name>\S+) (?<version>[^'']+)'' but version of .* is (?<found>\S+)|Package ''(?<name>[^'']+)'' has version ''(?<found>[^'']+)'', required version is ''(?<version>[^'']+)'
  details: '\.cmake, version: (?<found>\S+)'
  cause: The build found {{ name }}{% if found %} {{ found }}{% endif %}, and asks for {{ version or "another version" }}.
  fix: Ask for that version of {{ look_up("library", name) or look_up("tool", name) or "its package" }} in the requirements or under pins. If it is there, keep the system's copy from being found first.
- kind: missing-dependency
  match: 'Could NOT find (?<name>Threads)\b'
  cause: CMake's test for threads did not compile. That is nearly always a fault of the compiler or its flags.
  fix: Read the test's error in CMakeFiles/CMakeConfigureLog.yaml, and check that the project enables C and that the flags suit the compiler.
- kind: missing-dependency
  match: 'set to NOTFOUND\..*?files: (?<name>\w+)'
  cause: CMake found nothing for {{ name }}, which a target uses.
  fix: >-
    Put {{ look_up("library", name) or "the package that holds it" }} in requirements.host. If it is there, set {{ name }} to
    its path in build.defines.
- kind: missing-dependency
  match: 'Could NOT find (?<name>\w+) \(missing: (?<parts>[^)]+?) ?\) \(found (?:suitable )?version'
  cause: The build found {{ name }}, but not its {{ parts }}.
  fix: Put the packages of those parts in requirements.host{% if look_up("library", name) %}, starting with {{ look_up("library", name) }}{% endif %}, and keep the system's copy from being found first.
# These have named the dependency already.
- kind: missing-dependency
  match:
    - '^Could NOT find (?<name>\w+)|provided by ''(?<name>[^'']+)''|By not providing ''Find(?<name>[^'']+)\.cmake'
    - '(?:[Dd]ependency|library|header|[Pp]ackage) ''(?<name>[^'']+)''.* (?:not )?found|^Package (?<name>\S+) was not found|system library ''(?<name>[^'']+)'' required'
    - '(?:Package|Library) requirements \((?<name>[^\s)]+).*not met'
