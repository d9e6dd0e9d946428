# Code that was written for another version of a library.

- kind: dependency-api
  match: 'Cannot format an argument|type_is_unformattable_for|is not a constant expression.*\bfmt::|fmt::.*is not a constant expression'
  cause: The code was written for an earlier fmt. Later ones format fewer types by themselves, and check formats when compiling.
  fix: Hold fmt and spdlog under pins at versions that the project supports, or patch in a formatter or fmt::runtime.
- kind: dependency-api
  match: 'read-only member ''rapidjson|cannot assign to non-static data member ''length'' with const'
  cause: RapidJSON 1.1.0 has an operator that GCC 14 and Clang 19 refuse.
  fix: Take a later rapidjson in requirements.host, or patch GenericStringRef's operator= out of the bundled copy.
- kind: openssl-api
  match: '(?:incomplete (?:type|typedef|definition of type)|undefined type) ''(?:const )?(?:struct )?(?<name>EVP_\w+|HMAC_CTX|RSA|DSA|DH|BIO|BIGNUM|SSL\w*|X509\w*|\w+_st)\b'
  cause: The code reaches into {{ name }}, which OpenSSL has kept opaque since 1.1.
  fix: Take a release of the project that supports OpenSSL 3, or patch it to use the accessor and _new functions.
- kind: python-c-api
  match:
    - '%undeclared%|%no_member%|(?:arguments to|matching) function.* ''[^'']*Py'
  also: 'rror.*''(?:struct )?_?Py[A-Z_]\w+|rror.*''(?:tp_print|ob_digit|f_(?:back|code|lineno|lasti|locals|localsplus|globals|state|stacktop|trace)|exc_(?:type|value|traceback)|curexc_\w+|use_tracing)'''
  cause: The code uses {{ name or "a function" }} in a way that this Python's C API does not offer. It was written, or generated, for another Python.
- kind: dependency-api
  match:
    - '%no_member%'
    - '%undeclared%'
  known: {word: symbol}
  cause: >-
    The headers of {{ look_up("symbol", word) }} offer no {{ name }}{% if owner %} in {{ owner }}{% endif %}. The code was
    written for another version of it, in which that name existed or came with another header.
  fix: &other_version >-
    Hold {{ look_up("symbol", word) }} under pins at a version that the project supports, or patch the code for this one.
    Check that no copy from the system comes first on the include path.
- kind: dependency-api
  match:
    - '(?:no matching (?:member |)(?:function|constructor) for (?:call to|initialization of)|too (?:few|many) arguments to function|use of deleted function|invalid use of incomplete type|abstract (?:class )?type|no instance of (?:overloaded )?function(?: template)?) ''(?<name>(?<word>[^''(<]+))'
    - '\bC(?:2660|2661|2664|2665|2198)\b[^'']*''(?<name>(?<word>[^''(<]+))'
  # The method 'at' is not PyTorch's namespace.
  unless: '::at[(<'']'
  known: {word: symbol}
  cause: The code does not use {{ name }} as this version of {{ look_up("symbol", word) }} declares it.
  fix: *other_version
- kind: dependency-api
  match: '%no_member%'
  unless: '''%std%\b'
  cause: '{{ owner }} has no {{ name }} in the headers that were found. Most often the code was written for another version of the library that declares it.'
  fix: >-
    Find the package or submodule that declares {{ owner }}, and take the version of it that the project asks for, under
    pins or in requirements.host. Or patch the code for this version.
- kind: dependency-api
  match:
    - 'too (?:few|many) arguments to function ''(?<name>[^'']+)''|too (?:few|many) arguments to function call|\bC(?:2660|2198)\b[^'']*''(?<name>[^'']+)'
    - '''(?<name>[^'']+)'' marked ''override'',? but does not override|marked ''override'' hides|\bC3668\b[^'']*''(?<name>[^'']+)'
  cause: '{{ name or "A function" }} is declared with other parameters than the code expects. Most often the code was written for another version of the library that declares it.'
  fix: The compiler's note names the header. Take the version of its package that the project asks for, or patch the call.
- kind: dependency-api
  match: 'no matching (?:member |)function for call to ''(?<name>[\w:~]+)|\bC2661\b[^'']*''(?<name>[^'']+)'
  unless: 'call to ''(?:std::)?(?:min|max|abs|clamp)\b|call to ''std::|/c\+\+/'
  cause: No declaration of {{ name }} takes the arguments that the code gives. Most often the code was written for another version of the library that declares it.
  fix: The compiler's notes name the header. Take the version of its package or submodule that the project asks for, or patch the call.
- kind: dependency-api
  match: 'abstract (?:class )?type ''(?<name>[^'']+)|\bC2259\b[^'']*''(?<name>[^'']+)'
  cause: '{{ name }} leaves a pure virtual function undefined. Most often its base class has other functions in this version of its library.'
  fix: The compiler's notes name the function and its header. Take the version of that package that the project asks for, or patch the class.
- kind: dependency-api
  match: '''(?<name>[^'']+)'' is (?:private|protected) within this context|''(?<name>\w+)'' is a (?:private|protected) member of|\bC2248\b[^'']*''(?<name>[^'']+)'
  cause: The code uses {{ name }}, which this version of its class does not make public.
  fix: Take the version of its library that the project asks for, or patch the code to use the public interface.
- kind: dependency-api
  match: 'rror(?: C\d+)?: (?:cannot convert|no match for|no viable|invalid (?:initialization|conversion)|could not convert|conversion from|no suitable|cannot initialize)(?<word>.*)'
  known: {word: symbol}
  cause: The code uses the types of {{ look_up("symbol", word) }} in a way that this version of it does not allow.
  fix: *other_version
- kind: dependency-api
  match: '[/\\]include[/\\](?:eigen3/|opencv4/)?(?<header>[\w+-]+[/\\][^\s:(]+)(?::\d+|\(\d+).*rror'
  unless: '#\s*error|static.assert'
  known: {header: header}
  cause: >-
    The error is in {{ header }}, a header of {{ look_up("header", header) }}. That version does not suit this compiler,
    its C++ standard or the way in which the project uses it.
  fix: >-
    Compile with the C++ standard that {{ look_up("header", header) }} needs, through CMAKE_CXX_STANDARD in build.defines.
    If that is met, hold it under pins at a version that the project supports.
- kind: dependency-api
  match: '%undeclared%'
  also: 'rror.*''(?<prefix>[A-Z][A-Z0-9]+_|[a-z]+\d+_)\w+'''
  cause: No header that the file includes declares {{ name }}. Most often the library of the {{ prefix }} names is in another version than the code expects, or was built without that part.
  fix: Search that library's headers for {{ name }}. If they have it, patch in the #include. Otherwise take the version that the project asks for.
