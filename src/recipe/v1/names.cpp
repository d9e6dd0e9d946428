#include "recipe/v1/names.hpp"

#include "recipe/file_name.hpp"

namespace megabuild::recipe::v1 {
namespace {

constexpr char pin_separator = '\x01';

bool is_unix(std::string_view platform) {
    return platform.starts_with("linux-") || platform.starts_with("osx-") ||
           platform.starts_with("freebsd-") || platform.starts_with("emscripten-");
}

void add_platform_flags(const std::string& platform, jinja::Scope& scope) {
    const Strings parts = split(platform, '-');
    const std::string& system = parts.front();
    const std::string architecture = parts.back() == "64"   ? "x86_64"
                                     : parts.back() == "32" ? "x86"
                                                            : parts.back();
    for (const auto& name :
         split_words("android emscripten freebsd ios iossimulator linux osx wasi win zos"))
        scope.set(name, name == system);
    for (const auto& name : split_words("aarch64 arm64 armv6l armv7l loongarch64 ppc ppc64 ppc64le "
                                        "riscv32 riscv64 s390x wasm32 wasm64 x86 x86_64 z"))
        scope.set(name, name == architecture);
    for (const auto& name : split_words("emscriptenwasm32 freebsd64 linux32 linux64 linuxaarch64 "
                                        "linuxarmv6l linuxarmv7l linuxppc64 "
                                        "linuxppc64le linuxriscv64 linuxs390x osx64 osxarm64 "
                                        "wasiwasm32 win32 win64 winarm64 zosz"))
        scope.set(name, name == system + parts.back());
    scope.set("unix", is_unix(platform));
    scope.set("host_platform", platform);
    scope.set("SHLIB_EXT", system == "win"     ? ".dll"
                           : system == "osx"   ? ".dylib"
                           : system == "linux" ? ".so"
                                               : ".not_implemented");
}

/// rattler-build's functions take a fixed number of arguments by position, and only `by_name`
/// by name.
void require_arguments(const jinja::Arguments& given, const std::string& function,
                       std::size_t count, const Strings& by_name = {}) {
    for (const auto& [name, _] : given.named)
        if (!has_item(by_name, name))
            throw jinja::Error(function + "() has no argument named '" + name + "'",
                               suggest(name, by_name));
    if (given.positional.size() != count)
        throw jinja::Error(function + "() takes " + counted(count, "argument") + " by position",
                           by_name.empty() ? ""
                                           : "give the others by name: " + join(by_name, ", "));
}

/// rattler-build reads the spec of `match` strictly. Each of its terms needs an operator or a
/// star, and only `!=` may have both.
void require_strict_spec(const std::string& spec) {
    for (const auto& written : split(replace_all(spec, "|", ","), ',')) {
        std::string term(trim(written));
        std::erase_if(term, [](char letter) { return letter == '(' || letter == ')'; });
        const bool has_operator = term.find_first_of("<>=~") == 0, has_star = term.ends_with('*');
        if (has_text(term, " ") || (has_operator == has_star && !term.starts_with("!=")))
            throw jinja::Error(
                "rattler-build refuses the version spec '" + spec + "'",
                "write each part as in '3.12.*', '==3.12' or '>=3.12', with no space");
    }
}

std::string platform_argument(const jinja::Arguments& arguments, const std::string& function) {
    require_arguments(arguments, function, 1);
    std::string platform = arguments.positional[0].text();
    if (platform != "noarch" && !has_text(platform, "-"))
        throw jinja::Error("'" + platform + "' is not a platform", "write one as in 'linux-64'");
    return platform;
}

jinja::Value pin(const jinja::Arguments& arguments, bool is_subpackage) {
    require_arguments(arguments, is_subpackage ? "pin_subpackage" : "pin_compatible", 1,
                      {"lower_bound", "upper_bound", "exact", "build"});
    Pin result{.name = to_lower(arguments.positional[0].text()),
               .is_subpackage = is_subpackage,
               .lower_bound = "x.x.x.x.x.x",
               .upper_bound = "x"};
    try {
        check_package_name(result.name, {});
    } catch (const InputError& error) {
        throw jinja::Error(error.what(), error.hint);
    }
    for (const auto& [name, value] : arguments.named) {
        const std::string text = value.is_none() ? "" : value.text();
        if (name == "lower_bound") result.lower_bound = text;
        if (name == "upper_bound") result.upper_bound = text;
        if (name == "build") result.build = text;
        if (name != "exact") continue;
        if (!value.is_boolean() || arguments.named.size() > 1)
            throw jinja::Error("'exact' must be true or false, with no bound or build beside it");
        // Even `exact=false` takes away the default bounds.
        result.exact = value.truthy();
        result.lower_bound = result.upper_bound = "";
    }
    return result.encoded();
}

jinja::Value environment_object(const std::map<std::string, std::string>& environment) {
    class Variables final : public jinja::Object {
    public:
        explicit Variables(std::map<std::string, std::string> values)
            : values_(std::move(values)) {}

        jinja::Value attribute(const std::string& name) override {
            if (name == "get")
                return jinja::Value::function(
                    [this](const auto& arguments) { return get(arguments); });
            if (name != "exists") return jinja::Value::undefined("env." + name);
            return jinja::Value::function(
                [this](const jinja::Arguments& arguments) -> jinja::Value {
                    require_arguments(arguments, "env.exists", 1);
                    return values_.contains(arguments.required(0, "name").text());
                });
        }

    private:
        jinja::Value get(const jinja::Arguments& arguments) const {
            require_arguments(arguments, "env.get", 1, {"default"});
            const std::string name = arguments.required(0, "name").text();
            if (const auto found = values_.find(name); found != values_.end()) return found->second;
            if (const jinja::Value* fallback = arguments.find(1, "default"))
                return fallback->text();
            throw jinja::Error("the environment variable " + name +
                                   " is not set while jobs are planned",
                               "write env.get(\"" + name + "\", default=\"...\")");
        }

        std::map<std::string, std::string> values_;
    };
    return std::shared_ptr<jinja::Object>(std::make_shared<Variables>(environment));
}

} // namespace

std::string Pin::encoded() const {
    return join({"", name, is_subpackage ? "subpackage" : "", exact ? "exact" : "", lower_bound,
                 upper_bound, build, ""},
                {&pin_separator, 1});
}

std::optional<Pin> Pin::decode(const std::string& requirement) {
    if (!requirement.starts_with(pin_separator)) return std::nullopt;
    Strings parts = split(requirement, pin_separator);
    parts.resize(7);
    return Pin{parts[1], !parts[2].empty(), !parts[3].empty(), parts[4], parts[5], parts[6]};
}

jinja::Scope built_in_names(const Setting& setting, const Lookup& lookup) {
    using jinja::Arguments;
    const std::string& platform = setting.target_platform;

    jinja::Scope scope;
    add_platform_flags(platform, scope);
    scope.set("env", environment_object(setting.environment));

    for (const auto& [name, function] : {std::pair{"compiler", &compiler}, {"stdlib", &stdlib}})
        scope.define(name, [=](const Arguments& arguments) {
            require_arguments(arguments, name, 1);
            lookup("CONDA_BUILD_SYSROOT");
            return function(arguments.required(0, "language").text(), platform, lookup,
                            Format::recipe_yaml);
        });
    scope.define("cdt", [=](const Arguments& arguments) {
        require_arguments(arguments, "cdt", 1);
        // rattler-build does not take cdt_arch from the variant.
        const auto name_only = [&](const std::string& key) {
            return key == "cdt_name" ? lookup(key) : nullptr;
        };
        return cdt(arguments.required(0, "package").text(), platform, name_only);
    });
    scope.define("match", [](const Arguments& arguments) {
        const jinja::Value& value = arguments.required(0, "value");
        require_arguments(arguments, "match", 2);
        if (value.is_undefined() || value.is_none()) return true;
        require_strict_spec(arguments.positional[1].text());
        return match(value.text(), arguments.positional[1].text());
    });
    scope.define("pin_subpackage", [](const Arguments& arguments) { return pin(arguments, true); });
    scope.define("pin_compatible",
                 [](const Arguments& arguments) { return pin(arguments, false); });
    for (const auto& [name, prefix] : {std::pair{"is_android", "android-"},
                                       {"is_ios", "ios"},
                                       {"is_linux", "linux-"},
                                       {"is_osx", "osx-"},
                                       {"is_windows", "win-"}})
        scope.define(name, [=](const Arguments& arguments) {
            return platform_argument(arguments, name).starts_with(prefix);
        });
    scope.define("is_unix", [](const Arguments& arguments) {
        return is_unix(platform_argument(arguments, "is_unix"));
    });
    scope.define("load_from_file", [](const Arguments&) -> jinja::Value {
        throw jinja::Error("load_from_file() is not supported", "write the value in 'context'");
    });
    return scope;
}

Strings build_variables(const std::string& platform) {
    const std::string common =
        "BUILD CPU_COUNT EDITOR HOME LANG LC_ALL PATH SHELL SHLIB_EXT TERM USER ";
    const std::string on_unix = common + "CMAKE_GENERATOR PKG_CONFIG_PATH SSL_CERT_FILE ";
    if (platform.starts_with("linux-"))
        return split_words(on_unix + "DEJAGNU DISPLAY LD_RUN_PATH QEMU_LD_PREFIX QEMU_UNAME");
    if (platform.starts_with("osx-"))
        return split_words(on_unix + "MACOSX_DEPLOYMENT_TARGET OSX_ARCH");
    if (platform.starts_with("win-"))
        return split_words(
            common +
            "CYGWIN_PREFIX INCLUDE LIB LIBRARY_BIN LIBRARY_INC LIBRARY_LIB LIBRARY_PREFIX SCRIPTS");
    return split_words(common);
}

} // namespace megabuild::recipe::v1
