# rustc, cargo and maturin.

- kind: missing-rust-target
  match: 'can''t find crate for ''(?:std|core|test|alloc)''|target may not be installed|Error loading target specification|could not find specification for target'
  details: 'the ''(?<target>[\w.-]+)'' target may not'
  cause: This Rust installation lacks the standard library for {{ target or "the target" }}.
  fix: Put the Rust compiler in requirements.build, with rust-std-{{ target or "TARGET" }} for another target, and check CARGO_BUILD_TARGET. Keep the system's rustc off PATH.
- kind: rust-nightly
  match: 'E0554\b|may not be used on the (?:stable|beta) release channel|only accepted on the nightly|requires a nightly version'
  cause: The crate uses unstable features, which a stable Rust refuses.
  fix: Turn off the crate's feature that needs nightly, or update it. RUSTC_BOOTSTRAP=1 in build.env lets a stable compiler take them.
- kind: tool-too-old
  match:
    - 'E0658\b|use of unstable library feature|^error: .*(?:(?:is|are) (?:experimental|unstable)\b|is not yet stable)'
    - 'failed to parse the ''edition'' key|this version of Cargo is older than|namespaced features with the ''dep:'' prefix|requires rustc [\d.]+|unknown feature ''edition'
  with: 'E0658|\.rs:\d|(?i:cargo|rustc|crate|feature)'
  cause: The crate uses what this Rust does not have yet. It is written for a later release.
  fix: Raise rust_compiler_version under pins. Or build with --locked, so that cargo takes no dependency newer than the project's own choice.
- kind: rust-too-new
  match:
    - 'E0635\b|E0557\b|E0713\b|E0793\b'
    - 'type annotations needed for ''Box<_>'''
  cause: The locked version of this crate does not compile with a later Rust.
  fix: Update that crate with 'cargo update -p NAME' and keep the change as a patch, or lower rust_compiler_version under pins.
- kind: rust-too-new
  match: '^error: '
  with: '#\[deny\((?<lint>\w+)\)\]''(?: \(part of [^ ]*\))? on by default'
  cause: This Rust refuses the code through its lint {{ lint }}. Most often the crate was written before Rust had that lint.
  fix: Take a later release of the crate, or add '-A {{ lint }}' to RUSTFLAGS in build.env. Or lower rust_compiler_version under pins.
- kind: warning-as-error
  match: '^error: '
  with: '#\[deny\(\w+\)\]'' implied by|implied by ''-D warnings'''
  cause: The crate turns warnings into errors, and this Rust has a warning that it did not know.
  fix: Add --cap-lints=warn to RUSTFLAGS in build.env.
- kind: stale-build-tree
  match: 'E0514\b|E0460\b|E0786\b|compiled by an incompatible version of rustc|found invalid metadata files'
  cause: The target folder holds crates from another rustc, or damaged ones.
  fix: Run 'cargo clean' in build.before, and keep only one Rust on PATH.
- kind: rust-crate-mismatch
  match: '^error[:\[]'
  with: '--> \S*[/\\]registry[/\\]src[/\\][^/\\]+[/\\](?<crate>[^/\\]+)'
  cause: The dependency {{ crate }} does not compile with this Rust, this target or the versions of the crates that cargo chose.
  fix: Build with --locked and the Rust that the project names. If it has no Cargo.lock, set that crate's version with 'cargo update -p NAME --precise VERSION'.
- kind: rust-crate-mismatch
  match: '^error\[E0(?:432|433)\]: (?:unresolved imports?|failed to resolve:).*?''(?<name>[^'']+)''|E0463\]: can''t find crate for ''(?<name>\w+)'
  cause: No crate of this build offers {{ name }}. Its crate is missing or in another version, or a feature or the platform leaves it out.
  fix: Build with --locked and the features that the project names, and check that it supports this platform.
- kind: missing-link-library
  match: 'could not find native static library ''(?<library>[^'']+)'''
  cause: rustc finds no static library {{ library }} in the folders that the crate's build script gave it.
  fix: >-
    If it is a dependency, put {{ look_up("library", library) or "its package" }} and pkg-config in the requirements, and
    have the crate link it dynamically. If the crate builds it itself, run 'cargo clean' and check that $CC and $AR work.
- kind: unsatisfiable-solve
  match: 'failed to select a version for (?:the requirement )?''(?<name>[\w-]+)|no matching package (?:named ''(?<name>[\w-]+)|found)'
  cause: cargo finds no version of {{ name or "a crate" }} that meets all requirements. It was yanked, is in conflict, or needs a later cargo.
  fix: Build with --locked and the project's Cargo.lock, with a current Rust. Otherwise patch the requirement in Cargo.toml.
- kind: stale-lock-file
  match: 'needs to be updated but --(?:locked|frozen)|cannot update the lock file .* because --(?:locked|frozen)|lockfile at ''uv\.lock'' needs to be updated'
  cause: The lock file does not fit the project's manifest, and the build may not change it.
  fix: Update the lock file and keep that as a patch, or build without --locked.
- kind: download-refused
  match: 'attempting to make an HTTP request, but --(?:frozen|offline)|you are in the offline mode'
  cause: cargo must download crates, and was told to stay offline.
  fix: Vendor the crates with 'cargo vendor' and list them as a source, or build without --offline and --frozen.
- kind: bad-project-metadata
  match: 'current package believes it''s in a workspace when it''s not|failed to find a workspace root|error inheriting ''\S+'' from workspace'
  cause: cargo does not find the workspace that this crate belongs to, or finds one that does not list it.
  fix: Take the whole repository as the source. For a crate that stands alone, patch an empty [workspace] into its Cargo.toml.
- kind: missing-source-file
  match: 'could not find ''(?<file>Cargo\.toml)'' in|couldn''t read ''?(?<file>[^\s'':]+)''?: .*%no_file%|E0583\]: file not found for module ''(?<file>\w+)|found a virtual manifest'
- kind: missing-compiler
  match: 'rustup could not choose a version|no (?:override and no )?default toolchain|toolchain ''[^'']+'' is not installed|rustc, the rust compiler, is not installed'
  cause: The build finds no Rust toolchain.
  fix: Add rust to build.languages, and keep rustup's own cargo off PATH.
- kind: missing-compiler
  match: '(?i)failed to find tool(?:\. Is)? ''(?<program>[^'']+)'''
- kind: missing-link-library
  match: '(?i)%cannot_find% .*libclang|couldn''t find any valid shared libraries matching'
  cause: bindgen needs libclang, and does not find it.
  fix: Put clangdev and libclang in requirements.build, and set LIBCLANG_PATH to $BUILD_PREFIX/lib in build.env.
- kind: python-not-found
  match: '(?i)no Python 3\.x interpreter found|%cannot_find% any (?:python )?interpreters?|PYO3_CROSS_\w+ .*must be|Unsupported Python interpreter'
  cause: PyO3 or maturin finds no Python to build for.
  fix: Put python in requirements.host, and set PYO3_PYTHON to $PYTHON in build.env. A cross build also needs cross-python.
- kind: missing-dependency
  match: 'pkg-config has not been configured to support cross-compilation'
  cause: The crate refuses to use pkg-config in a cross build.
  fix: Set PKG_CONFIG_ALLOW_CROSS to 1 in build.env, with the library in requirements.host.
- kind: missing-source-file
  match: 'kind: NotFound'
  with: 'panicked at .*build\.rs'
  unless: '(?i)command|execute|spawn'
  cause: The crate's build script needs a file or a program that is not there. The published crate or the archive may leave it out.
  fix: Read build.rs at that line for its name. Take the source from 'git' with its submodules, or put the program in requirements.build.
- kind: missing-variable
  match: 'environment variable ''(?<name>\w+)'' not defined|(?<name>[A-Z][A-Z_]+)\b.*: NotPresent'
  cause: The crate reads the environment variable {{ name }}, which is not set.
  fix: Set {{ name }} in build.env.
- kind: bad-project-metadata
  match: 'failed to parse manifest at'
  cause: cargo does not understand this Cargo.toml. Unless a patch broke it, it is written for a later cargo.
  fix: Raise rust_compiler_version under pins.
- kind: unknown-option
  match: 'does not (?:have|contain) (?:the|these|this) features?:? ''?(?<name>[\w-]+)|none of the selected packages contains these features: (?<name>\S+)'
  cause: This version of the crate has no feature {{ name }}.
  fix: Compare --features with the crate's Cargo.toml.
- kind: unsatisfiable-solve
  match: 'links to the native library ''(?<name>[^'']+)'', but it conflicts'
  cause: Two versions of a crate both link {{ name }}, which cargo forbids.
  fix: Build with --locked, or patch the requirements to one version of that -sys crate.
- kind: download-refused
  match: 'failed to authenticate when downloading repository'
  cause: cargo may not read a dependency's git repository.
  fix: Use its public https address, or set CARGO_NET_GIT_FETCH_WITH_CLI to true in build.env.
- kind: network-error
  match: 'failed to download from ''(?<url>[^'']+)|failed to (?:fetch|update) (?:registry )?''(?<url>https?:[^'']+)'
