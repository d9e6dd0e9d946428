#include "recipe/v0/names.hpp"

#include "variant/selector_names.hpp"

namespace megabuild::recipe::v0 {
namespace {

using jinja::Arguments;
using jinja::Value;

/// Stand-ins for a build's variables, whose folders do not exist yet. They only have to keep the
/// YAML around them valid, and a source's path right.
const std::map<std::string_view, std::string_view> fixed_variables = {
    {"BUILD_PREFIX", "/build_prefix"},
    {"CONDA_BUILD", "1"},
    {"CONDA_BUILD_STATE", "RENDER"},
    {"CPU_COUNT", "1"},
    {"PERL", "/prefix/bin/perl"},
    {"PKG_BUILD_STRING", "placeholder"},
    {"PKG_HASH", placeholder_hash},
    {"PREFIX", "/prefix"},
    {"PY3K", "1"},
    {"PYTHON", "/prefix/bin/python"},
    {"R", "/prefix/bin/R"},
    {"RECIPE_DIR", "."},
    {"SP_DIR", "/prefix/site-packages"},
    {"SRC_DIR", "/work"},
    {"STDLIB_DIR", "/prefix/lib"},
};

struct VersionVariable {
    const char* key;
    std::size_t parts;
    std::string_view separator;
};

const std::map<std::string_view, VersionVariable> version_variables = {
    {"CONDA_LUA", {"lua", 2, "."}},   {"CONDA_NPY", {"numpy", 2, ""}},
    {"CONDA_PERL", {"perl", 2, "."}}, {"CONDA_PY", {"python", 2, ""}},
    {"CONDA_R", {"r_base", 3, "."}},  {"LUA_VER", {"lua", 2, "."}},
    {"NPY_VER", {"numpy", 2, "."}},   {"PERL_VER", {"perl", 2, "."}},
    {"PY_VER", {"python", 2, "."}},   {"R_VER", {"r_base", 3, "."}},
};

bool is_unknown_until_built(const std::string& name) {
    static const Strings names = {"datetime",           "installed",       "load_file_data",
                                  "load_file_regex",    "load_npm",        "time",
                                  "load_setup_py_data", "load_setuptools", "load_str_data"};
    return name.starts_with("GIT_") || name.starts_with("HG_") || name.starts_with("SVN_") ||
           has_item(names, name);
}

/// 310 for Python 3.10.
std::optional<Value> version_number(const std::string* value) {
    const auto number = value ? parse_integer(short_version(*value, 2, "")) : std::nullopt;
    return number ? std::optional<Value>(*number) : std::nullopt;
}

/// `py`, `np` and their relatives.
std::optional<Value> language_name(const std::string& name, const Lookup& lookup) {
    static const Strings python_flags = {"py2k", "py3k", "py26", "py27",
                                         "py33", "py34", "py35", "py36"};
    if (name == "py") return version_number(lookup("python"));
    if (name == "np") return version_number(lookup("numpy"));
    if (const auto* perl = name == "pl" ? lookup("perl") : nullptr) return *perl;
    if (const auto* lua = name.starts_with("lua") ? lookup("lua") : nullptr) {
        if (name == "lua") return *lua;
        if (name == "luajit") return lua->starts_with('2');
    }
    if (const auto* python = has_item(python_flags, name) ? lookup("python") : nullptr)
        return name == "py" + (name.ends_with('k') ? short_version(*python, 1, "") + "k"
                                                   : short_version(*python, 2, ""));
    return std::nullopt;
}

/// A variant's value as selectors see it.
Value typed(const std::string& text) {
    if (const auto number = parse_integer(text)) return *number;
    const std::string word = to_lower(text);
    return word == "true" || word == "false" ? Value(word == "true") : Value(text);
}

/// An exact pin lacks the build string, whose hash needs a solve.
std::string pin_subpackage(const Arguments& arguments, const Document* document) {
    std::string name = arguments.required(0, "subpackage_name").text();
    if (!document) return name;
    const auto place = document->output_places.find(name);
    const Package& package =
        place == document->output_places.end() ? document->top : document->outputs[place->second];
    if (package.name != name || package.version.empty()) return name;
    if (arguments.optional(3, "exact", false).truthy()) return name + " " + package.version;

    const auto bound = [&](std::size_t index, const char* parameter, const char* usual) {
        const Value value = arguments.optional(index, parameter, usual);
        return value.truthy() ? value.text() : "";
    };
    return name + " " +
           pinned_range(package.version, bound(1, "min_pin", "x.x.x.x.x.x"),
                        bound(2, "max_pin", "x"));
}

/// `environ`, which also holds the variables of a build.
class Environment : public jinja::Object {
public:
    explicit Environment(jinja::Scope::Resolver find) : find_(std::move(find)) {}

    Value item(const Value& key) override {
        return find_(key.text()).value_or(Value::undefined(key.text()));
    }

    Value attribute(const std::string& name) override {
        if (name != "get") return item(name);
        return Value::function([find = find_](const Arguments& arguments) {
            return find(arguments.required(0, "key").text())
                .value_or(arguments.optional(1, "default", Value::none()));
        });
    }

private:
    jinja::Scope::Resolver find_;
};

} // namespace

InputError needs_the_source(const Position& where, const std::string& what) {
    return {where, what + " depends on a value that is not known before the source is fetched",
            "megabuild downloads nothing to render: replace GIT_*, load_file_regex and the like "
            "with a {% set %}"};
}

std::string short_version(const std::string& value, std::size_t parts, std::string_view separator) {
    Strings kept = split(value.substr(0, value.find(' ')), '.');
    std::erase(kept, "*");
    kept.resize(std::min(kept.size(), parts));
    return join(kept, separator);
}

Names::Names(const Setting& setting)
    : setting_(setting),
      platform_(variant::selector_names(setting.target_platform, setting.environment)) {
    platform_.set("build_platform", setting.build_platform);
}

jinja::Scope Names::for_selectors(const Lookup& lookup) const {
    jinja::Scope scope;
    scope.resolve_with([this, &lookup](const std::string& name) -> std::optional<Value> {
        if (auto value = platform_.find(name)) return value;
        if (auto value = language_name(name, lookup)) return value;
        const std::string* text = lookup(name);
        return text ? std::optional(typed(*text)) : std::nullopt;
    });
    return scope;
}

jinja::Scope Names::for_jinja(const Lookup& lookup, const Package& top,
                              const std::shared_ptr<Placeholder>& placeholder,
                              const Document* pinned) const {
    const auto variable = [this, &lookup, &top,
                           placeholder](const std::string& name) -> std::optional<Value> {
        if (const std::string* text = lookup(name)) return *text;
        if (is_unknown_until_built(name)) return std::shared_ptr<jinja::Object>(placeholder);
        return build_variable(name, lookup, top);
    };
    jinja::Scope scope(&platform_);
    scope.set("environ", std::shared_ptr<jinja::Object>(std::make_shared<Environment>(variable)));
    scope.define("pin_subpackage", [pinned](const Arguments& arguments) {
        return pin_subpackage(arguments, pinned);
    });
    scope.resolve_with([this, &lookup, variable](const std::string& name) {
        if (auto value = function(name, lookup)) return value;
        if (auto value = variable(name)) return value;
        return language_name(name, lookup);
    });
    return scope;
}

std::optional<Value> Names::build_variable(const std::string& name, const Lookup& lookup,
                                           const Package& top) const {
    const std::string& platform = setting_.target_platform;
    if (name == "PKG_NAME") return top.name;
    if (name == "PKG_VERSION") return top.version;
    if (name == "PKG_BUILDNUM") return std::to_string(top.build_number);
    if (name == "SUBDIR") return platform;
    if (name == "ARCH") return split(platform, '-').back();
    if (name == "SHLIB_EXT")
        return platform.starts_with("win-")   ? ".dll"
               : platform.starts_with("osx-") ? ".dylib"
                                              : ".so";
    if (const auto fixed = fixed_variables.find(name); fixed != fixed_variables.end())
        return fixed->second;
    if (const auto found = version_variables.find(name); found != version_variables.end()) {
        const auto& [key, parts, separator] = found->second;
        if (const std::string* version = lookup(key))
            return short_version(*version, parts, separator);
    }
    const auto inherited = setting_.environment.find(name);
    return inherited == setting_.environment.end() ? std::nullopt
                                                   : std::optional<Value>(inherited->second);
}

std::optional<Value> Names::function(const std::string& name, const Lookup& lookup) const {
    const std::string& platform = setting_.target_platform;
    if (name == "compiler" || name == "stdlib") {
        return Value::function(
            [&, toolchain = name == "compiler" ? compiler : stdlib](const Arguments& arguments) {
                return toolchain(arguments.required(0, "language").text(), platform, lookup,
                                 Format::meta_yaml);
            });
    }
    if (name == "cdt") {
        return Value::function([&](const Arguments& arguments) {
            return cdt(arguments.required(0, "package_name").text(), platform, lookup);
        });
    }
    // This pin needs a solve. Like conda-build before it has one, it gives the bare name.
    if (name == "pin_compatible")
        return Value::function([](const Arguments& arguments) {
            return arguments.required(0, "package_name").text();
        });
    if (name == "resolved_packages")
        return Value::function([](const Arguments&) { return jinja::List{}; });
    if (name == "ccache") return Value::function([](const Arguments&) { return "ccache"; });
    return std::nullopt;
}

} // namespace megabuild::recipe::v0
