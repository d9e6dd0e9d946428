# The keys that each section of a recipe may have. "" is the top level, in the usual order.

meta.yaml:
  "": package source build requirements test app outputs about extra
  package: name version
  source: >
    url fn folder no_hoist patches md5 sha1 sha224 sha256 sha384 sha512 content_sha256
    content_sha384 content_sha512 content_hash_skip path path_via_symlink git_url git_rev git_tag
    git_branch git_depth hg_url hg_tag svn_url svn_rev svn_ignore_externals svn_username svn_password
  build: >
    number string skip script script_env entry_points noarch noarch_python
    python_version_independent python_site_packages_path run_exports ignore_run_exports
    ignore_run_exports_from force_use_keys force_ignore_keys merge_build_host features
    track_features requires_features provides_features binary_relocation rpaths rpaths_patcher
    has_prefix_files binary_has_prefix_files ignore_prefix_files detect_binary_files_with_prefix
    missing_dso_whitelist error_overdepending error_overlinking overlinking_ignore_patterns
    always_include_files include_recipe no_link skip_compile_pyc preserve_egg_dir disable_pip
    osx_is_app msvc_compiler pin_depends preferred_env preferred_env_executable_paths pre-link
    post-link pre-unlink
  requirements: build host run run_constrained conflicts
  test: imports commands requires files source_files downstreams
  app: entry icon summary type cli_opts own_environment
  outputs: >
    name version number type target script script_interpreter files entry_points run_exports build
    requirements test about extra
  about: >
    home summary description license license_family license_file license_url dev_url doc_url
    doc_source_url identifiers tags keywords prelink_message readme
  extra: recipe-maintainers feedstock-name

# The reader refuses a wrong key at the top level, and under build and requirements. Later releases
# of rattler-build add keys, so under the sections here only a near miss is a finding, or a key of
# meta.yaml.
recipe.yaml:
  "": schema_version context package recipe source build requirements tests outputs about extra
  package: name version
  source: >
    url sha256 md5 file_name target_directory patches filter attestation path use_gitignore git rev
    tag branch depth lfs submodules expected_commit
  tests: script requirements files python perl r ruby package_contents downstream
  about: >
    homepage repository documentation summary description license license_family license_file
    license_url prelink_message

# What recipe.yaml calls a key of meta.yaml.
renamed:
  home: homepage
  dev_url: repository
  doc_url: documentation
  fn: file_name
  folder: target_directory
  git_url: git
  git_rev: rev
  git_tag: tag
  git_branch: branch
  git_depth: depth
  commands: script
  requires: requirements
  imports: python.imports
