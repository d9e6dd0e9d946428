#include "jinja/limits.hpp"

namespace megabuild::jinja::limits {
namespace {

constexpr std::size_t bytes_per_step = 32;
constexpr std::size_t items_per_step = 2;

thread_local int running_evaluations = 0;
thread_local int current_depth = 0;
thread_local std::size_t steps_spent = 0;

} // namespace

void check_text(std::size_t bytes) {
    if (bytes > text_bytes)
        throw Error("the text grows past the limit of " + counted(text_bytes, "byte"));
}

void check_items(std::size_t count) {
    if (count > items) throw Error("the value grows past the limit of " + counted(items, "item"));
}

void spend(std::size_t count) {
    if (running_evaluations == 0) return;
    steps_spent += count;
    if (steps_spent > steps)
        throw Error("the template takes more than the limit of " + counted(steps, "step"));
}

void spend_on(const Value& value) {
    if (value.is_string()) {
        check_text(value.string().size());
        spend(1 + value.string().size() / bytes_per_step);
        return;
    }
    const auto count = value.is_sequence() ? value.items().size()
                       : value.is_dict()   ? value.entries().size()
                                           : 0;
    check_items(count);
    spend(1 + count / items_per_step);
}

Evaluation::Evaluation() {
    if (running_evaluations++ == 0) steps_spent = 0;
}

Evaluation::~Evaluation() {
    --running_evaluations;
}

Descent::Descent() {
    if (current_depth == depth)
        throw Error("the recursion goes deeper than the limit of " + counted(depth, "level"),
                    "look for a macro that calls itself or a list that contains itself");
    ++current_depth;
}

Descent::~Descent() {
    --current_depth;
}

} // namespace megabuild::jinja::limits
