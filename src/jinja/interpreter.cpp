#include "jinja/interpreter.hpp"

#include "jinja/builtins.hpp"
#include "jinja/limits.hpp"
#include "jinja/minijinja.hpp"
#include "jinja/operators.hpp"

#include <utility>

namespace megabuild::jinja {
namespace {

using Node = ast::Expression;
using Kind = Node::Kind;
using ast::Statement;

/// The variables of the template itself, of one pass through a loop, or of one macro call.
struct Frame {
    std::shared_ptr<Frame> parent;
    std::unordered_map<std::string, Value> variables;
};

/// Collects text, and for each of its lines the source line of the first visible character.
class Writer {
public:
    /// Literal text moves on through the source with each line end; a printed value stays on its
    /// tag's line.
    void write(std::string_view text, int line, bool literal) {
        result_.text += text;
        limits::check_text(result_.text.size());
        for (const char letter : text) {
            if (blank_) result_.source_lines.back() = line;
            if (letter == '\n') result_.source_lines.push_back(literal ? ++line : line);
            blank_ = letter == '\n' || (blank_ && letter == ' ');
        }
    }

    Rendering take() { return std::move(result_); }

private:
    Rendering result_{.source_lines = {1}};
    bool blank_ = true;
};

/// Abandons an operation that needs the value of a placeholder.
struct PlaceholderMet {
    Value placeholder;
};

bool is_placeholder(const Value& value) {
    return value.is_object() && value.object().is_placeholder();
}

Value loop_variable(const List& items, std::size_t position) {
    const auto index = static_cast<long long>(position),
               length = static_cast<long long>(items.size());
    const Value cycle = Value::function([position](const Arguments& choices) {
        return choices.required(position % std::max<std::size_t>(choices.positional.size(), 1),
                                "choice");
    });
    return Dict{
        {"index", index + 1},
        {"index0", index},
        {"first", index == 0},
        {"last", index + 1 == length},
        {"length", length},
        {"revindex", length - index},
        {"revindex0", length - index - 1},
        {"previtem", index > 0 ? items[position - 1] : Value::undefined("previtem")},
        {"nextitem", index + 1 < length ? items[position + 1] : Value::undefined("nextitem")},
        {"cycle", cycle}};
}

/// minijinja orders values of different kinds by their kind, where Python refuses.
int kind_rank(const Value& value) {
    const auto kind = value.is_real()       ? Value::Kind::integer
                      : value.is_sequence() ? Value::Kind::list
                                            : value.kind();
    return static_cast<int>(kind);
}

class Interpreter {
public:
    Interpreter(const Scope& scope, Dialect dialect) : scope_(scope), dialect_(dialect) {}

    /// The line being evaluated.
    int line() const { return line_; }

    /// Evaluates to a value that is about to be used, which an unknown name cannot be in a strict
    /// dialect.
    Value use(const Node& node) { return checked(evaluate(node)); }

    Rendering render(const ast::Block& block) {
        Writer outer = std::exchange(writer_, {});
        run(block);
        return std::exchange(writer_, std::move(outer)).take();
    }

private:
    bool lenient() const { return dialect_ == Dialect::meta_yaml; }

    Value checked(Value value) const {
        if (!value.is_undefined() || lenient() || value.undefined_name().empty()) return value;
        throw Error("'" + value.undefined_name() + "' is undefined");
    }

    static Value known(Value value) {
        if (is_placeholder(value)) throw PlaceholderMet{std::move(value)};
        return value;
    }

    /// Evaluates the input of an operation.
    Value operand(const Node& node) { return known(use(node)); }

    Value evaluate(const Node& node) {
        const limits::Descent descent;
        line_ = node.line;
        if (dialect_ == Dialect::recipe_yaml)
            if (const auto refusal = minijinja_refusal(node)) throw Error(*refusal);
        try {
            Value value = dispatch(node);
            limits::spend_on(value);
            return value;
        } catch (const PlaceholderMet& met) {
            return met.placeholder;
        }
    }

    Value dispatch(const Node& node) {
        const auto& operands = node.operands;
        switch (node.kind) {
        case Kind::name: return look_up(node.name);
        case Kind::list: return evaluate_all(operands);
        case Kind::tuple: return Value::tuple(evaluate_all(operands));
        case Kind::dict: return dict(node);
        case Kind::attribute: return attribute(operand(operands[0]), node.name);
        case Kind::item:
        case Kind::slice: return subscript(node);
        case Kind::call: return call(node);
        case Kind::filter: return filter(node);
        case Kind::test: return test(node);
        case Kind::negation: return !use(operands[0]).truthy();
        case Kind::sign: return sign(node);
        case Kind::arithmetic: return arithmetic(node);
        case Kind::concatenate: return concatenate(node);
        case Kind::comparison: return comparison(node);
        case Kind::both:
        case Kind::either: return short_circuit(node);
        case Kind::conditional: return evaluate(operands[use(operands[0]).truthy() ? 1 : 2]);
        default: return node.constant;
        }
    }

    List evaluate_all(const std::vector<Node>& nodes) {
        List values;
        for (const auto& node : nodes) values.push_back(operand(node));
        return values;
    }

    Value look_up(const std::string& name) const {
        for (const Frame* frame = frame_.get(); frame; frame = frame->parent.get())
            if (const auto found = frame->variables.find(name); found != frame->variables.end())
                return found->second;
        if (auto value = scope_.find(name)) return *value;
        if (auto value = find_builtin(name, dialect_)) return *value;
        return dialect_ == Dialect::selector ? false : Value::undefined(name);
    }

    Value dict(const Node& node) {
        const List parts = evaluate_all(node.operands);
        Value result = Dict{};
        for (std::size_t i = 0; i < parts.size(); i += 2) result.put(parts[i], parts[i + 1]);
        return result;
    }

    static Value attribute(const Value& owner, const std::string& name) {
        if (owner.is_undefined()) return owner;
        return owner.is_object() ? owner.object().attribute(name) : item_of(owner, name);
    }

    Value subscript(const Node& node) {
        const List parts = evaluate_all(node.operands);
        if (parts[0].is_undefined()) return parts[0];
        return node.kind == Kind::item ? item_of(parts[0], parts[1])
                                       : slice(parts[0], parts[1], parts[2], parts[3]);
    }

    /// Every operand but the first. Undefined values pass, as functions such as `match` accept
    /// them.
    Arguments arguments_of(const Node& node) {
        Arguments arguments;
        for (auto given = node.operands.begin() + 1; given != node.operands.end(); ++given) {
            if (given->kind == Kind::keyword) {
                arguments.named.emplace_back(given->name, evaluate(given->operands[0]));
            } else if (given->kind != Kind::spread) {
                arguments.positional.push_back(evaluate(*given));
            } else if (const Value spread = operand(given->operands[0]); given->name == "*") {
                for (auto& item : iterate(spread)) arguments.positional.push_back(std::move(item));
            } else {
                for (const auto& [key, value] : spread.entries())
                    arguments.named.emplace_back(key.string(), value);
            }
        }
        return arguments;
    }

    Arguments checked_arguments_of(const Node& node) {
        Arguments arguments = arguments_of(node);
        for (auto& argument : arguments.positional) argument = known(checked(argument));
        return arguments;
    }

    Value call(const Node& node) {
        const Node& callee = node.operands[0];
        Value function;
        if (callee.kind == Kind::attribute) {
            const Value owner = operand(callee.operands[0]);
            function = attribute(owner, callee.name);
            if (!function.is_object() && !owner.is_undefined() && !owner.is_object())
                return call_method(owner, callee.name, checked_arguments_of(node));
        } else {
            function = known(evaluate(callee));
        }
        const Arguments arguments = arguments_of(node);
        line_ = callee.line;
        if (checked(function).is_undefined()) return function;
        if (!function.is_object()) throw Error("'" + callee.name + "' is not a function");
        return function.object().call(arguments);
    }

    Value filter(const Node& node) {
        const bool expects_undefined = node.name == "default" || node.name == "d";
        const Value input =
            expects_undefined ? evaluate(node.operands[0]) : operand(node.operands[0]);
        return apply_filter(node.name, input,
                            expects_undefined ? arguments_of(node) : checked_arguments_of(node),
                            dialect_);
    }

    Value test(const Node& node) {
        const Value input = known(evaluate(node.operands[0]));
        // To minijinja, text is no sequence and a boolean is no number.
        if (dialect_ == Dialect::recipe_yaml && node.name == "sequence") return input.is_sequence();
        if (dialect_ == Dialect::recipe_yaml && node.name == "number" && input.is_boolean())
            return false;
        return apply_test(node.name, input, checked_arguments_of(node));
    }

    Value sign(const Node& node) {
        Value number = operand(node.operands[0]);
        if (number.is_undefined()) return number;
        if (!number.is_number())
            throw Error(std::string(number.description()) + " cannot have a sign");
        return calculate("*", number, node.name == "-" ? -1 : 1);
    }

    Value arithmetic(const Node& node) {
        Value left = operand(node.operands[0]);
        Value right = operand(node.operands[1]);
        if (lenient() && left.is_undefined()) return left;
        if (lenient() && right.is_undefined() && !(node.name == "%" && left.is_string()))
            return right;
        if (dialect_ == Dialect::recipe_yaml && node.name == "%" && left.is_string())
            throw Error("rattler-build cannot format text with '%'", "join the parts with '~'");
        if (dialect_ == Dialect::recipe_yaml && node.name == "**" && right.is_integer() &&
            left.is_integer() && right.integer() < 0)
            throw Error("rattler-build cannot raise an integer to a negative power");
        return calculate(node.name, left, right);
    }

    Value concatenate(const Node& node) {
        const std::string left = display(operand(node.operands[0]), dialect_);
        return left + display(operand(node.operands[1]), dialect_);
    }

    Value short_circuit(const Node& node) {
        const Value left = use(node.operands[0]);
        return left.truthy() == (node.kind == Kind::either) ? left : evaluate(node.operands[1]);
    }

    Value comparison(const Node& node) {
        Value left = operand(node.operands[0]);
        for (auto relation = node.operands.begin() + 1; relation != node.operands.end();
             ++relation) {
            Value right = operand(relation->operands[0]);
            if (Value result = relate(relation->name, left, right); !result.truthy()) return result;
            left = std::move(right);
        }
        return true;
    }

    Value relate(const std::string& symbol, const Value& left, const Value& right) const {
        if (symbol == "not in") return !relate("in", left, right).truthy();
        if (dialect_ == Dialect::recipe_yaml && symbol == "in" && right.is_string())
            return has_text(right.string(), display(left, dialect_));
        if (symbol.starts_with("is"))
            return apply_test("sameas", left, {{right}}) == (symbol == "is");
        if (symbol.starts_with('<') || symbol.starts_with('>')) {
            if (lenient() && (left.is_undefined() || right.is_undefined()))
                return left.is_undefined() ? left : right;
            if (dialect_ == Dialect::recipe_yaml && kind_rank(left) != kind_rank(right))
                return compare(symbol, kind_rank(left), kind_rank(right));
        }
        return compare(symbol, left, right);
    }

    void run(const ast::Block& block) {
        const limits::Descent descent;
        for (const auto& statement : block) run(statement);
    }

    void run(const Statement& statement) {
        const auto& expressions = statement.expressions;
        line_ = statement.line;
        limits::spend();
        switch (statement.kind) {
        case Statement::Kind::text: return writer_.write(statement.text, statement.line, true);
        case Statement::Kind::print: return print(use(expressions[0]), statement);
        case Statement::Kind::branch:
            return run(use(expressions[0]).truthy() ? statement.body : statement.otherwise);
        case Statement::Kind::loop: return loop(statement);
        case Statement::Kind::assign: return assign(expressions[0], evaluate(expressions[1]));
        case Statement::Kind::capture: return assign(expressions[0], capture(statement));
        case Statement::Kind::filter: return print(capture(statement), statement);
        case Statement::Kind::with: return with(statement);
        case Statement::Kind::macro: return define_macro(statement);
        }
    }

    void print(const Value& value, const Statement& statement) {
        writer_.write(display(value, dialect_), statement.line, false);
    }

    /// Does `work` with fresh variables on top of `parent`'s.
    template <class Work>
    void in_frame(std::shared_ptr<Frame> parent, Work work) {
        auto outer = std::exchange(frame_, std::make_shared<Frame>(Frame{std::move(parent)}));
        work();
        frame_ = std::move(outer);
    }

    void assign(const Node& target, Value value) {
        if (target.kind == Kind::name) {
            frame_->variables[target.name] = std::move(value);
        } else if (target.kind == Kind::attribute) {
            use(target.operands[0]).put(target.name, std::move(value));
        } else {
            const List items = is_placeholder(value) ? List(target.operands.size(), value)
                                                     : iterate(checked(value));
            if (items.size() != target.operands.size())
                throw Error("cannot unpack " + counted(items.size(), "value") + " into " +
                            counted(target.operands.size(), "name"));
            for (std::size_t i = 0; i < items.size(); ++i) assign(target.operands[i], items[i]);
        }
    }

    void loop(const Statement& statement) {
        const auto& expressions = statement.expressions;
        const Value sequence = use(expressions[1]);
        List items = is_placeholder(sequence) ? List{sequence} : iterate(sequence);
        if (expressions.size() > 2) {
            in_frame(frame_, [&] {
                std::erase_if(items, [&](const Value& item) {
                    assign(expressions[0], item);
                    return !use(expressions[2]).truthy();
                });
            });
        }
        for (std::size_t i = 0; i < items.size(); ++i) {
            in_frame(frame_, [&] {
                frame_->variables["loop"] = loop_variable(items, i);
                limits::spend_on(frame_->variables["loop"]);
                assign(expressions[0], items[i]);
                run(statement.body);
            });
        }
        if (items.empty()) in_frame(frame_, [&] { run(statement.otherwise); });
    }

    Value capture(const Statement& statement) {
        Value result;
        in_frame(frame_, [&] {
            frame_->variables[ast::captured_text] = render(statement.body).text;
            result = use(statement.expressions.back());
        });
        return result;
    }

    void with(const Statement& statement) {
        const auto& expressions = statement.expressions;
        List values;
        for (std::size_t i = 1; i < expressions.size(); i += 2)
            values.push_back(evaluate(expressions[i]));
        in_frame(frame_, [&] {
            for (std::size_t i = 0; i < values.size(); ++i) assign(expressions[2 * i], values[i]);
            run(statement.body);
        });
    }

    void define_macro(const Statement& macro) {
        // The frame owns the macro, so a strong pointer back would leak both.
        frame_->variables[macro.text] = Value::function(
            [this, &macro, home = std::weak_ptr(frame_)](const Arguments& arguments) {
                if (home.expired())
                    throw Error("this macro is used outside the block that defines it");
                Value text;
                in_frame(home.lock(), [&] {
                    bind_parameters(macro, arguments);
                    text = render(macro.body).text;
                });
                return text;
            });
    }

    void bind_parameters(const Statement& macro, const Arguments& arguments) {
        const auto& parameters = macro.expressions;
        if (arguments.positional.size() > parameters.size())
            throw Error("'" + macro.text + "' takes at most " +
                        counted(parameters.size(), "argument"));
        for (const auto& named : arguments.named)
            if (std::ranges::find(parameters, named.first, &Node::name) == parameters.end())
                throw Error("'" + macro.text + "' has no parameter '" + named.first + "'");
        for (std::size_t i = 0; i < parameters.size(); ++i) {
            const Node& parameter = parameters[i];
            Value value = Value::undefined(parameter.name);
            if (const Value* given = arguments.find(i, parameter.name))
                value = *given;
            else if (parameter.kind == Kind::keyword)
                value = evaluate(parameter.operands[0]);
            frame_->variables[parameter.name] = std::move(value);
        }
    }

    const Scope& scope_;
    Dialect dialect_;
    limits::Evaluation evaluation_;
    std::shared_ptr<Frame> frame_ = std::make_shared<Frame>();
    Writer writer_;
    int line_ = 0;
};

template <class Work>
auto with_positions(const Scope& scope, Dialect dialect, const std::string& file, Work work) {
    Interpreter interpreter(scope, dialect);
    try {
        return work(interpreter);
    } catch (const Error& error) {
        throw InputError({file, interpreter.line()}, error.what(), error.hint);
    }
}

} // namespace

Value interpret(const ast::Expression& expression, const Scope& scope, Dialect dialect,
                const std::string& file) {
    return with_positions(scope, dialect, file,
                          [&](Interpreter& interpreter) { return interpreter.use(expression); });
}

Rendering interpret(const ast::Block& block, const Scope& scope, Dialect dialect,
                    const std::string& file) {
    return with_positions(scope, dialect, file,
                          [&](Interpreter& interpreter) { return interpreter.render(block); });
}

} // namespace megabuild::jinja
