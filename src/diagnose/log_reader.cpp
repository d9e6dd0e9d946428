#include "diagnose/log_reader.hpp"

#include "base/error.hpp"
#include "base/text.hpp"

#include <boost/nowide/utf/convert.hpp>

#include <istream>
#include <utility>

namespace megabuild::diagnose {
namespace {

constexpr std::size_t block_size = 1 << 18;
/// Pieces overlap so that no message is lost at a cut.
constexpr std::size_t piece_size = 4096, piece_overlap = 512;
constexpr auto nowhere = std::string_view::npos;

/// The length of the terminal sequence that starts the text: a colour, a cursor move or a
/// hyperlink's address.
std::size_t escape_length(std::string_view text) {
    if (text.starts_with("\x1b[")) {
        const auto last =
            std::find_if(text.begin() + 2, text.end(), [](char letter) { return letter >= '@'; });
        return static_cast<std::size_t>(last - text.begin()) + 1;
    }
    if (text.starts_with("\x1b]")) {
        const auto end = std::min(text.find_first_of("\a\x1b", 2), text.size());
        return end + text.substr(end).starts_with('\a');
    }
    return text.starts_with("\x1b(") ? 3 : 2;
}

/// Cuts text, which arrives in blocks, into numbered lines.
class LineSplitter {
public:
    explicit LineSplitter(const LineHandler& handle) : handle_(handle) {}

    void add(std::string_view text) {
        // A progress bar also prints a bare CR, to draw its line again. So that ends a line only
        // in a log whose first block has no LF.
        if (!cr_ends_lines_) cr_ends_lines_ = !has_text(text, "\n") && has_text(text, "\r");
        std::string converted;
        if (*cr_ends_lines_) {
            if (std::exchange(is_after_cr_, text.ends_with('\r')) && text.starts_with('\n'))
                text.remove_prefix(1);
            text = converted = replace_all(replace_all(text, "\r\n", "\n"), "\r", "\n");
        }
        for (auto end = text.find('\n'); end != nowhere; end = text.find('\n')) {
            end_line(text.substr(0, end));
            text.remove_prefix(end + 1);
        }
        unfinished_ += text;
        if (unfinished_.size() < block_size) return;
        redrawn(unfinished_);
        unfinished_.erase(0, unfinished_.size() - piece_overlap);
    }

    void end_line(std::string_view rest) {
        redrawn(unfinished_.empty() ? rest : unfinished_.append(rest));
        unfinished_.clear();
        ++number_;
    }

private:
    void redrawn(std::string_view line) {
        for (auto end = line.find('\r'); end != nowhere; end = line.find('\r')) {
            in_pieces(without_escapes(line.substr(0, end)));
            line.remove_prefix(end + 1);
        }
        in_pieces(without_escapes(line));
    }

    std::string_view without_escapes(std::string_view line) {
        auto at = line.find('\x1b');
        if (at == nowhere) return line;
        plain_.clear();
        for (; at != nowhere; at = line.find('\x1b')) {
            plain_ += line.substr(0, at);
            line.remove_prefix(std::min(at + escape_length(line.substr(at)), line.size()));
        }
        return plain_.append(line);
    }

    void in_pieces(std::string_view line) {
        // Patterns expect plain spaces. French messages and logs copied from a web page have these.
        const std::string_view no_break_space = "\xC2\xA0";
        std::string spaced;
        if (has_text(line, no_break_space)) line = spaced = replace_all(line, no_break_space, " ");
        for (; line.size() > piece_size; line.remove_prefix(piece_size - piece_overlap))
            handle_(number_, line.substr(0, piece_size));
        if (!line.empty()) handle_(number_, line);
    }

    const LineHandler& handle_;
    std::size_t number_ = 1;
    std::string unfinished_, plain_;
    /// Unknown until the first block arrives.
    std::optional<bool> cr_ends_lines_;
    bool is_after_cr_ = false;
};

/// Keeps the first half of a surrogate pair in `units` until its second half arrives.
std::string from_utf16(std::string_view bytes, bool big_endian, std::u16string& units) {
    const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(bytes[at]); };
    for (std::size_t at = 0; at + 1 < bytes.size(); at += 2)
        units += static_cast<char16_t>(byte(at + !big_endian) << 8 | byte(at + big_endian));
    const std::size_t whole = units.size() - (!units.empty() && (units.back() & 0xFC00) == 0xD800);
    std::string text = boost::nowide::utf::convert_string<char>(units.data(), units.data() + whole);
    units.erase(0, whole);
    return text;
}

/// CI services hand out their logs as archives. No rule would match one, so it would pass for the
/// log of a clean build.
void refuse_archive(std::string_view start) {
    for (const std::string_view magic :
         {"PK\x03\x04", "\x1f\x8b\x08", "\x28\xb5\x2f\xfd", "\xfd\x37zXZ"})
        if (start.starts_with(magic))
            throw InputError({}, "this log is compressed",
                             "unpack it, or pipe it in: zcat LOG | megabuild diagnose -");
}

} // namespace

void read_lines(std::istream& log, const LineHandler& handle) {
    std::string block(block_size, '\0');
    const auto next_block = [&] {
        log.read(block.data(), block_size);
        return std::string_view(block.data(), static_cast<std::size_t>(log.gcount()));
    };
    std::string_view bytes = next_block();
    refuse_archive(bytes);
    const bool big_endian = bytes.starts_with("\xFE\xFF"),
               utf16 = big_endian || bytes.starts_with("\xFF\xFE");
    LineSplitter lines(handle);
    for (std::u16string units; !bytes.empty(); bytes = next_block()) {
        if (utf16)
            lines.add(from_utf16(bytes, big_endian, units));
        else
            lines.add(bytes);
    }
    lines.end_line({});
}

} // namespace megabuild::diagnose
