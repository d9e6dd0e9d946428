#pragma once

#include "jinja/value.hpp"

/// Bounds that keep any template from exhausting the stack, memory or time. Passing one throws
/// Error.
namespace megabuild::jinja::limits {

/// Levels of brackets, operators and blocks in the text.
constexpr int nesting = 100;
/// Levels of evaluation, macro calls included, and of values inside values.
constexpr int depth = 300;
/// Operations in one evaluation. Handling a large value counts as many.
constexpr std::size_t steps = 2'000'000;
constexpr std::size_t text_bytes = 4'000'000;
constexpr std::size_t items = 100'000;

/// Throw Error if a text or a list would be larger than its limit.
void check_text(std::size_t bytes);
void check_items(std::size_t count);
/// Spends steps of this thread's evaluation, if one is running.
void spend(std::size_t count = 1);
/// Checks a value's size and spends steps in proportion to it.
void spend_on(const Value& value);

/// Marks an evaluation. One that a host function starts shares the steps of the outer one.
class Evaluation {
public:
    Evaluation();
    ~Evaluation();
    Evaluation(const Evaluation&) = delete;
    Evaluation& operator=(const Evaluation&) = delete;
};

/// Marks one level of recursion.
class Descent {
public:
    Descent();
    ~Descent();
    Descent(const Descent&) = delete;
    Descent& operator=(const Descent&) = delete;
};

} // namespace megabuild::jinja::limits
