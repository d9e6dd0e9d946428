#include "recipe/v1/names.hpp"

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
    for (const auto& name : split_words("emscripten freebsd linux osx wasi win zos"))
        scope.set(name, name == system);
    for (const auto& name : split_words("aarch64 arm64 armv6l armv7l loongarch64 ppc ppc64 ppc64le "
                                        "riscv32 riscv64 s390x wasm32 x86 x86_64 z"))
        scope.set(name, name == architecture);
    for (const auto& name : split_words("emscriptenwasm32 freebsd64 linux32 linux64 linuxaarch64 "
                                        "linuxarmv6l linuxarmv7l linuxppc64 "
                                        "linuxppc64le linuxriscv64 linuxs390x osx64 osxarm64 "
                                        "wasiwasm32 win32 win64 winarm64 zosz"))
        scope.set(name, name == system + parts.back());
    scope.set("unix", is_unix(platform));
    scope.set("host_platform", platform);
}

jinja::Value pin(const jinja::Arguments& arguments, bool is_subpackage) {
    Pin result{.name = to_lower(arguments.required(0, "name").text()),
               .is_subpackage = is_subpackage,
               .lower_bound = "x.x.x.x.x.x",
               .upper_bound = "x"};
    for (const auto& [name, value] : arguments.named) {
        const std::string text = value.is_none() ? "" : value.text();
        if (name == "exact")
            result.exact = value.truthy();
        else if (name == "lower_bound")
            result.lower_bound = text;
        else if (name == "upper_bound")
            result.upper_bound = text;
        else if (name == "build")
            result.build = text;
        else
            throw jinja::Error("a pin has no argument '" + name + "'",
                               "choose from lower_bound, upper_bound, exact, build");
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
                    return values_.contains(arguments.required(0, "name").text());
                });
        }

    private:
        jinja::Value get(const jinja::Arguments& arguments) const {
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
            lookup("CONDA_BUILD_SYSROOT");
            return function(arguments.required(0, "language").text(), platform, lookup,
                            Format::recipe_yaml);
        });
    scope.define("cdt", [=](const Arguments& arguments) {
        // rattler-build does not take cdt_arch from the variant.
        const auto name_only = [&](const std::string& key) {
            return key == "cdt_name" ? lookup(key) : nullptr;
        };
        return cdt(arguments.required(0, "package").text(), platform, name_only);
    });
    scope.define("match", [](const Arguments& arguments) {
        const jinja::Value& value = arguments.required(0, "value");
        return value.is_undefined() || value.is_none() ||
               match(value.text(), arguments.required(1, "spec").text());
    });
    scope.define("pin_subpackage", [](const Arguments& arguments) { return pin(arguments, true); });
    scope.define("pin_compatible",
                 [](const Arguments& arguments) { return pin(arguments, false); });
    for (const auto& [name, prefix] :
         {std::pair{"is_linux", "linux-"}, {"is_osx", "osx-"}, {"is_windows", "win-"}})
        scope.define(name, [prefix](const Arguments& arguments) {
            return arguments.required(0, "platform").text().starts_with(prefix);
        });
    scope.define("is_unix", [](const Arguments& arguments) {
        return is_unix(arguments.required(0, "platform").text());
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
