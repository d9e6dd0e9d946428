#include "spec/bot_update.hpp"

#include "base/hash.hpp"
#include "base/yaml_writer.hpp"
#include "spec/normal_form.hpp"
#include "spec/package_checks.hpp"
#include "spec/text_edits.hpp"

#include <utility>

namespace megabuild::spec {
namespace {

using yaml::Node;

std::string short_checksum(std::string_view text) {
    return sha256(text).substr(0, 8);
}

/// An MD5 or a SHA-256.
bool is_digest(const std::string& text) {
    return (text.size() == 32 || text.size() == 64) &&
           to_lower(text).find_first_not_of("0123456789abcdef") == std::string::npos;
}

using DigestVisitor = std::function<void(Node& digest, const Strings& path)>;

void for_each_digest_under(Node& node, const Strings& path, const DigestVisitor& visit) {
    if (is_digest(node.text)) visit(node, path);
    Strings below = path;
    below.emplace_back();
    for (std::size_t index = 0; index < node.items.size(); ++index) {
        below.back() = std::to_string(index);
        for_each_digest_under(node.items[index], below, visit);
    }
    for (auto& entry : node.entries) {
        below.back() = entry.key;
        // A git commit can have the look of one.
        if (entry.key != "rev") for_each_digest_under(entry.value, below, visit);
    }
}

/// Visits the sources' checksums in a recipe or a spec. The bot finds them in `context` too.
void for_each_digest(Node& root, const DigestVisitor& visit) {
    for (auto& entry : root.entries)
        if (entry.key == "context" || entry.key == "source")
            for_each_digest_under(entry.value, {entry.key}, visit);
}

/// A recipe taken apart into the values that a bot sets, and the rest.
struct RecipeParts {
    explicit RecipeParts(const std::string& body) {
        Node root = normal_form(yaml::parse(body, "recipe.yaml"));
        for (auto& [key, value, _] : entry_made(root, "context").entries) {
            if (key == "version") version = std::exchange(value.text, "");
            if (!number_key.empty() || !has_item(bot_number_keys, key)) continue;
            number_key = key;
            number = std::exchange(value.text, "");
        }
        for_each_digest(root, [&](Node& digest, const Strings&) {
            digests.push_back(std::exchange(digest.text, "a digest"));
        });
        rest = short_checksum(yaml::write(root).text);
    }

    std::string rest, version, number_key, number;
    Strings digests;
};

/// The checksums in a recipe's header, which are of its parts as megabuild wrote them.
struct WrittenParts {
    std::string rest, version, number;
    Strings digests;
};

std::size_t hash_marks_in_values(const Node& node) {
    auto count = static_cast<std::size_t>(std::ranges::count(node.text, '#'));
    for (const auto& item : node.items) count += hash_marks_in_values(item);
    for (const auto& entry : node.entries)
        count += static_cast<std::size_t>(std::ranges::count(entry.key, '#')) +
                 hash_marks_in_values(entry.value);
    return count;
}

/// The bot can lose a comment when it merges conditions, but it never adds one.
bool has_new_comment(const std::string& body, const std::string& generated_body) {
    Strings known, lines = split_lines(body);
    for (const auto& line : split_lines(generated_body))
        if (trim(line).starts_with('#')) known.emplace_back(trim(line));
    std::erase_if(lines, [&](const std::string& line) { return has_item(known, trim(line)); });
    const std::string rest = join(lines, "\n");
    return std::cmp_greater(std::ranges::count(rest, '#'),
                            hash_marks_in_values(yaml::parse(rest, "recipe.yaml")));
}

/// Lays a recipe's new values over the spec's text. Each step is false if its value cannot go in.
class Carrier {
public:
    Carrier(std::string spec_bytes, const RecipeParts& now, const WrittenParts& written)
        : update{.spec_bytes = std::move(spec_bytes)}, spec_(parsed_or_null(update.spec_bytes)),
          now_(now), written_(written) {}

    BotUpdate update;

    bool carry_version() {
        if (!has_new_version()) return true;
        checked_version(yaml::string(now_.version));
        return carry({"version"}, "version", spec_["version"].text, written_.version, now_.version);
    }

    bool carry_number() {
        if (short_checksum(now_.number) == written_.number) return true;
        if (parse_integer(now_.number).value_or(-1) < 0 || now_.number.size() > 9) return false;
        const Strings path = spec_["context"].find(now_.number_key)
                                 ? Strings{"context", now_.number_key}
                                 : Strings{"build", "number"};
        const Node& own = spec_[path[0]][path[1]];
        // The bot puts a plain number in place of an expression. A new version needs no new number.
        if (has_text(own.text, "${{")) return has_new_version() && now_.number == "0";
        return carry(path, "build number", own.is_null() ? "0" : own.text, written_.number,
                     now_.number);
    }

    bool carry_digests() {
        std::map<std::string, std::string> new_by_old;
        for (std::size_t index = 0; index < now_.digests.size(); ++index)
            if (const std::string& digest = now_.digests[index];
                new_by_old.try_emplace(written_.digests[index], digest).first->second != digest)
                return false;
        std::erase_if(new_by_old,
                      [](const auto& pair) { return pair.first == short_checksum(pair.second); });

        Strings in_spec;
        std::size_t replaced = 0;
        for_each_digest(spec_, [&](const Node& digest, const Strings& path) {
            const auto found = new_by_old.find(short_checksum(digest.text));
            const bool is_replaced = found != new_by_old.end() && set(path, found->second);
            in_spec.push_back(is_replaced ? found->second : digest.text);
            replaced += is_replaced ? 1 : 0;
        });
        if (replaced > 0) update.changes.push_back(counted(replaced, "new checksum"));
        return std::ranges::all_of(
            new_by_old, [&](const auto& pair) { return has_item(in_spec, pair.second); });
    }

private:
    bool has_new_version() const { return short_checksum(now_.version) != written_.version; }

    bool carry(const Strings& path, const std::string& label, const std::string& in_spec,
               const std::string& written, const std::string& value) {
        if (in_spec == value) return true;
        if (short_checksum(in_spec) != written || !set(path, value)) return false;
        update.changes.push_back(label + " " + in_spec + " → " + value);
        return true;
    }

    bool set(const Strings& path, const std::string& value) {
        auto edited = with_value(update.spec_bytes, path, value);
        if (edited) update.spec_bytes = *edited;
        return edited.has_value();
    }

    Node spec_;
    const RecipeParts& now_;
    const WrittenParts& written_;
};

std::optional<BotUpdate> update_in(const std::string& on_disk, const std::string& generated,
                                   const Path& spec_file) {
    const Strings header = split_words(part_checksums_in(on_disk));
    if (provenance(on_disk) != Provenance::edited || header.size() < 3) return std::nullopt;
    const WrittenParts written{header[0], header[1], header[2], {header.begin() + 3, header.end()}};
    const RecipeParts now(without_header(on_disk));
    // Any other edit is safe once the spec has it too.
    const bool rest_is_known =
        now.rest == written.rest || part_checksums_in(generated).starts_with(now.rest);
    if (!rest_is_known || now.digests.size() != written.digests.size() ||
        has_new_comment(without_header(on_disk), without_header(generated)))
        return std::nullopt;

    Carrier carrier(read_user_bytes(spec_file), now, written);
    if (!carrier.carry_version() || !carrier.carry_number() || !carrier.carry_digests())
        return std::nullopt;
    return std::move(carrier.update);
}

} // namespace

std::string checksums_of_parts(const std::string& body) {
    const RecipeParts parts(body);
    Strings checksums{parts.rest, short_checksum(parts.version), short_checksum(parts.number)};
    for (const auto& digest : parts.digests) checksums.push_back(short_checksum(digest));
    return join(checksums, " ");
}

std::optional<BotUpdate> find_bot_update(const Path& feedstock, const Generated& generated) {
    const Path recipe = feedstock / "recipe" / "recipe.yaml";
    if (!std::filesystem::is_regular_file(recipe) || !is_inside(feedstock, recipe))
        return std::nullopt;
    try {
        return update_in(read_text(recipe), generated.folder.files.at("recipe.yaml"),
                         feedstock / file_name);
    } catch (const InputError&) {
        // A broken recipe is no bot's work. Whoever would replace it says what is wrong.
        return std::nullopt;
    }
}

std::string bot_update_text(const Generated& generated) {
    if (!generated.bot_update || generated.bot_update->changes.empty()) return "";
    return file_name +
           " takes over from recipe/recipe.yaml: " + join(generated.bot_update->changes, ", ");
}

} // namespace megabuild::spec
