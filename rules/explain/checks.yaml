# configure's last test, where its message names nothing.

- kind: missing-dependency
  match: 'configure: error'
  after: '^checking (?:for )?(?:\w+ in -l|library containing )?(?<name>[\w./+-]+)(?: usability| presence| >= \S+)?\.\.\. (?:no|not found)$'
  cause: configure stops after it did not find {{ name }}.
  fix: >-
    {% if look_up("tool", name) %}Put {{ look_up("tool", name) }} in requirements.build.{% else %}Put {{ look_up("library",
    name) or look_up("header", name) or "the package that holds it" }} in requirements.host.{% endif %} If it is there,
    config.log says why the test failed.
