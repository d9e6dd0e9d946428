# Writes a linker script that stands `missing_library` in for all that the archives need of
# yaml-cpp, RE2, Abseil, Boost.URL and libarchive. PROVIDE gives way to a real definition.
execute_process(COMMAND "${nm}" --undefined-only --just-symbols ${archives}
                OUTPUT_VARIABLE names COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "\n" ";" names "${names}")
list(FILTER names INCLUDE REGEX "^archive_|^_Z[A-Z]*(4YAML|3re2|4absl|5boost4urls)")
list(REMOVE_DUPLICATES names)
list(TRANSFORM names REPLACE "(.+)" "PROVIDE(\\1 = missing_library)")
list(JOIN names ";\n" text)
file(WRITE "${script}" "${text};\n")
