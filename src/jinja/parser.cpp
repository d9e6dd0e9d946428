#include "jinja/parser.hpp"

#include "jinja/lexer.hpp"
#include "jinja/limits.hpp"
#include "jinja/operators.hpp"

namespace megabuild::jinja {
namespace {

using Node = ast::Expression;
using Kind = Node::Kind;
using Nodes = std::vector<Node>;
using Words = std::initializer_list<std::string_view>;

/// Unlike a braced list, this moves its nodes.
template <class... Parts>
Nodes nodes(Parts... parts) {
    Nodes result;
    (result.push_back(std::move(parts)), ...);
    return result;
}

class ExpressionParser {
public:
    ExpressionParser(std::vector<Token> tokens, Dialect dialect, const Position& where)
        : tokens_(std::move(tokens)), python_(dialect == Dialect::selector),
          minijinja_(dialect == Dialect::recipe_yaml), where_(where) {}

    Node whole_expression() {
        Node result = values();
        if (peek().kind != Token::Kind::end) unexpected("an operator");
        return result;
    }

protected:
    /// Counts one level of the parser's recursion.
    class Level {
    public:
        explicit Level(ExpressionParser& parser) : nesting_(parser.nesting_) {
            parser.check_nesting(++nesting_);
        }
        ~Level() { --nesting_; }

    private:
        int& nesting_;
    };

    [[noreturn]] void fail(int line, const std::string& cause, const std::string& hint = {}) const {
        throw InputError({where_.file, line}, cause, hint);
    }

    [[noreturn]] void unexpected(const std::string& wanted) const {
        const bool ended = peek().kind == Token::Kind::end;
        fail(peek().line,
             "expected " + wanted + (ended ? " at the end" : ", not '" + peek().text + "'"),
             at("=") ? "write '==' to compare" : "");
    }

    const Token& peek(std::size_t ahead = 0) const {
        return tokens_[std::min(next_ + ahead, tokens_.size() - 1)];
    }
    const Token& advance() { return tokens_[std::min(next_++, tokens_.size() - 1)]; }

    bool at(std::string_view word, std::size_t ahead = 0) const {
        const Token& token = peek(ahead);
        return (token.kind == Token::Kind::name || token.kind == Token::Kind::symbol) &&
               token.text == word;
    }

    bool at_one_of(Words words) const {
        return std::ranges::any_of(words, [&](auto word) { return at(word); });
    }

    bool accept(std::string_view word) {
        if (!at(word)) return false;
        advance();
        return true;
    }

    void expect(std::string_view word) {
        if (!accept(word)) unexpected("'" + std::string(word) + "'");
    }

    std::string identifier() {
        if (peek().kind != Token::Kind::name) unexpected("a name");
        return advance().text;
    }

    /// Takes the line of the token just read.
    Node make(Kind kind, std::string name = {}, Nodes operands = {}) const {
        Node node{kind, tokens_[std::clamp<std::size_t>(next_, 1, tokens_.size()) - 1].line,
                  std::move(name), std::move(operands)};
        for (const auto& operand : node.operands)
            node.height = std::max(node.height, operand.height + 1);
        check_nesting(node.height);
        return node;
    }

    Node constant(Value value) const {
        Node node = make(Kind::constant);
        node.constant = std::move(value);
        return node;
    }

    /// One item, or a tuple of them if there is a comma.
    Node tuple_of(const std::function<Node()>& item) {
        Node first = item();
        if (!at(",")) return first;
        Nodes items = nodes(std::move(first));
        while (accept(",") && !at(")") && peek().kind != Token::Kind::tag_end &&
               peek().kind != Token::Kind::end)
            items.push_back(item());
        return make(Kind::tuple, {}, std::move(items));
    }

    /// A whole expression. minijinja needs brackets around a tuple here.
    Node values() {
        return minijinja_ ? expression() : tuple_of([&] { return expression(); });
    }

    Node expression() {
        const Level level(*this);
        Node value = disjunction();
        while (accept("if")) {
            Node condition = disjunction();
            Node otherwise = accept("else") ? expression() : constant({});
            value = make(Kind::conditional, {},
                         nodes(std::move(condition), std::move(value), std::move(otherwise)));
        }
        return value;
    }

    Node disjunction() { return chain(Kind::either, {"or"}, &ExpressionParser::conjunction); }

    Node filter(Node input) {
        std::string name = identifier();
        return make(Kind::filter, std::move(name), with_arguments(std::move(input)));
    }

    /// Reads items up to `closer`, allowing a final comma.
    void comma_separated(std::string_view closer, const std::function<void()>& item) {
        while (!accept(closer)) {
            item();
            if (!at(closer) && !accept(",")) unexpected("',' or '" + std::string(closer) + "'");
        }
    }

private:
    void check_nesting(int levels) const {
        if (levels > limits::nesting)
            fail(peek().line,
                 "the nesting goes deeper than the limit of " + counted(limits::nesting, "level"));
    }

    Node chain(Kind kind, Words symbols, Node (ExpressionParser::*operand)()) {
        Node left = (this->*operand)();
        while (at_one_of(symbols)) {
            std::string symbol = advance().text;
            Node right = (this->*operand)();
            left = make(kind, std::move(symbol), nodes(std::move(left), std::move(right)));
        }
        return left;
    }

    Node conjunction() { return chain(Kind::both, {"and"}, &ExpressionParser::negation); }

    Node negation() {
        if (!accept("not")) return comparison();
        const Level level(*this);
        return make(Kind::negation, {}, nodes(negation()));
    }

    std::optional<std::string> relation() {
        if (at_one_of({"==", "!=", "<", "<=", ">", ">=", "in"})) return advance().text;
        if (python_ && accept("is")) return accept("not") ? "is not" : "is";
        if (!at("not") || !at("in", 1)) return std::nullopt;
        next_ += 2;
        return "not in";
    }

    Node comparison() {
        Nodes parts = nodes(sum());
        while (auto symbol = relation())
            parts.push_back(make(Kind::relation, *symbol, nodes(sum())));
        return parts.size() == 1 ? std::move(parts[0])
                                 : make(Kind::comparison, {}, std::move(parts));
    }

    Node sum() { return chain(Kind::arithmetic, {"+", "-"}, &ExpressionParser::concatenation); }
    Node concatenation() { return chain(Kind::concatenate, {"~"}, &ExpressionParser::product); }
    Node product() {
        return chain(Kind::arithmetic, {"*", "/", "//", "%"}, &ExpressionParser::power);
    }
    Node power() { return chain(Kind::arithmetic, {"**"}, &ExpressionParser::filtered); }

    Node filtered() {
        Node value = signed_value();
        while (!python_ && at_one_of({"|", "is"}))
            value = advance().text == "|" ? filter(std::move(value)) : test(std::move(value));
        return value;
    }

    Node test(Node input) {
        const bool negated = accept("not");
        std::string name = identifier();
        const bool bare_argument =
            peek().kind == Token::Kind::number || peek().kind == Token::Kind::string ||
            at_one_of({"[", "{"}) ||
            (peek().kind == Token::Kind::name && !at_one_of({"and", "or", "if", "else"}));
        Nodes operands =
            bare_argument ? nodes(std::move(input), postfixed()) : with_arguments(std::move(input));
        Node result = make(Kind::test, std::move(name), std::move(operands));
        return negated ? make(Kind::negation, {}, nodes(std::move(result))) : result;
    }

    Node signed_value() {
        if (!at("-") && (minijinja_ || !at("+"))) return postfixed();
        const Level level(*this);
        std::string symbol = advance().text;
        return make(Kind::sign, std::move(symbol), nodes(signed_value()));
    }

    Node postfixed() {
        Node value = primary();
        while (at_one_of({"(", "[", "."})) {
            if (at("(")) {
                value = make(Kind::call, {}, with_arguments(std::move(value)));
            } else if (advance().text == "[") {
                value = subscript(std::move(value));
            } else if (peek().kind == Token::Kind::number) {
                value = make(Kind::item, {}, nodes(std::move(value), number()));
            } else {
                std::string name = identifier();
                value = make(Kind::attribute, std::move(name), nodes(std::move(value)));
            }
        }
        return value;
    }

    Node subscript(Node container) {
        if (at("]")) unexpected("an index");
        const auto bound = [&] {
            return at_one_of({":", "]"}) ? constant(Value::none()) : expression();
        };
        Nodes operands = nodes(std::move(container), bound());
        const bool is_slice = at(":");
        while (is_slice && operands.size() < 4)
            operands.push_back(accept(":") ? bound() : constant(Value::none()));
        expect("]");
        return make(is_slice ? Kind::slice : Kind::item, {}, std::move(operands));
    }

    /// `first`, then the arguments in brackets if there are any.
    Nodes with_arguments(Node first) {
        Nodes operands = nodes(std::move(first));
        if (accept("(")) comma_separated(")", [&] { operands.push_back(argument()); });
        return operands;
    }

    Node argument() {
        const bool spread = at_one_of({"*", "**"});
        if (!spread && (peek().kind != Token::Kind::name || !at("=", 1))) return expression();
        std::string name = advance().text;
        if (!spread) expect("=");
        return make(spread ? Kind::spread : Kind::keyword, std::move(name), nodes(expression()));
    }

    Node number() {
        const Token& token = advance();
        const Value digits = replace_all(token.text, "_", "");
        if (token.text.find_first_of(".eE") != std::string::npos) {
            if (const auto real = to_real(digits)) return constant(*real);
        } else if (const auto integer = to_integer(digits)) {
            return constant(*integer);
        }
        fail(token.line, "the number " + token.text + " is too large");
    }

    Node word() {
        if (at_one_of({"and", "or", "if", "else", "in", "is"})) unexpected("a value");
        std::string name = advance().text;
        if (name == "True" || (name == "true" && !python_)) return constant(true);
        if (name == "False" || (name == "false" && !python_)) return constant(false);
        if (name == "None" || (name == "none" && !python_)) return constant(Value::none());
        return make(Kind::name, std::move(name));
    }

    Node primary() {
        if (peek().kind == Token::Kind::name) return word();
        if (peek().kind == Token::Kind::number) return number();
        if (peek().kind == Token::Kind::string) {
            std::string text;
            while (peek().kind == Token::Kind::string) text += advance().text;
            return constant(text);
        }
        if (accept("(")) {
            Node inner = at(")") ? make(Kind::tuple) : tuple_of([&] { return expression(); });
            expect(")");
            return inner;
        }
        Nodes items;
        if (accept("[")) {
            comma_separated("]", [&] { items.push_back(expression()); });
            return make(Kind::list, {}, std::move(items));
        }
        if (!accept("{")) unexpected("a value");
        comma_separated("}", [&] {
            items.push_back(expression());
            expect(":");
            items.push_back(expression());
        });
        return make(Kind::dict, {}, std::move(items));
    }

    std::vector<Token> tokens_;
    bool python_, minijinja_;
    const Position& where_;
    std::size_t next_ = 0;
    int nesting_ = 0;
};

class TemplateParser : ExpressionParser {
public:
    using ExpressionParser::ExpressionParser;

    ast::Block whole_template() { return block({}, {}); }

private:
    using Statement = ast::Statement;

    /// Reads statements, and stops at the word of the tag that is one of `closers`.
    ast::Block block(const Token& opener, Words closers) {
        const Level level(*this);
        ast::Block statements;
        while (peek().kind != Token::Kind::end) {
            const Token& token = advance();
            if (token.kind == Token::Kind::text) {
                statements.push_back({Statement::Kind::text, token.line, token.text});
            } else if (token.kind == Token::Kind::variable_start) {
                statements.push_back({Statement::Kind::print, token.line, {}, nodes(values())});
                end_tag();
            } else if (at_one_of(closers)) {
                return statements;
            } else {
                statements.push_back(statement());
            }
        }
        if (closers.size() > 0)
            fail(opener.line, "this '" + opener.text + "' has no 'end" + opener.text + "'");
        return statements;
    }

    void end_tag() {
        if (peek().kind != Token::Kind::tag_end) unexpected("the end of the tag");
        advance();
    }

    /// Closes the opening tag, then reads through the matching end tag.
    ast::Block body(const Token& opener) {
        end_tag();
        ast::Block statements = block(opener, {"end" + opener.text});
        advance();
        end_tag();
        return statements;
    }

    Statement statement() {
        const Token& opener = peek();
        const std::string tag = identifier();
        if (tag == "if") return branch(opener, opener.line);
        if (tag == "for") return loop(opener);
        if (tag == "set") return assignment(opener);
        if (tag == "macro") return macro(opener);
        if (tag == "with") return with(opener);
        if (tag == "filter") {
            Node chain = filters(filter(make(Kind::name, ast::captured_text)));
            return {
                Statement::Kind::filter, opener.line, {}, nodes(std::move(chain)), body(opener)};
        }
        if (tag.starts_with("end") || tag == "else" || tag == "elif")
            fail(opener.line, "this '" + tag + "' belongs to no open block");
        fail(opener.line, "the tag '" + tag + "' is not supported",
             suggest(tag, {"set", "if", "elif", "for", "macro", "with", "filter", "raw"}));
    }

    Node filters(Node input) {
        while (accept("|")) input = filter(std::move(input));
        return input;
    }

    Node target() {
        const Level level(*this);
        return tuple_of([&] {
            if (accept("(")) {
                Node inner = target();
                expect(")");
                return inner;
            }
            Node variable = make(Kind::name, identifier());
            return accept(".") ? make(Kind::attribute, identifier(), nodes(std::move(variable)))
                               : variable;
        });
    }

    Statement branch(const Token& opener, int line) {
        const Level level(*this);
        Statement result{Statement::Kind::branch, line, {}, nodes(values())};
        end_tag();
        result.body = block(opener, {"elif", "else", "endif"});
        if (at("elif"))
            result.otherwise.push_back(branch(opener, advance().line));
        else
            result.otherwise = optional_else(opener);
        return result;
    }

    ast::Block optional_else(const Token& opener) {
        if (advance().text == "else") return body(opener);
        end_tag();
        return {};
    }

    Statement loop(const Token& opener) {
        Statement result{Statement::Kind::loop, opener.line, {}, nodes(target())};
        expect("in");
        result.expressions.push_back(tuple_of([&] { return disjunction(); }));
        if (accept("if")) result.expressions.push_back(expression());
        end_tag();
        result.body = block(opener, {"else", "endfor"});
        result.otherwise = optional_else(opener);
        return result;
    }

    Statement assignment(const Token& opener) {
        Statement result{Statement::Kind::assign, opener.line, {}, nodes(target())};
        if (accept("=")) {
            result.expressions.push_back(tuple_of([&] { return expression(); }));
            end_tag();
            return result;
        }
        result.kind = Statement::Kind::capture;
        result.expressions.push_back(filters(make(Kind::name, ast::captured_text)));
        result.body = body(opener);
        return result;
    }

    Statement macro(const Token& opener) {
        Statement result{Statement::Kind::macro, opener.line, identifier()};
        expect("(");
        comma_separated(")", [&] {
            const std::string name = identifier();
            result.expressions.push_back(accept("=")
                                             ? make(Kind::keyword, name, nodes(expression()))
                                             : make(Kind::name, name));
        });
        result.body = body(opener);
        return result;
    }

    Statement with(const Token& opener) {
        Statement result{Statement::Kind::with, opener.line};
        while (peek().kind != Token::Kind::tag_end) {
            if (!result.expressions.empty()) expect(",");
            result.expressions.push_back(target());
            expect("=");
            result.expressions.push_back(expression());
        }
        result.body = body(opener);
        return result;
    }
};

} // namespace

ast::Expression parse_expression(std::string_view text, Dialect dialect, const Position& where) {
    return ExpressionParser(tokenize_expression(text, where), dialect, where).whole_expression();
}

ast::Block parse_template(std::string_view text, const Syntax& syntax, const Position& where) {
    return TemplateParser(tokenize_template(text, syntax, where), syntax.dialect, where)
        .whole_template();
}

} // namespace megabuild::jinja
