# What the system, git and archives refuse, whichever program reports it.

- kind: damaged-download
  match: 'not in gzip format|not a gzip(?:ped)? file|BadZip[Ff]ile|File is not a zip|does not look like a tar archive|[Uu]nexpected (?:EOF in|end of) archive|\b(?:gzip|gunzip|zcat): .*unexpected end of file|End-of-central-directory|Unrecognized archive format|invalid gzip header|Compressed file ended before|(?:tarfile|shutil)\.ReadError: '
  cause: The file is not the archive that it should be. The download was cut short, or is an error page or a Git LFS pointer.
  fix: Delete the cached file, check its address, and list it under 'source' with a sha256.
- kind: download-refused
  match:
    - 'Permission denied \(publickey|Host key verification failed|could not read Username|Authentication failed for|[Rr]epository (?:''[^'']+'' )?not found|unauthenticated git protocol'
  cause: git may not read that repository. It is private or gone, or its address needs an SSH key.
  fix: Use the public https address, also in .gitmodules, or give git a credential helper.
- kind: missing-git-revision
  match: 'not our ref|reference is not a tree|couldn''t find remote ref|Remote branch \S+ not found|pathspec ''[^'']+'' did not match|unknown revision or path|did not contain [0-9a-f]{7}|unadvertised object|Needed a single revision'
  cause: The repository does not have that commit, tag or branch, or a shallow clone left it out.
  fix: Correct the revision in 'source' or the submodule, and clone without a depth.
- kind: permission-denied
  match: 'detected dubious ownership|unsafe repository'
  cause: git refuses a repository that another user owns.
  fix: Add the folder to git's safe.directory, or build as its owner.
- kind: unsupported-file-system
  match: '(?i)(?:: |\] )(?:operation not supported|function not implemented)(?:$|:| \()|invalid cross-device link|incorrect function\. \(os|required privilege is not held|symbolic link privilege'
  unless: '(?i)cuda|\bhip\b|socket|NotImplementedError'
  cause: The drive or the account does not allow a file operation that the build needs, such as a link, a lock or a memory map.
  fix: Build on a local drive with --build-root and --cache-dir, not on a shared or virtual one. On Windows, links need Developer Mode.
- kind: process-limit
  match: '[Tt]oo many open files|(?:fork|vfork|posix_spawn|thread).*Resource temporarily unavailable|can''t start new thread'
  cause: The build reached the system's limit on open files or processes.
  fix: Raise it with 'ulimit -n' or 'ulimit -u', or lower --jobs.
- kind: permission-denied
  match: '(?i)permission denied|access is denied|operation not permitted|read-only file system'
  details: '(?:denied|permitted): ''(?<file>[^'']+)'''
- kind: missing-tool
  match: 'is ''(?<tool>[\w.+-]+)'' not installed\?|(?<tool>[\w.+-]+): Cannot exec: No such|Cannot run program ''(?<tool>[^'']+)''|exec: ''(?<tool>[^'']+)'': executable file not found|Can''t exec ''(?<tool>[^'']+)''|(?i:failed) to (?:run|exec|execute|spawn):? ''?(?<tool>[\w.+-]+)''?.*(?:%no_file%|program not found)|spawn (?<tool>\S+) ENOENT|CreateProcess\(\S+, (?<tool>\S+) .*failed'
- kind: missing-tool
  match: '(?i:failed) to (?:run|exec|execute|spawn)\b.*(?:%no_file%|program not found)'
  details: 'is ''(?<tool>[\w.+-]+)'' not installed\?|(?:run|exec|execute|spawn) [a-z ]+''(?<tool>[^\s'']+)'
- kind: stale-build-tree
  match: 'destination path ''(?<file>[^'']+)'' already exists|cannot create directory ''(?<file>[^'']+)'': File exists|\[(?:Errno 17|WinError 183)\][^'']*''(?<file>[^'']+)'
  cause: The build creates {{ file }}, which is there already. It came with the source, or from an earlier run.
  fix: Delete it in build.before, or create it with 'mkdir -p'.
- kind: missing-source-file
  match: 'cannot create regular file ''(?<file>[^'']+)'': (?:Not a directory|No such file)'
  cause: The folder for {{ file }} does not exist yet.
  fix: Create it first, as with 'mkdir -p $PREFIX/bin'.
- kind: download-refused
  match: 'x509: certificate signed by unknown|unable to get local issuer certificate|server certificate verification failed'
  cause: The certificate of a server is not trusted.
  fix: Put ca-certificates in requirements.build. Behind a proxy that opens TLS, name its certificate in SSL_CERT_FILE.
- kind: missing-variable
  match: 'unable to auto-detect email address|Please tell me who you are|empty ident name'
  cause: The build makes a git commit, and git knows no author.
  fix: Set GIT_AUTHOR_NAME, GIT_AUTHOR_EMAIL and their GIT_COMMITTER twins in build.env.
- kind: missing-source-file
  match: '(?<file>[^\s'':]*[/\\.][^\s'':]*\w)''?:? (?:Cannot open: |failed: |\()?%no_file%|%no_file%:? ''(?<file>[^'']+)''|''(?<file>[^'' ]*[/\\][^'']+)'' (?:does not|doesn''t) exist'
  unless: 'v\d+\.\d+\.\d+'' '
  fix: If the build makes it, see why that step did not run or left it elsewhere. Otherwise correct the path, or take a source that has it.
- kind: missing-source-file
  match: '%no_file%.* at path ''(?<file>[^'']+)|Os \{ code: [23], kind: NotFound.*path: ''(?<file>[^'']+)'
  fix: If the build makes it, see why that step did not run or left it elsewhere. Otherwise correct the path.
