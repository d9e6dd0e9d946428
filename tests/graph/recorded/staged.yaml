# A library from a staging output, and a plugin for each flavor with a package that pins it.
recipe: {name: staged, version: "1"}
outputs:
  - staging: {name: tree}
    source: {git: "https://example.org/staged.git", branch: main, patches: [fix.patch]}
    build: {script: compile}
  - package: {name: library}
    inherit: tree
  - package: {name: plugin}
    inherit: tree
    build:
      variant: {use_keys: [flavor]}
    requirements:
      host:
        - ${{ pin_subpackage("library", exact=True) }}
      run:
        - ${{ pin_subpackage("library", exact=True) }}
  - package: {name: extras}
    requirements:
      run:
        - ${{ pin_subpackage("plugin", exact=True) }}
