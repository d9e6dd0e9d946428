# R CMD INSTALL.

- kind: missing-dependency
  match: 'dependenc(?:y|ies) ''(?<name>[\w.]+)''.* not available|there is no package called ''(?<name>[\w.]+)''|vignette builder ''(?<name>[\w.]+)'' not found|package ''(?<name>[\w.]+)'' required by .* could not be found'
  cause: The R package {{ name }} is not installed.
  fix: Put r-{{ name | lower }} in requirements.host and requirements.run. Bioconductor's packages start with bioconductor-.
- kind: dependency-version
  match: '(?:namespace|package) ''(?<name>[\w.]+)'' (?<found>[\d.-]+) (?:is (?:already|being) loaded|was found), but [>=]+ (?<version>[\d.-]+)|this (?<name>R) is version (?<found>[\d.]+), package .* requires R >= ?(?<version>[\d.]+)'
  cause: '{{ name }} is {{ found }} here, and the package needs {{ version }} or later.'
  fix: Ask for '{{ "r-base" if name == "R" else "r-" ~ name | lower }} >={{ version }}' in requirements.host and requirements.run.
- kind: dependency-version
  match: 'object ''(?<name>[^'']+)'' is not exported by ''namespace:(?<owner>[\w.]+)'
  cause: The installed R package {{ owner }} has no {{ name }}. The code was written for another version of it.
  fix: Ask for the version of r-{{ owner | lower }} that DESCRIPTION names, in requirements.host and requirements.run.
- kind: stale-build-tree
  match: 'failed to (?:lock directory|create lock directory)'
  cause: An installation that was interrupted left a 00LOCK folder in R's library.
  fix: Delete that folder, or pass --no-lock to R CMD INSTALL.
- kind: missing-tool
  match: 'running command ''(?<tool>\w+) .* had status 127'
