# Release 0.1.0 built this into channel/, and wrote handover/ with --stage build. Never write them
# again with a later release.
recipe: {name: pair, version: "1"}
outputs:
  - package: {name: low}
    build: {script: 'echo low >$PREFIX/low'}
  - package: {name: high}
    requirements:
      run:
        - ${{ pin_subpackage("low", exact=True) }}
    tests: [script: test -f $PREFIX/low]
