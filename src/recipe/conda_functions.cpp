#include "recipe/conda_functions.hpp"

#include "jinja/value.hpp"
#include "variant/version.hpp"

namespace megabuild::recipe {
namespace {

constexpr std::string_view digits = "0123456789";

std::string default_compiler(const std::string& language, const std::string& platform,
                             Format format) {
    const bool is_v1 = format == Format::recipe_yaml;
    if (language == "fortran") return is_v1 && platform.starts_with("win-") ? "flang" : "gfortran";
    if (language != "c" && language != "cxx") return language;
    if (platform.starts_with("win-")) return is_v1 ? "vs2022" : "vs2017";
    if (platform.starts_with("emscripten-")) return "emscripten";
    if (platform.starts_with("osx-")) return language == "c" ? "clang" : "clangxx";
    return language == "c" ? "gcc" : "gxx";
}

std::string toolchain_package(const std::string& name, const std::string& platform,
                              const std::string* version, Format format) {
    const std::string package = name + "_" + platform;
    if (!version || version->empty()) return package;
    if (version->find_first_of("<>=!~*|, ") != std::string::npos) return package + " " + *version;
    return format == Format::recipe_yaml ? package + " =" + *version
                                         : package + " " + *version + ".*";
}

bool is_pattern(std::string_view bound) {
    return bound.find_first_not_of("x.") == std::string_view::npos;
}

/// The first version that a pin on these components excludes: 1.2 gives 1.3.0a0, and 9d gives 10a.
std::string next_version(Strings components) {
    std::string& last = components.back();
    const auto start = last.rfind('!') + 1;
    const auto end = std::min(last.find_first_not_of(digits, start), last.size());
    const auto number = parse_integer(last.substr(start, end - start)).value_or(0);
    last = last.substr(0, start) + std::to_string(number + 1) + (end < last.size() ? "a" : ".0a0");
    return join(components, ".");
}

} // namespace

std::string compiler(const std::string& language, const std::string& platform, const Lookup& lookup,
                     Format format) {
    const std::string key =
        (format == Format::recipe_yaml ? variant::key_of(language) : language) + "_compiler";
    const std::string* name = lookup(key);
    return toolchain_package(name ? *name : default_compiler(language, platform, format), platform,
                             lookup(key + "_version"), format);
}

std::string stdlib(const std::string& language, const std::string& platform, const Lookup& lookup,
                   Format format) {
    const std::string key =
        (format == Format::recipe_yaml ? variant::key_of(language) : language) + "_stdlib";
    const std::string* name = lookup(key);
    if (!name && format == Format::recipe_yaml)
        throw jinja::Error("stdlib('" + language + "') needs the variant key '" + key + "'",
                           "define it in variants.yaml");
    return toolchain_package(name ? *name : language, platform, lookup(key + "_version"), format);
}

std::string cdt(const std::string& package, const std::string& platform, const Lookup& lookup) {
    const std::string architecture = split(platform, '-').back();
    const bool is_x86 = architecture == "64" || architecture == "32";
    const std::string *name = lookup("cdt_name"), *chosen_architecture = lookup("cdt_arch");
    const std::string usual_architecture = !is_x86                ? architecture
                                           : architecture == "64" ? "x86_64"
                                                                  : "i686";
    const std::string suffix = "-" +
                               (name     ? *name
                                : is_x86 ? "cos6"
                                         : "cos7") +
                               "-" +
                               (chosen_architecture ? *chosen_architecture : usual_architecture);
    return std::string(package).insert(std::min(package.find(' '), package.size()), suffix);
}

std::string pinned_range(const std::string& version, const std::string& lower_bound,
                         const std::string& upper_bound) {
    const Strings components = split(version.substr(0, version.find('+')), '.');
    Strings bounds;
    if (!lower_bound.empty()) {
        Strings kept = components;
        kept.resize(std::min(kept.size(), split(lower_bound, '.').size()));
        bounds.push_back(">=" + (is_pattern(lower_bound) ? join(kept, ".") : lower_bound));
    }
    if (!upper_bound.empty()) {
        Strings kept = components;
        kept.resize(split(upper_bound, '.').size(), "0");
        bounds.push_back("<" + (is_pattern(upper_bound) ? next_version(kept) : upper_bound));
    }
    return join(bounds, ",");
}

bool match(const std::string& value, const std::string& spec) {
    std::string_view version = std::string_view(value).substr(0, value.find(' '));
    while (version.ends_with('*') || version.ends_with('.')) version.remove_suffix(1);
    if (!variant::is_version(version))
        throw jinja::Error("match() needs a version, and got '" + value + "'");
    try {
        return variant::version_matches(version, spec);
    } catch (const InputError& error) {
        throw jinja::Error(error.what(), error.hint);
    }
}

std::string package_name(std::string_view requirement) {
    requirement = trim(requirement);
    requirement = requirement.substr(0, requirement.find_first_of(" \t<>=!~[;"));
    return std::string(requirement.substr(requirement.rfind(':') + 1));
}

} // namespace megabuild::recipe
