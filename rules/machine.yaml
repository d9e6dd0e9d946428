# Disk, memory, time, network and the limits of Windows. docs/diagnose.md describes the format.

- kind: disk-full
  match:
    - '(?i)no space left on device|disk quota exceeded|not enough space on the disk|\bdisk (?:is )?full\b'
    - '\bENOSPC\b|\bERROR_DISK_FULL\b|\bStorageFull\b|\b0x80070070\b|\[Errno (?:28|122)\]|\[WinError (?:39|112)\]'
    - '\(os error (?:28|112|122)\)|\bLNK1180\b|\bLNK1106\b.*0x|\bNoSpaceLeftError\b'
    - '\bLNK1116\b.* 112\b|(?i)insufficient (?:disk )?space|not enough (?:free )?disk space'
    # The C library's message in other languages.
    - 'Aucun espace disponible sur|kein Speicherplatz mehr|No queda espacio en|Spazio esaurito sul|Espace insuffisant'
    - 'Não há espaço disponível|не осталось свободного места|デバイスに空き領域|设备上没有空间|장치에 남은 공간'
    - '\berrno=28\b|Out of diskspace|Free space left: 0 MB'
  unless: '(?i)^(?:WARNING|WARN)\b|: warning\b'
  even_if_caught: true
  details:
    - '(?:^|[\s''"`=])(?<path>(?:[A-Za-z]:[\\/]|/[\w.]|[%$][A-Z_]+%?[\\/])[^\s''"`:]*)\W+(?:No space|Disk quota|There is not enough)'
    - '(?:left on device|space on the disk|quota exceeded)[.:\s''"]+(?<path>(?:[A-Za-z]:[\\/]|/\w)[^\s''"]*)'
    - '\b(?<work_drive>[A-Z]:)[\\/]\S*(?:_h_env|[\\/]work\b)'
  cause: >-
    {% if path[1:2] == ":" %}Drive {{ path[:2] | upper }}{% elif work_drive and path[:1] == "%" %}Drive {{ work_drive
    }}{% elif path %}The drive that holds {{ path }}{% else %}A drive{% endif %} filled up. The file that was being written is not at fault.
  fix: >-
    Free some space, or build on a larger drive with --build-root and --cache-dir; 'megabuild place' shows the room on
    each. Set resources.disk to what the build needs, so that a drive too small is refused at the start.
- kind: disk-full
  role: error
  match: '\bC1085\b|\bC1088\b|\bLNK1201\b|\bLNK1116\b'
  unless: '(?i)permission denied|invalid argument'
  cause: An output file could not be written, most often because {{ path[:2] if path[1:2] == ":" else "its drive" }} is full.
- kind: disk-full
  role: vague
  match: '(?i)running out of disk space|free disk space on \S+ is lower than'
  with: '(?i)error:|\[error\]|\bfailed\b'

- kind: linker-oom
  match:
    - '\bLNK1102\b'
    - 'collect2\W.*\b(?:ld|lto\S*)\b.* (?:[Ss]ignal|señal|segnale|sinal) 9\b'
    - '\b(?:ld|lld|gold|mold|bfd|nvlink|lto1|lto-wrapper)(?:\.exe)?\b[^/]{0,20}:.*(?i:memory exhausted|out of memory|cannot allocate memory|mémoire épuisée|bad_alloc)'
    - 'Killed signal terminated program (?:lto1|ld)\b|\Wnvlink\W died due to signal 9\b'
    - 'final link failed: (?i:memory exhausted|cannot allocate memory)'
  cause: The linker ran out of memory.
  fix: >-
    Raise resources.link_memory, so that fewer links run together, or lower --jobs. If one link alone is too much, drop
    debug information and link-time optimisation, use a 64-bit linker, or add memory or swap.
- kind: linker-oom
  match: 'unable to execute command: Killed|LLVM ERROR: out of memory'
  with: 'linker command failed'

- kind: compiler-heap
  match:
    - '\bC1060\b|\bC1076\b|\bC1002\b|\bC3859\b'
    - 'virtual memory exhausted|mémoire virtuelle épuisée|virtueller Speicher erschöpft'
    - '\b(?:cc1\w*|f951|as)(?:\.exe)?\s*: out of memory|out of memory allocating \d+ bytes'
    - 'LLVM ERROR: out of memory|(?i:catastrophic error): out of memory|compiler is out of heap space'
    - '(?:ptxas|nvcc|cicc) fatal\s*: Memory allocation failure'
    - 'died with status 0xC0000017|\(NO_MEMORY\)'
  details: '(?<source>[^\s(]+\.(?:cc|cpp|cxx|cu|c))\b(?:\)|\(\d+\)\s*: fatal)'
  cause: The compiler could not allocate the memory for {{ source or "one file" }}.
  fix: >-
    Raise resources.compile_memory, so that fewer compiles run together, or lower --jobs. With MSVC use the x64-hosted
    tools, drop /MP and enlarge the page file. Otherwise split the file.
- kind: compiler-heap
  match: 'instance of .std::bad_alloc'
  with: 'died due to signal|frontend command failed|internal compiler error'

- kind: oom-kill
  match:
    - 'Killed signal terminated program (?<program>\S+)|internal compiler error: Killed(?: \(program (?<program>\w+))?'
    - '(?:Processus arrêté|Getötet|Terminado \(killed\)|Ucciso|Morto|Убито|強制終了|已杀死|죽었음).*\b(?<program>cc1\w*|f951)\b'
    - 'unable to execute command: Killed|(?:\W(?<program>\w+)\W )?died due to signal 9\b'
    - '(?i)out of memory: kill(?:ed)? process(?: \d+ \((?<program>[^)]+))?|invoked oom-killer|\boom[-_]kill(?:[: ]event|:)'
    - '\bOOMKilled\b|Compiler killed by signal 9\b|\(signal: 9, SIGKILL'
    - 'Killed: 9 signal terminated program (?<program>\S+)|job terminated due to signal 9\b|failed: \(Killed\)'
  unless: 'OOMKilled\W+false'
  details: 'FAILED: (?:\[code=\d+\] )?(?<target>\S+)'
  cause: >-
    The system ran out of memory and killed {{ program or "a process" }}{% if target %} while it built {{ target }}{% endif %}.
  fix: >-
    Raise resources.compile_memory, so that fewer compiles run together, or lower --jobs. Outside megabuild, lower
    MAX_JOBS or CPU_COUNT. More memory or swap also helps.
- kind: oom-kill
  role: error
  match:
    - '^Killed(?:: 9)?$|\d+ Killed(?:: 9)?(?:\s|$)|\*\*\* .*\] (?:Killed|Error 137)|<Signals\.SIGKILL'
    - '(?i)(?:exit code|exit status|with code|with status|zero code)\W{1,3}(?:137|-9)\b|FAILED: \[code=137\]'
    - '^MemoryError\b|[Cc]annot allocate memory|paging file is too small|\[WinError 1455\]'
    - 'exited with code 137\b'
  unless: 'static TLS block|(?i)^warning'
  cause: A process was killed or was refused memory, which nearly always means that the machine ran out of it.

- kind: job-timeout
  match:
    - 'exceeded the maximum (?:execution time|time limit)|ran longer than the maximum time|execution took longer than'
    - 'Too long with no output|No output has been received in the last|The task has timed out|Build timed out'
    - 'The action .*has timed out|\bDUE TO TIME LIMIT\b'
    - 'reached the maximum allowed time'
  cause: The job reached its time limit{% if elapsed %} after {{ elapsed }}{% endif %}.
  fix: >-
    Give 'megabuild build' a --time-budget below the limit, so that it stops in order and the next run continues. Keep
    the compiler cache between runs, build for fewer GPU architectures, or use a runner with a longer limit.
- kind: job-timeout
  role: error
  match: 'The operation was cancell?ed\.|The job was cancell?ed|The Operation will be canceled'
  cause: >-
    The CI service stopped the job{% if elapsed %} after {{ elapsed }}{% endif %} with no error before it. Unless
    somebody cancelled it, it reached its time limit.

- kind: runner-lost
  match:
    - 'lost communication with the server|We stopped hearing from agent|(?:runner|agent) has received a shutdown signal'
    - 'runner has lost|encountered an error while running your job|The agent did not connect within|\(system failure\)'
  cause: The runner stopped answering. A build that starves it of memory or CPU is the usual reason.
  fix: >-
    Raise resources.compile_memory and resources.link_memory, lower --jobs, or use a larger runner. Run the job once
    more to rule out the network and a reclaimed machine.
- kind: runner-lost
  role: error
  match: 'Process completed with exit code 143\b'

- kind: sccache-shared-pdb
  match:
    - '\bC1041\b|\bC1090\b|multiple CL\.EXE write to the same'
    - 'sccache.*failed to (?:open|zip).*\.pdb\b|sccache.*shared pdb'
  details: '(?<pdb>[^\s\\/''"`]+\.pdb)\b'
  cause: Several compiles write to {{ pdb or "one PDB file" }}. Under sccache, /FS cannot make them take turns.
  fix: >-
    Compile with /Z7 in place of /Zi. In build.defines, set CMAKE_MSVC_DEBUG_INFORMATION_FORMAT to Embedded and
    CMAKE_POLICY_DEFAULT_CMP0141 to NEW.

- kind: file-locked
  match:
    - 'being used by another process|\[WinError 3[23]\]|\bLNK1168\b|\bMSB302[17]\b|ERROR_SHARING_VIOLATION|\b0x80070020\b'
    - 'locked a portion of the file|Text file busy|\bEBUSY: resource busy|user-mapped section open|\(os error 1224\)'
    - '\(os error 3[23]\)|\bC1083\b.*\.(?:obj|pch)\W+Permission denied'
    - 'par un autre processus|von einem anderen Prozess verwendet|utilizado por otro proceso|\bc101008d\b'
  unless: '(?i)^warning|\bretrying\b|\bMSB3026\b|Broken pipe \(os error'
  details: '[`''"](?<file>[^`''"]+\.\w+)[`''"]'
  cause: Another process held {{ file or "a file" }} open, such as a virus scanner, an indexer or a program still running.
  fix: Exclude the build folder from scanning and indexing, or move it with --build-root, and run the build again.
- kind: file-locked
  role: error
  match:
    - '\bLNK1104\b.*\.(?:dll|exe|pyd)\b'
    - '\[WinError 5\].*\.(?:dll|exe|pyd)\b'

- kind: permission-denied
  role: exit
  match:
    - '(?:PermissionError|rror): .*(?:Permission denied|Access is denied|Read-only file system)(?:: \W(?<file>[^'']+))?'
    - '(?<file>[^\s:]+): (?:Permission denied|Read-only file system)$'
  unless: '(?i)\bwarning\b|publickey'
  cause: The build may not write or run {{ file or "a file" }}.
  fix: >-
    Install only below $PREFIX: pass it to the project as its prefix. If this is a script of the source, run it
    through bash, or make it executable in build.before.

- kind: path-too-long
  match:
    - '(?i)file ?name (?:is )?too long|filename or extension is too long|path (?:is )?too long|\bPathTooLong'
    - '\[WinError 206\]|\(os error 206\)|\bENAMETOOLONG\b|\bC1081\b|exceeds the OS max path|Filename longer than 260'
    - 'must be less than 2(?:60|48) characters|does not have Windows Long Path support'
    - 'Nom de fichier trop long|Dateiname ist zu lang|fichero demasiado largo|длинное имя файла|ファイル名が長すぎ|文件名过长'
  unless: 'CreateProcess|^FAILED \S+::'
  details: '(?<path>[^\s''"]{120,})'
  cause: >-
    A path is longer than the system allows, which is 259 characters on Windows.{% if path %} The part of it in the
    log is {{ path }}{% endif %}
  fix: >-
    Build in a short folder, such as --build-root C:\b. 'megabuild rerender' keeps the names in .ci_support short. For
    git, set core.longpaths before the checkout.
- kind: path-too-long
  # A path of 260 characters, also as Python prints it, with each backslash doubled.
  match: '(?:\bC1083\b|\bLNK1104\b|No such file or directory|cannot find the path|\[WinError 3\]).*?[A-Za-z]:(?:[\\/][^\s''"\\][^\s''"]{256}|\\\\(?:\\\\|[^\s''"\\]){257})'
- kind: path-too-long
  match: '\bC1083\b.*: \W\W: Invalid argument|\bC1083\b.*\.obj\W+No such file'
  cause: The compiler could not create its output, which happens when the path passes Windows' 259 characters.
- kind: path-too-long
  match: 'ninja: error: mkdir\(|\bC1083\b|\bLNK1104\b|opening dependency file'
  with: 'CMAKE_OBJECT_PATH_MAX'

- kind: command-line-too-long
  match:
    - '(?i)(?:input|command) line is too long|argument list too long|command line too long|\[Errno 7\]|\bE2BIG\b'
    - 'CreateProcess.*(?:too long|\b206\b)|is the command line too long|\bD8049\b|\bLNK1170\b|\bU1095\b'
    - 'ligne (?:de commande|entrée) est trop longue|(?:Befehlszeile|eingegebene Zeile|Eingabezeile|Argumentliste) ist zu lang'
    - 'arguments trop longue|(?:comandos|entrada|argumentos) es demasiado larga|длинный список аргументов|引数リストが長すぎ|参数列表过长|输入行太长|命令行太长'
  cause: A command, or a variable such as PATH, passed the system's limit. For cmd.exe that is 8,191 characters.
  fix: >-
    Start from a short PATH, activate Visual Studio only once, and shorten the prefixes with --build-root. For a long
    compile or link, set CMAKE_NINJA_FORCE_RESPONSE_FILE to ON in build.defines.

- kind: sccache-server-error
  role: error
  match:
    - 'sccache: (?:error|caused by)\s*: .*(?i:\bserver\b|failed to execute compile|response header|connection|address already in use)'
    - 'error reading compile response from server|Timed out waiting for server startup'
  cause: The compiler cache's server did not start, or went away in the middle of a compile.
  fix: >-
    Start the server before the build with SCCACHE_IDLE_TIMEOUT=0 and SCCACHE_IGNORE_SERVER_IO_ERROR=1, and check
    that its storage can be reached. 'megabuild build' runs a server of its own.

- kind: download-refused
  match:
    - '(?:HTTP(?: Error| error| status client error)?|returned error:|status code:?) \(?(?<status>40[134]|410)\b'
    - 'ERROR (?:\(|)(?<status>40[134]|410)\b'
    - '\b(?<status>40[134]|410) Client Error'
  unless: '(?i)\bwarn|\bretry|repodata|^E\s'
  details: &address '(?<url>https?://[^\s<>''")]+)'
  until: &past_downloads
    - '\.\w+:\d+:\d+: (?:fatal )?error: |\): (?:fatal )?error C\d{4}|\[1/\d+\] Building'
    - '-- Configuring done|test session starts|Transaction finished|^Success$|Extracting download'
    - 'cannot find -l|undefined reference to|^FAILED \S+::'
  cause: The server answered {{ status }} for {{ url or "a download" }}. Trying again will not change that.
  fix: Correct the address or the version in 'source', or give the credentials that the server asks for.
- kind: download-refused
  role: error
  match: 'CERTIFICATE_VERIFY_FAILED|SSL certificate problem|invalid peer certificate'
  unless: '(?i)\bwarn|\bretry|^E\s'
  cause: The certificate of {{ url or "a server" }} is not trusted.
  fix: Behind a proxy that opens TLS, name its certificate in SSL_CERT_FILE. Better, list the download under 'source'.

- kind: network-error
  match:
    - '\bCondaHTTPError\b|\bCondaSSLError\b|An HTTP error occurred when trying|Download error \(\d+\)'
    - '(?:HTTP(?: [Ee]rror| status|/1\.1|/2)?|returned error:|status code:?) \(?5\d\d\b'
    - 'ERROR (?:\(|)5\d\d\b'
    - '(?:HTTP(?: [Ee]rror| status client error)?|returned error:) \(?(?:000|408|429)\b'
    - 'ERROR (?:\(|)(?:000|408|429)\b'
    - '\b5\d\d (?:Server Error|Bad Gateway|Service Unavailable|Gateway Time-?out)|429 (?:Client Error|Too Many Requests)'
    - 'curl: \((?:[5-7]|18|28|35|5[256]|92)\)|\bRPC failed; |fatal: early EOF|remote end hung up unexpectedly'
    - '(?i)could(?: not|n.t) (?:resolve (?:host|proxy)|connect to server)|failure in name resolution|unable to resolve host'
    - '(?i)name or service not known|getaddrinfo failed|nodename nor servname|network is unreachable|no route to host'
    - '(?i)connection (?:reset by peer|timed out|aborted|broken|closed before)|TLS handshake timeout|failed to connect to \S+ port'
    - '\b(?:ReadTimeout|ConnectTimeout|IncompleteRead|RemoteDisconnected|ChunkedEncodingError|NewConnectionError)'
    - 'Max retries exceeded with url|error sending request for url|Request failed after \d+ retries|<urlopen error'
    - '\bdns error\b|tcp connect error|Each download failed!|error decoding response body|Timeout was reached|HTTP status server'
    - '\[WinError 100(?:54|60)\]|Read timed out|read operation timed out|did not match Content-Length'
    - 'gnutls_handshake\(\) failed|UNEXPECTED_EOF_WHILE_READING'
  unless: '(?i)\bwarn(?:ing)?\b|\bretrying\b|will retry|sccache|^E\s|^FAILED \S+::|\bHTTP 40[134]\b'
  details: *address
  until: *past_downloads
  cause: A download failed{% if url %} ({{ url }}){% endif %}. Such faults usually pass.
  fix: >-
    Run the same 'megabuild build' again: finished stages are kept. If it goes on, check the address, the proxy and the
    channel's status page.
# pip only warns of the network, and then blames the requirement.
- kind: network-error
  match: 'Retrying \(Retry\(total=0\b'
  with: 'Could not find a version|No matching distribution|Could not install packages'
