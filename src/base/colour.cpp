#include "base/colour.hpp"

#include <cstdlib>
#include <set>

namespace megabuild {
namespace {

std::set<Stream>& coloured_streams() {
    static std::set<Stream> streams;
    return streams;
}

std::string escape_for(Colour colour) {
    switch (colour) {
    case Colour::red: return "\x1b[31m";
    case Colour::green: return "\x1b[32m";
    case Colour::yellow: return "\x1b[33m";
    case Colour::bold: break;
    }
    return "\x1b[1m";
}

} // namespace

void allow_colour(Stream stream) {
    const char* refusal = std::getenv("NO_COLOR");
    if (!refusal || *refusal == '\0') coloured_streams().insert(stream);
}

std::string painted(std::string_view text, Colour colour, Stream stream) {
    if (!coloured_streams().contains(stream)) return std::string(text);
    return escape_for(colour).append(text) + "\x1b[0m";
}

} // namespace megabuild
