# What conda-forge.yml may hold. A value is a mapping of further settings, or the kinds that fit:
# flag, number, text, list, mapping, any, and =WORD. "*" stands for every other key.
# The planner checks provider, build_platform and noarch_platforms. The bot has its own rules.
settings:
  appveyor: mapping
  azure:
    build_id: number
    force: flag
    free_disk_space: flag list
    max_parallel: number
    project_id: text
    project_name: text
    settings_linux: &runner
      install_atl: flag
      pool: {"*": text}
      swapfile_size: text
      timeoutInMinutes: number
      variables: {"*": text}
      "*": any
    settings_osx: *runner
    settings_win: *runner
    store_build_artifacts: flag
    timeout_minutes: number
    upload_packages: flag
    user_or_org: text
  bot: mapping
  build_platform: mapping
  build_with_mambabuild: flag
  channel_priority: =strict =flexible =disabled
  choco: list
  circle: mapping
  clone_depth: number
  compiler_stack: text
  conda_build:
    error_overlinking: flag
    pkg_format: =tar =1 =2
    zstd_compression_level: number
    "*": any
  conda_build_tool: text
  conda_forge_output_validation: flag
  conda_install_tool: =conda =mamba =micromamba =pixi
  conda_solver: =libmamba =classic
  config_version: text
  docker: {command: text, executable: text, fallback_image: text, interactive: flag, run_args: text}
  drone: mapping
  exclusive_config_file: text
  github: {branch_name: text, repo_name: text, tooling_branch_name: text, user_or_org: text}
  github_actions:
    artifact_retention_days: number
    cancel_in_progress: flag
    free_disk_space: flag list
    max_parallel: number
    resize_win_partitions: flag
    self_hosted: flag
    store_build_artifacts: flag
    timeout_minutes: number
    triggers: list
    upload_packages: flag
  idle_timeout_minutes: number
  linter: {skip: list, "*": any}
  matrix: mapping
  max_py_ver: text
  max_r_ver: text
  min_py_ver: text
  min_r_ver: text
  noarch_platforms: text list
  os_version: {"*": text}
  package: text
  private_upload: flag
  provider: mapping
  recipe_dir: text
  remote_ci_setup: text list
  secrets: list
  shellcheck: {enabled: flag}
  skip_render: list
  templates: {"*": text}
  test: =all =native =native_and_emulated
  test_on_native_only: flag
  travis: mapping
  upload_on_branch: text
  woodpecker: mapping
  workflow_settings:
    build_workspace_dir: text list
    free_disk_space: =skip =quick =max list
    pagefile_size: number list
    resize_partitions: flag list
    store_build_artifacts: flag list
    tools_install_dir: text list
    "*": any

# Settings that conda-forge has retired, each with what took its place.
retired:
  azure.free_disk_space: workflow_settings.free_disk_space
  azure.store_build_artifacts: workflow_settings.store_build_artifacts
  build_with_mambabuild: conda_build_tool
  compiler_stack: ""
  docker.interactive: ""
  github_actions.free_disk_space: workflow_settings.free_disk_space
  github_actions.resize_win_partitions: workflow_settings.resize_partitions
  github_actions.self_hosted: the variant key github_actions_labels
  github_actions.store_build_artifacts: workflow_settings.store_build_artifacts
  matrix: conda_build_config.yaml
  max_py_ver: ""
  max_r_ver: ""
  min_py_ver: ""
  min_r_ver: ""
  test_on_native_only: test

# The same for the variables of an Azure runner.
retired_variables:
  CONDA_BLD_PATH: workflow_settings.build_workspace_dir
  CONDA_FORGE_DOCKER_RUN_ARGS: docker.run_args
  MINIFORGE_HOME: workflow_settings.tools_install_dir
  SET_PAGEFILE: workflow_settings.pagefile_size

# The values of os_version.
images:
  current: alma9 alma10 rocky10
  old: cos7 alma8 ubi8
