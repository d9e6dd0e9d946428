#include "jinja/lexer.hpp"

#include <boost/nowide/utf/utf.hpp>

#include <array>
#include <charconv>

namespace megabuild::jinja {
namespace {

constexpr auto npos = std::string_view::npos;
constexpr std::string_view number_letters = "0123456789_";
constexpr std::string_view name_letters =
    "abcdefghijklmnopqrstuvwxyz_ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
constexpr std::array<std::string_view, 6> long_symbols = {"==", "!=", "<=", ">=", "//", "**"};
constexpr std::string_view short_symbols = "+-*/%~<>=.,:|()[]{}";

bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

class Lexer {
public:
    Lexer(std::string_view text, const Position& where)
        : text_(text), where_(where), line_(std::max(where.line, 1)) {}

    std::vector<Token> read_expression() {
        for (skip(white_space); at_ < text_.size(); skip(white_space)) read_token();
        return finish();
    }

    std::vector<Token> read_template(const Syntax& syntax) {
        while (at_ < text_.size()) {
            const auto [start, opener] = next_tag(syntax);
            const bool is_variable = opener == &syntax.variable_start;
            read_text(start, opener ? opener->size() : 0,
                      syntax.trim_blocks && opener && !is_variable);
            if (!opener) break;
            if (is_variable)
                read_tag(Token::Kind::variable_start, syntax.variable_end, false);
            else if (opener == &syntax.comment_start)
                skip_comment(syntax);
            else if (holds_only(at_, "raw", syntax))
                read_raw(syntax);
            else
                read_tag(Token::Kind::block_start, syntax.block_end, syntax.trim_blocks);
        }
        return finish();
    }

private:
    [[noreturn]] void fail(int line, const std::string& cause) const {
        throw InputError({where_.file, line}, cause);
    }

    std::string_view rest() const { return text_.substr(at_); }
    char peek(std::size_t index) const { return index < text_.size() ? text_[index] : '\0'; }
    std::size_t end_of(std::string_view letters, std::size_t from) const {
        return std::min(text_.find_first_not_of(letters, from), text_.size());
    }

    void move_to(std::size_t index) {
        line_ += static_cast<int>(std::ranges::count(text_.substr(at_, index - at_), '\n'));
        at_ = index;
    }

    void skip(std::string_view letters) { move_to(end_of(letters, at_)); }

    void emit(Token::Kind kind, std::size_t end) {
        tokens_.push_back({kind, std::string(text_.substr(at_, end - at_)), line_});
        move_to(end);
    }

    std::vector<Token> finish() {
        tokens_.push_back({Token::Kind::end, "", line_});
        return std::move(tokens_);
    }

    std::pair<std::size_t, const std::string*> next_tag(const Syntax& syntax) const {
        const char variable = syntax.variable_start[0], block = syntax.block_start[0],
                   comment = syntax.comment_start[0];
        const char* const letters = text_.data();
        for (std::size_t index = at_, end = text_.size(); index < end; ++index) {
            if (letters[index] != variable && letters[index] != block && letters[index] != comment)
                continue;
            for (const auto* opener :
                 {&syntax.variable_start, &syntax.block_start, &syntax.comment_start})
                if (text_.substr(index).starts_with(*opener)) return {index, opener};
        }
        return {text_.size(), nullptr};
    }

    /// Emits the text before a tag, less the white space that the tag removes, and steps into the
    /// tag.
    void read_text(std::size_t tag, std::size_t opener_size, bool strip_indentation) {
        const char control = peek(tag + opener_size);
        const std::string_view before = text_.substr(0, tag);
        std::size_t end = tag;
        if (control == '-') {
            end = before.find_last_not_of(white_space) + 1;
        } else if (strip_indentation && control != '+') {
            const auto last = before.find_last_not_of(" \t");
            if (last == npos || before[last] == '\n') end = last + 1;
        }
        if (end > at_) emit(Token::Kind::text, end);
        move_to(tag + opener_size + (control == '-' || control == '+' ? 1 : 0));
    }

    /// Steps out of a tag that ends here, and over the white space that it removes.
    bool close_tag(std::string_view closer, bool trim_line_end) {
        const char control = peek(at_) == '-' || peek(at_) == '+' ? peek(at_) : '\0';
        if (!rest().substr(control ? 1 : 0).starts_with(closer)) return false;
        move_to(at_ + (control ? 1 : 0) + closer.size());
        if (control == '-') skip(white_space);
        if (!control && trim_line_end && peek(at_) == '\n') move_to(at_ + 1);
        return true;
    }

    void read_tag(Token::Kind kind, const std::string& closer, bool trim_line_end) {
        const int first_line = line_;
        emit(kind, at_);
        for (open_brackets_ = 0;; read_token()) {
            skip(white_space);
            const int line = line_;
            if (at_ == text_.size())
                fail(first_line, "this tag is never closed with '" + closer + "'");
            if (open_brackets_ == 0 && close_tag(closer, trim_line_end)) {
                tokens_.push_back({Token::Kind::tag_end, closer, line});
                return;
            }
        }
    }

    void skip_comment(const Syntax& syntax) {
        const auto end = text_.find(syntax.comment_end, at_);
        if (end == npos)
            fail(line_, "this comment is never closed with '" + syntax.comment_end + "'");
        move_to(end > at_ && (peek(end - 1) == '-' || peek(end - 1) == '+') ? end - 1 : end);
        close_tag(syntax.comment_end, syntax.trim_blocks);
    }

    bool holds_only(std::size_t inside_tag, std::string_view word, const Syntax& syntax) const {
        const auto start = end_of(white_space, end_of("-+", inside_tag));
        return text_.substr(start).starts_with(word) &&
               text_.substr(end_of("-+", end_of(white_space, start + word.size())))
                   .starts_with(syntax.block_end);
    }

    void skip_word_tag(const Syntax& syntax, bool trim_line_end) {
        skip(white_space);
        skip(name_letters);
        skip(white_space);
        if (!close_tag(syntax.block_end, trim_line_end))
            fail(line_, "expected '" + syntax.block_end + "'");
    }

    void read_raw(const Syntax& syntax) {
        const int first_line = line_;
        skip_word_tag(syntax, false);
        auto tag = text_.find(syntax.block_start, at_);
        while (tag != npos && !holds_only(tag + syntax.block_start.size(), "endraw", syntax))
            tag = text_.find(syntax.block_start, tag + 1);
        if (tag == npos) fail(first_line, "this 'raw' has no 'endraw'");
        read_text(tag, syntax.block_start.size(), syntax.trim_blocks);
        skip_word_tag(syntax, syntax.trim_blocks);
    }

    void read_token() {
        const char first = text_[at_];
        if (is_digit(first)) return read_number();
        if (first == '"' || first == '\'') return read_string();
        if (name_letters.find(first) != npos)
            return emit(Token::Kind::name, end_of(name_letters, at_));
        if (has_item(long_symbols, rest().substr(0, 2))) return emit(Token::Kind::symbol, at_ + 2);
        if (short_symbols.find(first) == npos)
            fail(line_, "unexpected '" +
                            std::string(rest().substr(0, rest().find_first_of(white_space))) + "'");
        if (first == '(' || first == '[' || first == '{') ++open_brackets_;
        if (first == ')' || first == ']' || first == '}') close_bracket(first);
        emit(Token::Kind::symbol, at_ + 1);
    }

    void close_bracket(char bracket) {
        if (open_brackets_-- == 0) fail(line_, std::string("unexpected '") + bracket + "'");
    }

    void read_number() {
        auto end = end_of(number_letters, at_);
        // After a dot, as in `parts.0.1`, digits are an index.
        if (at_ == 0 || text_[at_ - 1] != '.') {
            if (peek(end) == '.' && is_digit(peek(end + 1))) end = end_of(number_letters, end + 1);
            const auto exponent = end + (peek(end + 1) == '-' || peek(end + 1) == '+' ? 2 : 1);
            if ((peek(end) == 'e' || peek(end) == 'E') && is_digit(peek(exponent)))
                end = end_of(number_letters, exponent);
        }
        emit(Token::Kind::number, end);
    }

    void read_string() {
        std::string value;
        std::size_t index = at_ + 1;
        while (peek(index) != text_[at_]) {
            if (index >= text_.size()) fail(line_, "this string is never closed");
            if (text_[index] == '\\')
                value += read_escape(index);
            else
                value += text_[index++];
        }
        tokens_.push_back({Token::Kind::string, std::move(value), line_});
        move_to(index + 1);
    }

    /// As in Python, an unknown escape keeps its backslash.
    std::string read_escape(std::size_t& index) const {
        const char letter = peek(index + 1);
        index += 2;
        if (letter == '\n') return "";
        if (const auto known = std::string_view("ntrabfv\\'\"").find(letter); known != npos)
            return {"\n\t\r\a\b\f\v\\'\""[known]};
        if (letter != 'x' && letter != 'u') return {'\\', letter};
        const std::size_t length = letter == 'x' ? 2 : 4;
        const auto hex = text_.substr(index, length);
        unsigned code = 0;
        const char* end = std::from_chars(hex.data(), hex.data() + hex.size(), code, 16).ptr;
        if (hex.size() != length || end != hex.data() + length)
            fail(line_, "the string has an incomplete escape");
        index += length;
        std::string bytes;
        boost::nowide::utf::utf_traits<char>::encode(code, std::back_inserter(bytes));
        return bytes;
    }

    std::string_view text_;
    const Position& where_;
    int line_;
    std::size_t at_ = 0;
    int open_brackets_ = 0;
    std::vector<Token> tokens_;
};

} // namespace

std::vector<Token> tokenize_template(std::string_view text, const Syntax& syntax,
                                     const Position& where) {
    return Lexer(text, where).read_template(syntax);
}

std::vector<Token> tokenize_expression(std::string_view text, const Position& where) {
    return Lexer(text, where).read_expression();
}

} // namespace megabuild::jinja
