#pragma once

/// How the program that renders a template gives it names, and learns which ones it read.

#include "jinja/value.hpp"

#include <set>
#include <unordered_map>

namespace megabuild::jinja {

using Names = std::set<std::string>;

/// The names that the calling code, here called the host, gives to expressions. Evaluation never
/// changes a scope.
class Scope {
public:
    using Resolver = std::function<std::optional<Value>(const std::string& name)>;

    /// The parent must outlive this scope.
    explicit Scope(const Scope* parent = nullptr) : parent_(parent) {}

    void set(const std::string& name, Value value) { values_[name] = std::move(value); }
    void define(const std::string& name, Function body) {
        set(name, Value::function(std::move(body)));
    }
    /// Answers for names that were not set, before the parent is asked.
    void resolve_with(Resolver resolver) { resolver_ = std::move(resolver); }
    /// Adds each name that is looked up in this scope, found or not, to `names`.
    void record_into(Names* names) { recorded_ = names; }

    std::optional<Value> find(const std::string& name) const;

private:
    const Scope* parent_;
    std::unordered_map<std::string, Value> values_;
    Resolver resolver_;
    Names* recorded_ = nullptr;
};

} // namespace megabuild::jinja
