#pragma once

#include "base/error.hpp"

#include <functional>
#include <string_view>
#include <vector>

/// Reads YAML into a tree in which every node knows its file and line, for messages. Bad or
/// oversized input is an InputError.
namespace megabuild::yaml {

struct Entry;

/// A YAML tree that keeps order and positions. Scalars stay text, so 3.10 keeps its zero.
struct Node {
    enum class Kind { null, scalar, sequence, map };

    Kind kind = Kind::null;
    /// For a null, the word that stood for it, if any.
    std::string text;
    /// The scalar was quoted or a block, so it is a string whatever it looks like.
    bool quoted = false;
    std::vector<Node> items;
    std::vector<Entry> entries;
    Position position;

    bool is_null() const { return kind == Kind::null; }
    bool is_scalar() const { return kind == Kind::scalar; }
    bool is_sequence() const { return kind == Kind::sequence; }
    bool is_map() const { return kind == Kind::map; }

    /// The value of a map's key, or null if this is no map or lacks it.
    const Node* find(std::string_view key) const;
    /// The value of a map's key, or a null node.
    const Node& operator[](std::string_view key) const;
};

struct Entry {
    std::string key;
    Node value;
    Position position;
};

/// The text of each node.
std::vector<std::string> texts_of(const std::vector<Node>& nodes);

enum class Duplicates { refuse, last_wins };

/// Parses one document, resolving aliases and `<<`. Errors name `file`.
Node parse(const std::string& text, const std::string& file,
           Duplicates duplicates = Duplicates::refuse);

/// Hears of a key that appears again in its map with another value, and may throw.
using OnReplaced = std::function<void(const Entry& earlier, const Entry& later)>;

/// Parses with `Duplicates::last_wins`, and tells `on_replaced` of each value that is lost by it.
Node parse(const std::string& text, const std::string& file, const OnReplaced& on_replaced);

} // namespace megabuild::yaml
