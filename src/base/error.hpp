#pragma once

#include <stdexcept>
#include <string>

/// The two kinds of error that end a command. Code throws them, and `main` prints them and picks
/// the exit status.
namespace megabuild {

/// A place in a file. Lines count from 1, and 0 means unknown.
struct Position {
    std::string file;
    int line = 0;

    /// `file:line`, or as much of it as is known.
    std::string text() const;
};

/// Bad input or usage: exit status 2.
class InputError : public std::runtime_error {
public:
    InputError(Position where, const std::string& cause, std::string advice = {});

    /// The position, cause and hint, as the user sees them.
    std::string report() const;

    Position position;
    std::string hint;
};

/// Work that failed although the input was sound: exit status 1.
class Failure : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace megabuild
