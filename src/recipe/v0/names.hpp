#pragma once

#include "jinja/scope.hpp"
#include "recipe/conda_functions.hpp"
#include "recipe/v0/document.hpp"

/// The names that the selectors and the Jinja of a `meta.yaml` can use.
namespace megabuild::recipe::v0 {

/// How a value prints that only the source, a solve or the clock could give.
inline constexpr std::string_view placeholder_text = "unknown_until_built";
/// `PKG_HASH`, which depends on a solve. conda-build renders with the same digits.
inline constexpr std::string_view placeholder_hash = "1234567";

/// The error for a matrix that depends on a placeholder. `what` is the part of the recipe that
/// does.
InputError needs_the_source(const Position& where, const std::string& what);

/// Answers the conditions that test a placeholder.
class Placeholder : public jinja::Object {
public:
    std::string text() const override { return std::string(placeholder_text); }
    bool is_placeholder() const override { return true; }
    bool truthy() override {
        was_tested = true;
        return assumed;
    }

    bool assumed = true;
    bool was_tested = false;
};

/// The names of one platform, from which those of each variant are made. It must outlive them, as
/// must `lookup`.
class Names {
public:
    explicit Names(const Setting& setting);
    Names(const Names&) = delete;
    Names& operator=(const Names&) = delete;

    jinja::Scope for_selectors(const Lookup& lookup) const;
    /// `top` gives the `PKG_` variables. `pin_subpackage` gives a bare name unless `pinned` has
    /// that package.
    jinja::Scope for_jinja(const Lookup& lookup, const Package& top,
                           const std::shared_ptr<Placeholder>& placeholder,
                           const Document* pinned) const;

private:
    std::optional<jinja::Value> build_variable(const std::string& name, const Lookup& lookup,
                                               const Package& top) const;
    std::optional<jinja::Value> function(const std::string& name, const Lookup& lookup) const;

    const Setting& setting_;
    jinja::Scope platform_;
};

/// The first parts of a version such as `3.12.* *_cpython`, joined by `separator`.
std::string short_version(const std::string& value, std::size_t parts, std::string_view separator);

} // namespace megabuild::recipe::v0
