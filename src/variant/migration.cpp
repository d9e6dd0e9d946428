#include "variant/migration.hpp"

#include "variant/version.hpp"

#include <sstream>
#include <utility>

namespace megabuild::variant {
namespace {

/// The values of zipped keys at one position.
using Row = Values;

Strings scalars_of(const yaml::Node& node) {
    return node.is_scalar() ? Strings{node.text} : yaml::texts_of(node.items);
}

bool holds(const Values& values, const std::string& text) {
    return std::ranges::any_of(values, [&](const Value& value) { return value.text == text; });
}

/// Ranks a key's values by the migration's `ordering` for it, or else as versions.
class Order {
public:
    Order(const Layer& migration, std::string key)
        : key_(std::move(key)), ordering_(migration.migrator["ordering"][key_]),
          ranked_(scalars_of(ordering_)) {}

    bool is_explicit() const { return !ranked_.empty(); }

    bool operator()(const Value& left, const Value& right) const {
        if (is_explicit()) return rank(left) < rank(right);
        const auto first = as_version(left.text), second = as_version(right.text);
        return is_version(first) && is_version(second) ? compare_versions(first, second) < 0
                                                       : first < second;
    }

    std::ptrdiff_t rank(const Value& value) const {
        const auto found = std::ranges::find(ranked_, value.text);
        if (found == ranked_.end())
            throw InputError(
                ordering_.position,
                "the ordering of '" + key_ + "' lacks the value '" + value.text + "' from " +
                    value.origin.text(),
                "add it to the ordering, and set 'use_local: true' in the feedstock's copy");
        return found - ranked_.begin();
    }

private:
    static std::string as_version(const std::string& text) {
        return replace_all(replace_all(text, " ", "."), "*", "1");
    }

    std::string key_;
    const yaml::Node& ordering_;
    Strings ranked_;
};

Values highest_by_position(Values old_values, const Values& new_values, const Order& order) {
    for (std::size_t index = 0; index < new_values.size(); ++index) {
        if (index == old_values.size())
            old_values.push_back(new_values[index]);
        else if (order(old_values[index], new_values[index]))
            old_values[index] = new_values[index];
    }
    return old_values;
}

Values merged(const Values& old_values, const Layer& migration, const std::string& key) {
    const WrittenList& list = migration.lists.at(key);
    const Order order(migration, key);
    if (!order.is_explicit()) return highest_by_position(old_values, list.values, order);

    std::map<std::ptrdiff_t, Value> pool;
    for (const Values* side : {&old_values, &list.values})
        for (const auto& value : *side) pool.emplace(order.rank(value), value);
    const auto length = std::max(old_values.size(), list.values.size());
    if (pool.size() == 1) return Values(length, old_values.front());
    if (pool.size() < length)
        throw InputError(list.position,
                         "'" + key + "' repeats values, so its ordering cannot choose " +
                             counted(length, "value") + " from " + std::to_string(pool.size()));
    Values highest;
    for (auto at = std::prev(pool.end(), static_cast<std::ptrdiff_t>(length)); at != pool.end();
         ++at)
        highest.push_back(at->second);
    return highest;
}

/// The migration's values for a key that is zipped with its primary key.
const Values& partner_values(const Layer& migration, const std::string& key,
                             const std::string& primary, const Strings& group) {
    const WrittenList& primary_list = migration.lists.at(primary);
    const auto found = migration.lists.find(key);
    if (found == migration.lists.end() || found->second.values.size() < primary_list.values.size())
        throw InputError(primary_list.position,
                         "this migration extends '" + primary + "' but not '" + key +
                             "', in the zip group [" + join(group, ", ") + "]",
                         "give '" + key + "' " + counted(primary_list.values.size(), "value") +
                             " here too");
    return found->second.values;
}

Values& existing_values(Config& config, const std::string& key, const Position& named_at) {
    const auto found = config.values.own.find(key);
    if (found == config.values.own.end())
        throw InputError(named_at,
                         "this migration needs the key '" + key +
                             "', which has no value on this platform",
                         "define it in conda_build_config.yaml");
    return found->second;
}

std::vector<Row> rows_of(Config& config, const Strings& group, const Position& where) {
    std::vector<Row> rows(existing_values(config, group.front(), where).size());
    for (const auto& key : group) {
        const Values& values = existing_values(config, key, where);
        if (values.size() != rows.size())
            throw InputError(where, "'" + key + "' has " + counted(values.size(), "value") +
                                        " and '" + group.front() + "' has " +
                                        std::to_string(rows.size()) + ", in the zip group [" +
                                        join(group, ", ") + "]");
        for (std::size_t index = 0; index < rows.size(); ++index)
            rows[index].push_back(values[index]);
    }
    return rows;
}

void store_rows(Config& config, const Strings& group, const std::vector<Row>& rows) {
    for (std::size_t column = 0; column < group.size(); ++column) {
        Values& values = config.values.own[group[column]];
        values.clear();
        for (const auto& row : rows) values.push_back(row[column]);
    }
}

void sort_rows(std::vector<Row>& rows, const Strings& group, const Layer& migration,
               const std::string& primary) {
    const auto column = std::ranges::find(group, primary) - group.begin();
    const Order order(migration, primary);
    std::ranges::stable_sort(rows, [&](const Row& left, const Row& right) {
        return order(left[column], right[column]);
    });
}

/// Puts `additional_zip_keys` in the primary key's group, and returns those that were not there.
Strings join_group(Config& config, const Layer& migration, const std::string& primary) {
    const yaml::Node& additional = migration.migrator["additional_zip_keys"];
    const auto length =
        existing_values(config, primary, migration.lists.at(primary).position).size();
    Strings joined;
    for (const auto& key : scalars_of(additional)) {
        if (has_item(config.group_or_key(primary), key)) continue;
        if (!config.group_of(primary))
            config.zip_groups.push_back({{primary}, additional.position});
        for (auto& group : config.zip_groups)
            if (has_item(group.keys, primary)) group.keys.push_back(key);
        Values& values = existing_values(config, key, additional.position);
        if (values.size() == 1) values = Values(length, values.front());
        joined.push_back(key);
    }
    return joined;
}

void add_rows(Config& config, const Layer& migration, const std::string& primary) {
    const Strings joined = join_group(config, migration, primary);

    std::map<std::string, Values> ordered_keys;
    for (const auto& entry : migration.migrator["ordering"].entries) {
        const std::string& key = entry.key;
        if (key != primary && !has_item(joined, key) && config.has(key) &&
            migration.lists.contains(key))
            ordered_keys[key] = merged(config.values.at(key), migration, key);
    }

    const Strings group = config.group_or_key(primary);
    const WrittenList& added = migration.lists.at(primary);
    std::map<Strings, Row> distinct;
    for (auto& row : rows_of(config, group, added.position)) distinct.emplace(texts(row), row);
    bool has_new_row = false;
    for (std::size_t index = 0; index < added.values.size(); ++index) {
        Row row;
        for (const auto& key : group)
            row.push_back(partner_values(migration, key, primary, group)[index]);
        has_new_row |= distinct.emplace(texts(row), row).second;
    }
    if (has_new_row) {
        std::vector<Row> rows;
        for (const auto& [_, row] : distinct) rows.push_back(row);
        sort_rows(rows, group, migration, primary);
        store_rows(config, group, rows);
    }
    for (auto& [key, values] : ordered_keys) config.values.own[key] = std::move(values);
}

void remove_row(Config& config, const Layer& migration, const std::string& primary) {
    const WrittenList& removed = migration.lists.at(primary);
    if (removed.values.size() != 1)
        throw InputError(removed.position, "key_remove takes one value of '" + primary + "'");
    const std::string& text = removed.values.front().text;
    if (!config.has(primary) || !holds(config.values.at(primary), text)) return;

    const Strings group = config.group_or_key(primary);
    const auto column = std::ranges::find(group, primary) - group.begin();
    std::vector<Row> rows;
    Keys seen{text};
    for (auto& row : rows_of(config, group, removed.position))
        if (seen.insert(row[column].text).second) rows.push_back(std::move(row));
    if (rows.empty())
        throw InputError(removed.position,
                         "this migration removes the last value of '" + primary + "'");
    sort_rows(rows, group, migration, primary);
    store_rows(config, group, rows);
}

/// Merges a primary key, and gives its partners their values from the rows that survive. Returns
/// the keys done.
Strings merge_group(Config& config, const Layer& migration, const std::string& primary) {
    Strings group = config.group_or_key(primary);
    for (const auto& declared : migration.zip_groups)
        if (!config.group_of(primary) && has_item(declared.keys, primary)) group = declared.keys;

    const WrittenList& list = migration.lists.at(primary);
    Values pool = config.values.at(primary);
    const Values survivors = merged(pool, migration, primary);
    pool.insert(pool.end(), list.values.begin(), list.values.end());
    for (const auto& key : group) {
        if (key == primary) continue;
        Values& values = existing_values(config, key, list.position);
        Values partners = std::exchange(values, {});
        const Values& added = partner_values(migration, key, primary, group);
        partners.insert(partners.end(), added.begin(), added.end());
        // Where both sides have a surviving value, the older row wins.
        for (std::size_t index = 0; index < std::min(pool.size(), partners.size()); ++index)
            if (values.size() < survivors.size() && holds(survivors, pool[index].text))
                values.push_back(partners[index]);
    }
    config.values.own[primary] = survivors;
    return group;
}

void merge_zip_groups(std::vector<ZipGroup>& groups, const std::vector<ZipGroup>& added) {
    const bool had_groups = !groups.empty();
    for (const auto& group : added) {
        std::erase_if(groups, [&](const ZipGroup& old_group) {
            return std::ranges::all_of(old_group.keys,
                                       [&](const auto& key) { return has_item(group.keys, key); });
        });
        groups.push_back(group);
    }
    if (had_groups && !added.empty())
        for (auto& group : groups) std::ranges::sort(group.keys);
}

void merge(Config& config, const Layer& migration) {
    Keys done;
    for (const auto& primary : scalars_of(migration.migrator["primary_key"]))
        if (migration.lists.contains(primary) && config.has(primary))
            for (auto& key : merge_group(config, migration, primary)) done.insert(std::move(key));
    for (const auto& [key, list] : migration.lists) {
        if (done.contains(key)) continue;
        Values& values =
            config.extended.contains(key) ? config.extended[key] : config.values.own[key];
        values = values.empty() ? list.values : merged(values, migration, key);
    }
    for (const auto& [package, pins] : migration.pin_run_as_build)
        config.pin_run_as_build[package] = pins;
    merge_zip_groups(config.zip_groups, migration.zip_groups);
}

} // namespace

double timestamp_of(const Layer& migration) {
    if (!migration.timestamp.is_scalar()) return -1;
    std::istringstream stream(migration.timestamp.text);
    stream.imbue(std::locale::classic());
    double seconds = 0;
    if (!(stream >> seconds) || !stream.eof())
        throw InputError(migration.timestamp.position, "migrator_ts must be a number");
    return seconds;
}

void migrate(Config& config, const Layer& migration) {
    const yaml::Node& operation = migration.migrator["operation"];
    if (operation.text.empty()) return merge(config, migration);

    const Strings operations{"key_add", "key_remove"};
    if (!has_item(operations, operation.text))
        throw InputError(operation.position, "unknown operation '" + operation.text + "'",
                         suggest(operation.text, operations));
    const yaml::Node& primary = migration.migrator["primary_key"];
    if (!primary.is_scalar())
        throw InputError(operation.position, operation.text + " needs one primary_key");
    if (!migration.lists.contains(primary.text)) return;
    if (operation.text == "key_add")
        add_rows(config, migration, primary.text);
    else
        remove_row(config, migration, primary.text);
}

} // namespace megabuild::variant
