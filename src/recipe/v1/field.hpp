#pragma once

/// The tree of a `recipe.yaml`, ready to be evaluated for any variant. It must read a name exactly
/// when rattler-build does, since that decides the hash.

#include "base/yaml.hpp"
#include "jinja/template.hpp"

namespace megabuild::recipe::v1 {

/// A part of `recipe.yaml`, with its templates and `if`/`then`/`else` parsed.
class Field {
public:
    Field() = default;
    explicit Field(const yaml::Node& node);

    bool is_absent() const { return kind_ == Kind::absent; }
    bool is_map() const { return kind_ == Kind::map; }
    const Position& position() const { return position_; }
    /// Its key in the map that holds it.
    const std::string& key() const { return key_; }
    /// A map's values or a list's items, with conditions unresolved.
    const std::vector<Field>& children() const { return children_; }
    /// An absent field if there is no such key.
    const Field& operator[](std::string_view key) const;

    /// A scalar's text. Empty if absent.
    std::string text(const jinja::Scope& scope) const;
    /// A list's texts under the conditions that hold, less the empty ones. A scalar is a list of
    /// one.
    Strings texts(const jinja::Scope& scope) const;
    /// Like `texts`, with a map's as KEY=text, and with what only a build can render left as
    /// written.
    Strings known_texts(const jinja::Scope& scope) const;
    /// A list's maps under the conditions that hold. A map is a list of one.
    std::vector<const Field*> maps(const jinja::Scope& scope) const;
    /// With the type that a `context` entry gets.
    jinja::Value value(const jinja::Scope& scope) const;
    /// Whether any condition of a `skip` list holds.
    bool skips(const jinja::Scope& scope) const;
    /// Looks up every name that rattler-build does here, for a scope that records them. Throws
    /// InputError where rattler-build would fail, now or when it runs a script.
    void read(const jinja::Scope& scope) const;

private:
    enum class Kind { absent, scalar, conditional, list, map };
    /// When and how rattler-build evaluates the field.
    enum class Role {
        plain,
        /// Its text is a condition.
        skip,
        /// A script, as a list of commands or as a map that has them under `content`.
        script,
        /// Rendered after the variant is settled, so its names count in every branch.
        deferred,
        /// An item of `build.steps`, whose `if` has no `then`.
        step,
        /// A path that may name a folder of the build, such as `SRC_DIR`.
        patch,
        license_file,
    };

    Field(const yaml::Node& node, Role role);
    static Role role_of(const std::string& key, Role parent);
    void add_scalars(const jinja::Scope& scope, std::vector<const Field*>& scalars) const;
    void read_unevaluated(const jinja::Scope& scope, bool is_reached) const;
    const Field& branch(const jinja::Scope& scope) const;

    Kind kind_ = Kind::absent;
    Role role_ = Role::plain;
    Position position_;
    std::string key_, text_;
    bool quoted_ = false;
    std::optional<jinja::Template> template_;
    /// An `if`, or a plain item of `skip`.
    std::optional<jinja::Expression> condition_;
    /// For a conditional, `then` and `else`.
    std::vector<Field> children_;
    /// For a scalar or conditional that is not evaluated, the names that stand in it.
    jinja::Names mentioned_;
};

} // namespace megabuild::recipe::v1
