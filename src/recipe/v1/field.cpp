#include "recipe/v1/field.hpp"

#include "base/input_warning.hpp"
#include "variant/config.hpp"

namespace megabuild::recipe::v1 {
namespace {

constexpr auto dialect = jinja::Dialect::recipe_yaml;

/// Adds the keys behind each `compiler('c')` and `stdlib('c')` in a template that is not evaluated.
void add_toolchain_keys(std::string_view text, jinja::Names& names) {
    for (const std::string function : {"compiler", "stdlib"}) {
        if (!names.contains(function)) continue;
        for (auto at = text.find(function + "("); at != std::string_view::npos;
             at = text.find(function + "(", at + 1)) {
            const auto rest = text.substr(at + function.size() + 1);
            const auto argument = trim(rest.substr(0, rest.find(')')));
            if (argument.size() < 2 || (argument.front() != '"' && argument.front() != '\''))
                continue;
            const std::string key =
                variant::key_of(argument.substr(1, argument.size() - 2)) + "_" + function;
            names.insert({key, key + "_version", "CONDA_BUILD_SYSROOT"});
        }
    }
}

jinja::Value typed(const std::string& text) {
    const std::string word = to_lower(trim(text));
    if (word == "true" || word == "false") return word == "true";
    if (const auto number = parse_integer(word)) return *number;
    return text;
}

} // namespace

Field::Field(const yaml::Node& node) : Field(node, Role::plain) {}

Field::Field(const yaml::Node& node, Role role)
    : role_(role), position_(node.position), text_(node.text), quoted_(node.quoted) {
    if (const yaml::Node* condition = node.find("if"); condition && role != Role::step) {
        for (const auto& entry : node.entries)
            if (const Strings known{"if", "then", "else"}; !has_item(known, entry.key))
                throw InputError(entry.position, "'" + entry.key + "' cannot stand beside 'if'",
                                 "put it under 'then' or 'else'");
        if (!node.find("then")) throw InputError(node.position, "this 'if' has no 'then'");
        kind_ = Kind::conditional;
        condition_.emplace(condition->text, dialect, condition->position);
        for (const char* name : {"then", "else"}) children_.push_back(Field(node[name], role));
    } else if (node.is_scalar()) {
        kind_ = Kind::scalar;
        if (has_text(text_, "${{") || (has_text(text_, "{%") && has_text(text_, "%}")))
            template_.emplace(text_, jinja::Syntax::recipe_yaml(), position_);
        else if (role == Role::skip)
            condition_.emplace(text_, dialect, position_);
    } else if (!node.is_null()) {
        kind_ = node.is_map() ? Kind::map : Kind::list;
        for (const auto& item : node.items) children_.push_back(Field(item, role));
        for (const auto& entry : node.entries)
            children_
                .emplace_back(
                    Field(entry.value, entry.key == "env" ? Role::plain : role_of(entry.key, role)))
                .key_ = entry.key;
        if (condition)
            mentioned_ = jinja::Expression(condition->text, dialect, condition->position).names();
    }
    if (role == Role::script || role == Role::deferred) {
        if (template_) mentioned_ = template_->names();
        if (condition_) mentioned_ = condition_->names();
        add_toolchain_keys(text_, mentioned_);
    }
}

Field::Role Field::role_of(const std::string& key, Role parent) {
    if (parent == Role::script) return key == "content" ? Role::deferred : Role::plain;
    if (parent == Role::step) return Role::deferred;
    if (parent == Role::license_file) return parent;
    if (key == "steps") return Role::step;
    if (key == "patches") return Role::patch;
    if (key == "license_file") return Role::license_file;
    if (key == "script") return Role::script;
    if (key == "skip") return Role::skip;
    return key == "string" ? Role::deferred : Role::plain;
}

const Field& Field::operator[](std::string_view key) const {
    static const Field absent;
    const auto found = std::ranges::find(children_, key, &Field::key_);
    return found == children_.end() ? absent : *found;
}

const Field& Field::branch(const jinja::Scope& scope) const {
    const jinja::Value truth = condition_->evaluate(scope);
    if (truth.is_undefined()) throw InputError(position_, "this condition has no value");
    return children_[truth.truthy() ? 0 : 1];
}

void Field::add_scalars(const jinja::Scope& scope, std::vector<const Field*>& scalars) const {
    if (kind_ == Kind::map) throw InputError(position_, "expected text or a list, found a mapping");
    if (kind_ == Kind::scalar) scalars.push_back(this);
    if (kind_ == Kind::conditional) branch(scope).add_scalars(scope, scalars);
    if (kind_ == Kind::list)
        for (const auto& item : children_) item.add_scalars(scope, scalars);
}

std::string Field::text(const jinja::Scope& scope) const {
    if (kind_ == Kind::absent) return {};
    if (kind_ == Kind::conditional) return branch(scope).text(scope);
    if (kind_ != Kind::scalar)
        throw InputError(position_, std::string("expected text, found ") +
                                        (is_map() ? "a mapping" : "a list"));
    return template_ ? template_->render(scope) : text_;
}

Strings Field::texts(const jinja::Scope& scope) const {
    std::vector<const Field*> scalars;
    add_scalars(scope, scalars);
    Strings result;
    for (const Field* scalar : scalars)
        if (const std::string rendered = scalar->text(scope); !trim(rendered).empty())
            result.emplace_back(trim(rendered));
    return result;
}

Strings Field::known_texts(const jinja::Scope& scope) const {
    try {
        if (kind_ == Kind::scalar) return {text(scope)};
        if (kind_ == Kind::conditional) return branch(scope).known_texts(scope);
    } catch (const InputError&) {
        return {text_};
    }
    Strings result;
    for (const auto& child : children_)
        for (const auto& item : child.known_texts(scope))
            result.push_back(is_map() ? child.key_ + "=" + item : item);
    return result;
}

std::vector<const Field*> Field::maps(const jinja::Scope& scope) const {
    if (kind_ == Kind::map) return {this};
    if (kind_ == Kind::conditional) return branch(scope).maps(scope);
    std::vector<const Field*> found;
    for (const auto& item : children_) std::ranges::copy(item.maps(scope), back_inserter(found));
    return found;
}

jinja::Value Field::value(const jinja::Scope& scope) const {
    if (kind_ == Kind::list) {
        jinja::List items;
        for (const auto& item : children_) items.push_back(item.value(scope));
        return items;
    }
    const std::string_view source = trim(text_);
    const bool is_one_expression = source.rfind("${{") == 0 && source.ends_with("}}");
    if (!is_one_expression) return quoted_ ? text(scope) : typed(text(scope));
    if (quoted_) return std::string(trim(text(scope)));
    jinja::Value result = template_->evaluate(scope);
    if (result.is_undefined())
        throw InputError(position_, "this expression has no value", "give its 'if' an 'else'");
    return result;
}

bool Field::skips(const jinja::Scope& scope) const {
    std::vector<const Field*> scalars;
    add_scalars(scope, scalars);
    bool any = false;
    for (const Field* scalar : scalars) {
        const std::string source = scalar->text(scope);
        if (trim(source).empty()) continue;
        const auto condition = scalar->condition_
                                   ? *scalar->condition_
                                   : jinja::Expression(source, dialect, scalar->position_);
        try {
            any |= condition.evaluate(scope).truthy();
        } catch (const InputError& error) {
            // For rattler-build a condition that fails, as on an undefined name, does not hold.
            warn_about(scalar->position_,
                       std::string("this skips nothing where it fails: ") + error.what(),
                       error.hint.empty() ? "if a name may be missing, give it '| default(...)'"
                                          : error.hint);
        }
    }
    return any;
}

void Field::read(const jinja::Scope& scope) const {
    if (role_ == Role::skip) return;
    if (role_ == Role::script || role_ == Role::deferred || role_ == Role::step)
        return read_unevaluated(scope, true);
    if (kind_ == Kind::conditional) return branch(scope).read(scope);
    if (template_) {
        jinja::Scope with_folders(&scope);
        if (role_ != Role::plain)
            for (const char* name : {"BUILD_DIR", "RECIPE_DIR", "SRC_DIR"})
                with_folders.set(name, name);
        if (role_ == Role::license_file)
            for (const char* name : {"BUILD_PREFIX", "PREFIX"}) with_folders.set(name, name);
        template_->render(with_folders);
    }
    for (const auto& child : children_) child.read(scope);
}

void Field::read_unevaluated(const jinja::Scope& scope, bool is_reached) const {
    if (role_ == Role::plain) return read(scope);
    for (const auto& name : mentioned_) scope.find(name);
    if (const auto refusal = template_ ? template_->minijinja_refusal() : std::nullopt) {
        if (is_reached && refusal->is_certain) throw InputError(refusal->error);
        warn_about(refusal->error.position,
                   std::string("a build that gets here fails: ") + refusal->error.what(),
                   refusal->error.hint);
    }
    const bool has_condition = kind_ == Kind::conditional || !(*this)["if"].is_absent();
    for (const auto& child : children_) child.read_unevaluated(scope, is_reached && !has_condition);
}

} // namespace megabuild::recipe::v1
