#include "base/yaml.hpp"

#include "base/text.hpp"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <map>
#include <optional>
#include <sstream>
#include <unordered_map>

namespace megabuild::yaml {
namespace {

constexpr std::size_t depth_limit = 100;
constexpr std::size_t alias_node_limit = 200'000;
constexpr std::size_t node_limit = 500'000;
constexpr std::ptrdiff_t mark_limit = 1'000'000;

std::size_t node_count(const Node& node) {
    std::size_t count = 1 + node.text.size() / 100;
    for (const auto& item : node.items) count += node_count(item);
    for (const auto& entry : node.entries) count += node_count(entry.value);
    return count;
}

bool has_same_content(const Node& left, const Node& right) {
    const auto is_same_entry = [](const Entry& first, const Entry& second) {
        return first.key == second.key && has_same_content(first.value, second.value);
    };
    return left.kind == right.kind && left.text == right.text &&
           std::ranges::equal(left.items, right.items, has_same_content) &&
           std::ranges::equal(left.entries, right.entries, is_same_entry);
}

class TreeBuilder final : public YAML::EventHandler {
public:
    /// With an empty `on_replaced`, a repeated key is refused.
    TreeBuilder(std::string_view source, std::string file, OnReplaced on_replaced)
        : source_(source), file_(std::move(file)), on_replaced_(std::move(on_replaced)) {}

    Node root;

    Position at(const YAML::Mark& mark) const { return {file_, mark.line + 1}; }

    void OnDocumentStart(const YAML::Mark&) override {}
    void OnDocumentEnd() override {}
    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        // yaml-cpp does not say how a null was spelled, and conda-build takes that word as text.
        auto word = source_.substr(std::min<std::size_t>(mark.pos, source_.size()), 5);
        word = word.substr(0, word.find_first_of(" \t\n,]}"));
        const bool spelled = word == "null" || word == "Null" || word == "NULL" || word == "~";
        add({.text = std::string(spelled ? word : ""), .position = at(mark)}, anchor);
    }

    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        const auto found = anchors_.find(anchor);
        if (found == anchors_.end())
            throw InputError(at(mark), "an alias cannot stand inside its own anchor");
        alias_nodes_ += node_count(found->second);
        if (alias_nodes_ > alias_node_limit)
            throw InputError(at(mark), "aliases expand to more than 200,000 values");
        add(found->second, YAML::NullAnchor);
    }

    void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  const std::string& value) override {
        const bool quoted = tag == "!" || tag == "tag:yaml.org,2002:str";
        add({.kind = Node::Kind::scalar, .text = value, .quoted = quoted, .position = at(mark)},
            anchor);
    }

    void OnSequenceStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value) override {
        open(Node::Kind::sequence, mark, anchor);
    }

    void OnMapStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value) override {
        open(Node::Kind::map, mark, anchor);
    }

    void OnSequenceEnd() override { close(); }
    void OnMapEnd() override { close(); }

private:
    struct Collection {
        Node node;
        YAML::anchor_t anchor;
        std::optional<Node> key;
        std::unordered_map<std::string, std::size_t> index_of_key;
        std::vector<Node> merged;
    };

    void open(Node::Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor) {
        if (open_.size() >= depth_limit)
            throw InputError(at(mark), "YAML is nested more than 100 levels deep");
        open_.push_back({.node = {.kind = kind, .position = at(mark)}, .anchor = anchor});
    }

    void close() {
        Collection done = std::move(open_.back());
        open_.pop_back();
        for (auto& source : done.merged)
            for (auto& entry : source.entries)
                if (done.index_of_key.emplace(entry.key, 0).second)
                    done.node.entries.push_back(std::move(entry));
        add(std::move(done.node), done.anchor);
    }

    void add(Node node, YAML::anchor_t anchor) {
        // An anchor is kept as a copy, and so counts again.
        nodes_ += anchor == YAML::NullAnchor ? 1 : 1 + node_count(node);
        if (nodes_ > node_limit)
            throw InputError(node.position, "this YAML has more than 500,000 keys and values");
        if (anchor != YAML::NullAnchor) anchors_[anchor] = node;
        if (open_.empty()) {
            root = std::move(node);
        } else if (auto& parent = open_.back(); parent.node.is_sequence()) {
            parent.node.items.push_back(std::move(node));
        } else if (!parent.key) {
            if (node.is_map() || node.is_sequence())
                throw InputError(node.position, "a key must be plain text",
                                 "quote text that starts with { or [");
            parent.key = std::move(node);
        } else {
            add_entry(parent, std::move(*parent.key), std::move(node));
            parent.key.reset();
        }
    }

    void add_entry(Collection& map, Node key, Node value) const {
        if (key.text == "<<" && !key.quoted) {
            for (auto& source : value.items) map.merged.push_back(std::move(source));
            map.merged.push_back(std::move(value));
            return;
        }
        // yaml-cpp marks an empty value with the position of whatever follows it.
        if (value.is_null()) value.position = key.position;
        const auto [found, is_new] = map.index_of_key.emplace(key.text, map.node.entries.size());
        if (is_new) map.node.entries.emplace_back();
        Entry& entry = map.node.entries[found->second];
        if (!is_new && !on_replaced_)
            throw InputError(key.position, "the key '" + key.text + "' appears twice",
                             "merge it with the one on line " +
                                 std::to_string(entry.position.line));
        Entry later{std::move(key.text), std::move(value), std::move(key.position)};
        if (!is_new && !entry.value.is_null() && !has_same_content(entry.value, later.value))
            on_replaced_(entry, later);
        entry = std::move(later);
    }

    std::string_view source_;
    std::string file_;
    OnReplaced on_replaced_;
    std::vector<Collection> open_;
    std::map<YAML::anchor_t, Node> anchors_;
    std::size_t nodes_ = 0, alias_nodes_ = 0;
};

/// An editor shows neither a tab nor a no-break space for what it is.
std::string likely_cure(const std::string& text) {
    if (has_text(text, "\n\t")) return "indent with spaces: this file has tabs";
    if (has_text(text, "\u00a0"))
        return "replace this file's no-break spaces (U+00A0) by plain ones";
    if (text.starts_with("```")) return "remove the Markdown fence around the text";
    return "check the indentation, brackets and quotes here and just above";
}

} // namespace

Node parse(const std::string& text, const std::string& file, Duplicates duplicates) {
    const OnReplaced ignore = [](const Entry&, const Entry&) {};
    return parse(text, file, duplicates == Duplicates::last_wins ? ignore : OnReplaced());
}

Node parse(const std::string& text, const std::string& file, const OnReplaced& on_replaced) {
    // yaml-cpp reads a whole list in brackets into memory before it reports any node, so the limit
    // on nodes would come too late.
    const auto is_mark = [](char letter) {
        return has_item(std::string_view(",:?[]{}&*!'\""), letter);
    };
    if (std::ranges::count_if(text, is_mark) > mark_limit)
        throw InputError(
            {file}, "this YAML has more than 1,000,000 commas, brackets, quotes and other marks");
    TreeBuilder builder(text, file, on_replaced);
    builder.root.position = {file, 1};
    try {
        std::istringstream stream(text);
        YAML::Parser parser(stream);
        parser.HandleNextDocument(builder);
        TreeBuilder rest(text, file, on_replaced);
        if (parser.HandleNextDocument(rest) && !rest.root.is_null())
            throw InputError(rest.root.position, "invalid YAML: text after the end of the document",
                             "check this line's indentation, and remove any '---' above it");
    } catch (const YAML::Exception& error) {
        throw InputError(builder.at(error.mark), "invalid YAML: " + error.msg, likely_cure(text));
    }
    return std::move(builder.root);
}

} // namespace megabuild::yaml
