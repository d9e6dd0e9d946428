# Outputs that need one another in another order than they stand.
recipe: {name: chain, version: "1"}
outputs:
  - package: {name: mid}
    requirements:
      run: [leaf]
      run_constraints: [user]
  - package: {name: top}
    requirements:
      run: [mid]
    tests:
      - script: ["true"]
        requirements: {run: [fixture]}
  - package: {name: user}
    requirements:
      host: [mid]
  - package: {name: leaf}
  - package: {name: fixture}
    build: {noarch: generic}
