# Which files may explain a finding, and the terms that their patterns share. docs/diagnose.md describes the format.

# By the kind that the finding has so far. The first explanation that fits has the say.
files:
  compile-error: [rust, go, fortran, generators, cuda, toolchain, msvc, language, dependency-api, source-code, error-directive]
  missing-header: [headers]
  link-error: [linker, toolchain, cuda, system]
  unsupported-flag: [flags]
  missing-link-library: [symbols, libraries]
  cross-wrong-arch: [loader]
  duplicate-symbol: [symbols]
  configure-error: [cmake, meson, autotools, dependencies, system, prose, checks]
  missing-dependency: [dependencies, prose, checks]
  dependency-abi-break: [loaded-symbols]
  cxx-abi-mismatch: [loaded-symbols]
  bad-project-metadata: [python-packaging]
  missing-tool: [autotools, shell]
  missing-cuda-toolkit: [cuda]
  test-failure: [tests, python, loader]
  missing-source-file: [files, meson]
  python-exception: [conda, generators, python, python-packaging, cuda, loader, system, prose]
  unknown: [cuda, toolchain, fortran, tests, generators, linker, rust, go, r, bazel, make, autotools, meson, dependencies, files, conda, python-packaging, loader, shell, system, prose]
# For a line that may be no error at all, such as a wrapper's or one of a log's last. Prose would be a guess there.
doubtful: [cuda, toolchain, generators, linker, rust, go, r, make, autotools, meson, files, conda, python-packaging, loader, shell, system]

# %NAME% in a pattern stands for one of these. All quotation marks are ' by then.
terms:
  undeclared: >-
    (?:'(?<name>(?<word>[\w:]+))' (?:was not declared|has not been declared|undeclared|does not name a|is not a (?:class|namespace|type))|(?:undeclared identifier|unknown type name|undeclared (?:library )?function|declaration of (?:built-in )?function|no template named|declaring library function) '(?<name>(?<word>[\w:]+))'|\bC(?:2065|3861|2061|2653)\b[^']*'(?<name>(?<word>\w+))'|identifier '(?<name>(?<word>[\w:]+))' is undefined|no arguments to '(?<name>(?<word>\w+))' that depend)
  no_member: >-
    (?:'(?<name>\w+)' ?:? is not a member of '(?<owner>(?<word>[^']+))'|no (?:member|type|template) named '(?<name>\w+)' in (?:namespace )?'(?<owner>(?<word>[^']+))'|'(?<owner>(?<word>[^']+))'(?: \{aka [^}]*\})? has no (?:member|field)(?: named)? '(?<name>\w+)'|'(?<name>\w+)' in (?:namespace )?'(?<owner>(?<word>[^']+))' does not name|'(?<owner>(?<word>[\w:]+))::(?<name>\w+)' has not been declared)
  std: 'std(?:::__\w+|::this_thread)?'
  undefined: >-
    (?:[Uu]ndefined reference to '|undefined (?:hidden )?symbol: |(?:external symbol|外部符号|externe non résolu|externes Symbol) '?(?:__declspec\(dllimport\) )?(?:__imp_)?|Undefined symbols[^']*: '_?)
  no_library: >-
    (?:(?:cannot find|unable to find library|library not found for) -l:?|library '|(?:cannot|could not) open (?:input )?(?:file )?')
  cannot: '(?:can ?not|can''t|could ?not|couldn''t|unable to|failed to|did not|didn''t|not able to)'
  cannot_find: '(?:can ?not|can''t|could ?not|couldn''t|unable to|failed to|did not|didn''t|not able to) (?:find|locate|detect)'
  is_absent: >-
    (?:(?:is |was |are |were |could |can ?|has |does )?not (?:be |been |seem to be |appear to be )?(?:found|located|installed|available|detected|present)|(?:is|are|seems to be|appears to be) (?:required|needed|unavailable)|(?:must|needs to|has to|should) be (?:installed|available|present)|couldn't be found|(?:is |are |seems to be |appears to be )?(?:missing|required)%phrase_end%)
  # No further noun follows. A term may use only those below it.
  phrase_end: >-
    (?:$|'?[.,;:!?)](?: |$)|'$|'? [^a-z'/]|'? (?:in|on|at|for|from|with|to|by|via|using|and|or|but|which|that|is|are|was|first|before|anywhere|installed|please|you|try|see|check|make|set|use|v\d\S*|version)\b)
  need: >-
    (?:(?:please|need to|must|have to|try to|first) install|(?:requires|needs?|you must have|depends on|missing(?: required)?(?: dependency| library| package)?:?|make sure(?: that)?(?: you have)?|ensure(?: that)?))
  filler: >-
    (?:(?:the|an?|any|required|suitable|working|valid|usable|system|installed|development|library|package|program|executable|module|python|dependency|headers?|for|of|gnu|version) )*
  sort: >-
    (?: (?:development|dev|library|libraries|libs?|headers?|files?|package|program|executable|binary|command|tool|compiler|module|installation|support|include|directory|and|or))*
  software: '(?:librar(?:y|ies)|libs?|headers?|packages?|program|executable|compiler|toolkit)\b'
  release: '(?: \(?(?:version )?[>=]* ?v?\d[\d.]*\)?)?'
  conda: '(?i:conda[_.](?:build|smithy|exceptions|common)|[/\\]conda[/\\](?:cli|core|base|common|gateways|models)[/\\]|\bconda |\brecipe\b|meta\.yaml|condarc|libmamba)'
  thing: '''?(?<thing>[A-Za-z][\w.+/-]*[\w+])''?'
  version: 'v?(?<version>\d+(?:\.\d+)*)'
  or_later: '(?:\+| or (?:newer|later|higher|above|greater|better)| and (?:newer|later|higher|above|up))'
  no_file: '(?:No such file or directory|cannot find the (?:file|path) specified|\(os error [23]\))'
