#include "run/stage_log.hpp"

#include "base/url.hpp"

namespace megabuild::run {

StageLog::StageLog(const Path& file, const std::string& command, const Strings& secrets,
                   const Path& temp)
    : secrets_(secrets), destination_(secrets.empty() ? file : temp / "output.log") {
    write_atomically(destination_, "$ " + command + "\n");
    written_.open(destination_, std::ios::binary);
    if (secrets.empty()) return;
    std::filesystem::permissions(destination_, std::filesystem::perms::owner_read |
                                                   std::filesystem::perms::owner_write);
    copy_.open(file, std::ios::binary);
}

StageLog::~StageLog() {
    written_.close();
    std::error_code already_gone;
    if (!secrets_.empty()) std::filesystem::remove(destination_, already_gone);
}

void StageLog::follow(bool is_last, const std::function<void(const std::string&)>& on_line) {
    const auto pass_on = [&] {
        if (copy_.is_open()) copy_ << redacted(unfinished_line_, secrets_) << '\n';
        on_line(unfinished_line_);
        unfinished_line_.clear();
    };
    written_.clear();
    for (std::string part; std::getline(written_, part);) {
        unfinished_line_ += part;
        if (!written_.eof()) pass_on();
    }
    if (is_last && !unfinished_line_.empty()) pass_on();
    if (copy_.is_open()) copy_.flush();
}

} // namespace megabuild::run
