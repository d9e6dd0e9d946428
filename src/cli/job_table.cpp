#include "cli/job_table.hpp"

#include "base/colour.hpp"
#include "base/table.hpp"
#include "plan/factors.hpp"
#include "plan/selection.hpp"

#include <format>

namespace megabuild::cli {
namespace {

/// A heading, and a cell for each job.
using Column = Strings;
using Columns = std::vector<Column>;

/// "libx, x (3.12 3.13)"
std::string packages_text(const plan::Job& job) {
    struct Builds {
        Strings pythons;
        std::size_t count = 0;
    };
    Strings names;
    std::map<std::string, Builds> by_name;
    for (const auto& output : job.outputs) {
        Builds& builds = by_name[output.name];
        if (builds.count++ == 0) names.push_back(output.name);
        if (const auto python = python_of(output); !python.empty())
            add_once(builds.pythons, python);
    }
    for (auto& name : names) {
        const auto& [pythons, count] = by_name.at(name);
        if (!pythons.empty()) name += " (" + join(pythons, " ") + ")";
        if (count > std::max<std::size_t>(pythons.size(), 1))
            name += " in " + counted(count, "variant");
    }
    return join(names, ", ");
}

Column column_of(const std::string& heading, const std::vector<plan::Job>& jobs,
                 const std::function<std::string(const plan::Job&)>& cell) {
    Column column{to_upper(heading)};
    std::ranges::transform(jobs, std::back_inserter(column), cell);
    return column;
}

Columns axis_columns(const project::Project& project, const std::vector<plan::Job>& jobs) {
    Columns columns;
    if (!project.spec) {
        for (const auto& factor : plan::factors_of(jobs))
            columns.push_back(column_of(factor.name, jobs, [&](const plan::Job& job) {
                return plan::factor_value(job, factor.key);
            }));
        return columns;
    }
    for (const auto& axis : project.spec->matrix.axes)
        if (axis.per_core)
            columns.push_back(column_of(axis.name, jobs, [&](const plan::Job& job) {
                return axes_of(project, job).at(axis.name);
            }));
    return columns;
}

std::size_t column_width(const Column& column) {
    return std::ranges::max(column, {}, &std::string::size).size();
}

std::size_t table_width(const Columns& columns) {
    std::size_t width = 0;
    for (const auto& column : columns) width += column_width(column) + 2;
    return width - 2;
}

/// Puts a number in place of each list of packages, and returns the lines that explain the numbers.
/// If all jobs have one list, its column goes.
std::string move_packages_below(Columns& columns, std::size_t width) {
    Column& column = columns.back();
    Strings lists;
    for (auto cell = column.begin() + 1; cell != column.end(); ++cell) {
        add_once(lists, *cell);
        *cell = std::format("[{}]", std::ranges::find(lists, *cell) - lists.begin() + 1);
    }
    if (lists.size() == 1) {
        columns.pop_back();
        return folded("Each job builds " + lists[0], width, "  ");
    }
    std::string text;
    for (std::size_t index = 0; index < lists.size(); ++index)
        text += folded(std::format("[{}] {}", index + 1, lists[index]), width, "    ");
    return text;
}

bool continues_letter(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

/// Values tend to differ at their ends, so a cell loses its start.
void cut_to_fit(Columns& columns, std::size_t width) {
    constexpr std::size_t narrowest = 8;
    const std::string mark = "..";
    while (table_width(columns) > width) {
        Column& widest = *std::ranges::max_element(columns, {}, column_width);
        const std::size_t room = column_width(widest) - 1;
        if (room < narrowest) return;
        for (auto& cell : widest) {
            if (cell.size() <= room) continue;
            std::size_t kept = cell.size() - room + mark.size();
            while (continues_letter(cell[kept])) ++kept;
            cell.replace(0, kept, mark);
        }
    }
}

std::string text_of_columns(const Columns& columns) {
    std::vector<Strings> rows(columns[0].size());
    for (const auto& column : columns)
        for (std::size_t row = 0; row < rows.size(); ++row) rows[row].push_back(column[row]);
    const std::string text = table(rows);
    const std::size_t heading_end = text.find('\n');
    return painted(text.substr(0, heading_end), Colour::bold) + text.substr(heading_end);
}

} // namespace

std::string python_of(const recipe::Output& output) {
    const auto found = output.variant.find("python");
    return found == output.variant.end() ? "" : plan::short_value("python", found->second);
}

variant::Choice axes_of(const project::Project& project, const plan::Job& job) {
    return project.spec ? spec::combination_of(*project.spec, job) : job.splitting_keys;
}

std::string why_so_many(const std::vector<plan::Job>& jobs) {
    if (jobs.empty()) return "0 jobs: the recipe is skipped on every platform";
    Strings terms;
    double combinations = 1;
    for (const auto& factor : plan::factors_of(jobs)) {
        terms.push_back(terms.empty() ? counted(factor.count, factor.name)
                                      : std::format("{} {}", factor.count, factor.name));
        combinations *= static_cast<double>(factor.count);
    }
    const double unbuilt = combinations - static_cast<double>(jobs.size());
    return counted(jobs.size(), "job") + ": " + join(terms, " × ") +
           (unbuilt > 0 ? std::format(", less {:.0f} not built", unbuilt) : "");
}

std::string job_table(const project::Project& project, const std::vector<plan::Job>& jobs,
                      std::size_t width) {
    if (jobs.empty()) return "";
    const Columns axes = axis_columns(project, jobs);
    const auto axes_end = static_cast<std::ptrdiff_t>(axes.size()) + 1;
    Columns columns{column_of("job", jobs, [&](const auto& job) { return project.label(job); })};
    // A hand-written recipe's names spell out their keys.
    if (project.spec) columns.insert(columns.end(), axes.begin(), axes.end());
    columns.push_back(column_of("packages", jobs, packages_text));

    std::string below;
    if (table_width(columns) > width) below = move_packages_below(columns, width);
    if (table_width(columns) > width && project.spec) {
        columns.erase(columns.begin() + 1, columns.begin() + axes_end);
    } else if (table_width(columns) > width) {
        columns.insert(columns.erase(columns.begin()), axes.begin(), axes.end());
        below += folded("'megabuild matrix --wide' shows the jobs' names.", width);
    }
    cut_to_fit(columns, width);
    return text_of_columns(columns) + "\n" + below;
}

std::string folded(const std::string& text, std::size_t width, const std::string& indent) {
    std::string lines, line;
    for (const auto& word : split_words(text)) {
        if (line.empty()) {
            line = word;
        } else if (line.size() + 1 + word.size() <= width) {
            line += " " + word;
        } else {
            lines += line + "\n";
            line = indent + word;
        }
    }
    return lines + line + "\n";
}

} // namespace megabuild::cli
