- id: megabuild-lint
  name: megabuild lint
  description: Finds the mistakes in a feedstock. megabuild must be on PATH.
  language: system
  entry: megabuild lint --no-check-uptodate
  args: [--strict]
  pass_filenames: false
  files: (^|/)(megabuild\.yaml$|conda-forge\.yml$|recipe/|\.ci_support/|\.github/workflows/)
