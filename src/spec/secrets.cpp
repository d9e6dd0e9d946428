#include "spec/secrets.hpp"

#include "base/url.hpp"
#include "spec/expressions.hpp"

namespace megabuild::spec {
namespace {

bool holds_secret(const std::string& address) {
    try {
        return !Url(replace_all(address, "%", "%25")).secrets().empty();
    } catch (const InputError&) {
        // A password with an unescaped / or # keeps the address from parsing.
        return has_text(address, "@");
    }
}

} // namespace

void refuse_secret(const std::string& text, const Position& position) {
    // Each template becomes a digit, which is valid in any part of an address, even the port.
    const std::string address = with_templates_as(text, "1");
    if (has_text(address, "://") && holds_secret(address))
        throw InputError(position,
                         "this address holds a user name, password or token, which would be "
                         "written into recipe/ and into each package",
                         "take it out, and give it to git's credential helper for a 'git' source, "
                         "or put it in the file that RATTLER_AUTH_FILE names for a 'url'");
}

void refuse_secrets(const yaml::Node& node) {
    refuse_secret(node.text, node.position);
    for (const auto& item : node.items) refuse_secrets(item);
    for (const auto& entry : node.entries) refuse_secrets(entry.value);
}

} // namespace megabuild::spec
