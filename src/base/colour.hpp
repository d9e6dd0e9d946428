#pragma once

#include <string>
#include <string_view>

/// Colour for a terminal. There is none until `main` turns it on, and none in any file.
namespace megabuild {

enum class Colour { bold, red, green, yellow };
/// Standard output and standard error.
enum class Stream { results, messages };

/// Says that a stream is a terminal. It stays plain if `NO_COLOR` is set and not empty.
void allow_colour(Stream stream);
/// The text in that colour if the stream takes any, and otherwise as it is.
std::string painted(std::string_view text, Colour colour, Stream stream = Stream::results);

} // namespace megabuild
