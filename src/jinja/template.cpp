#include "jinja/template.hpp"

#include "jinja/interpreter.hpp"
#include "jinja/minijinja.hpp"
#include "jinja/parser.hpp"

namespace megabuild::jinja {
namespace {

void collect_names(const ast::Expression& expression, Names& names) {
    if (expression.kind == ast::Expression::Kind::name && expression.name != ast::captured_text)
        names.insert(expression.name);
    for (const auto& operand : expression.operands) collect_names(operand, names);
}

void collect_names(const ast::Block& block, Names& names) {
    for (const auto& statement : block) {
        for (const auto& expression : statement.expressions) collect_names(expression, names);
        collect_names(statement.body, names);
        collect_names(statement.otherwise, names);
    }
}

/// Walks a syntax tree, and keeps the first refusal, or the first certain one if there is one.
struct RefusalSearch {
    const std::string& file;
    std::optional<Refusal> found;

    void visit(const ast::Expression& node, bool is_reached) {
        if (const auto error = minijinja_refusal(node);
            error && (!found || (is_reached && !found->is_certain)))
            found = {InputError({file, node.line}, error->what(), error->hint), is_reached};
        using enum ast::Expression::Kind;
        for (const auto& operand : node.operands) {
            visit(operand, is_reached);
            if (node.kind == conditional || node.kind == both || node.kind == either)
                is_reached = false;
        }
    }

    void visit(const ast::Block& block, bool is_reached) {
        for (const auto& statement : block) {
            for (const auto& expression : statement.expressions) visit(expression, is_reached);
            visit(statement.body, false);
            visit(statement.otherwise, false);
        }
    }
};

} // namespace

Syntax Syntax::meta_yaml() {
    return {.dialect = Dialect::meta_yaml};
}

Syntax Syntax::recipe_yaml() {
    return {.dialect = Dialect::recipe_yaml, .variable_start = "${{"};
}

Expression::Expression(std::string_view text, Dialect dialect, Position where)
    : root_(std::make_shared<ast::Expression>(parse_expression(text, dialect, where))),
      dialect_(dialect), position_(std::move(where)) {}

Value Expression::evaluate(const Scope& scope) const {
    return interpret(*root_, scope, dialect_, position_.file);
}

Names Expression::names() const {
    Names names;
    collect_names(*root_, names);
    return names;
}

int Rendering::source_line(int rendered_line) const {
    if (rendered_line < 1 || source_lines.empty()) return 0;
    return source_lines[std::min(static_cast<std::size_t>(rendered_line), source_lines.size()) - 1];
}

Template::Template(std::string_view text, const Syntax& syntax, Position where)
    : body_(std::make_shared<ast::Block>(parse_template(text, syntax, where))),
      dialect_(syntax.dialect), position_(std::move(where)) {}

std::string Template::render(const Scope& scope) const {
    return render_with_lines(scope).text;
}

Rendering Template::render_with_lines(const Scope& scope) const {
    return interpret(*body_, scope, dialect_, position_.file);
}

Value Template::evaluate(const Scope& scope) const {
    if (body_->size() != 1 || body_->front().kind != ast::Statement::Kind::print)
        return render(scope);
    return interpret(body_->front().expressions[0], scope, dialect_, position_.file);
}

Names Template::names() const {
    Names names;
    collect_names(*body_, names);
    return names;
}

std::optional<Refusal> Template::minijinja_refusal() const {
    RefusalSearch search{position_.file};
    search.visit(*body_, true);
    return search.found;
}

} // namespace megabuild::jinja
