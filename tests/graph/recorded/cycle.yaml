recipe: {name: cycle, version: "1"}
outputs:
  - package: {name: seed}
    requirements:
      run: [peel]
  - package: {name: peel}
    requirements:
      host: [seed]
