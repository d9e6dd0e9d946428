#include "base/archive.hpp"

#include "base/error.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <array>
#include <memory>

namespace megabuild::archive {
namespace {

constexpr std::size_t block_size = 1 << 16;

/// One of libarchive's readers or writers, with the file that its errors name.
class Stream {
public:
    Stream(::archive* handle, Path file) : handle_(handle, archive_free), file_(std::move(file)) {}

    ::archive* get() const { return handle_.get(); }

    /// A warning is no failure: every name that is not ASCII gives one in the C locale.
    void check(long long status) const {
        if (status >= ARCHIVE_WARN) return;
        const char* cause = archive_error_string(get());
        throw Failure(file_.string() + ": " + (cause ? cause : "this archive is damaged"));
    }

    /// Null after the last entry.
    archive_entry* next() const {
        archive_entry* entry = nullptr;
        const int status = archive_read_next_header(get(), &entry);
        check(status);
        return status == ARCHIVE_EOF ? nullptr : entry;
    }

    void read_data(const std::function<void(std::string_view)>& take) const {
        std::array<char, block_size> block;
        while (const auto size = archive_read_data(get(), block.data(), block.size())) {
            if (size < 0) check(ARCHIVE_FATAL);
            take({block.data(), static_cast<std::size_t>(size)});
        }
    }

    std::string data() const {
        std::string all;
        read_data([&](std::string_view part) { all += part; });
        return all;
    }

    void write(archive_entry* entry, const Stream& from) const {
        check(archive_write_header(get(), entry));
        if (archive_entry_size(entry) > 0)
            from.read_data([&](std::string_view part) {
                if (archive_write_data(get(), part.data(), part.size()) < 0) check(ARCHIVE_FATAL);
            });
        check(archive_write_finish_entry(get()));
    }

private:
    std::unique_ptr<::archive, int (*)(::archive*)> handle_;
    Path file_;
};

Stream new_reader(const Path& file) {
    Stream reader(archive_read_new(), file);
    archive_read_support_filter_all(reader.get());
    archive_read_support_format_tar(reader.get());
    archive_read_support_format_zip(reader.get());
    return reader;
}

Stream open_file(const Path& file) {
    Stream reader = new_reader(file);
    reader.check(archive_read_open_filename(reader.get(), file.string().c_str(), block_size));
    return reader;
}

} // namespace

void pack(const Path& folder, const Path& archive) {
    const Stream disk(archive_read_disk_new(), folder), tar(archive_write_new(), archive);
    archive_read_disk_set_behavior(disk.get(), ARCHIVE_READDISK_NO_XATTR | ARCHIVE_READDISK_NO_ACL |
                                                   ARCHIVE_READDISK_NO_FFLAGS);
    disk.check(archive_read_disk_open(disk.get(), folder.string().c_str()));
    tar.check(archive_write_set_format_pax(tar.get()));
    tar.check(archive_write_open_filename(tar.get(), archive.string().c_str()));
    while (archive_entry* entry = disk.next()) {
        archive_read_disk_descend(disk.get());
        const Path name = Path(archive_entry_pathname(entry)).lexically_relative(folder);
        if (name == ".") continue;
        archive_entry_copy_pathname(entry, name.generic_string().c_str());
        tar.write(entry, disk);
    }
    tar.check(archive_write_close(tar.get()));
}

void unpack(const Path& archive, const Path& folder) {
    std::filesystem::create_directories(folder);
    const Path top = std::filesystem::canonical(folder);
    const Stream tar = open_file(archive), disk(archive_write_disk_new(), folder);
    archive_write_disk_set_options(disk.get(), ARCHIVE_EXTRACT_PERM | ARCHIVE_EXTRACT_TIME |
                                                   ARCHIVE_EXTRACT_SECURE_NODOTDOT |
                                                   ARCHIVE_EXTRACT_SECURE_SYMLINKS);
    const auto placed = [&](const char* name) {
        return (top / Path(name).relative_path()).string();
    };
    while (archive_entry* entry = tar.next()) {
        archive_entry_copy_pathname(entry, placed(archive_entry_pathname(entry)).c_str());
        if (const char* twin = archive_entry_hardlink(entry))
            archive_entry_copy_hardlink(entry, placed(twin).c_str());
        disk.write(entry, tar);
    }
    disk.check(archive_write_close(disk.get()));
}

std::map<std::string, std::string>
package_info(const Path& package, const std::function<bool(const std::string&)>& is_wanted) {
    std::map<std::string, std::string> files;
    const auto take_from = [&](const Stream& tar) {
        while (archive_entry* entry = tar.next())
            if (const std::string name = archive_entry_pathname(entry);
                name.starts_with("info/") && is_wanted(name))
                files[name] = tar.data();
    };
    const Stream outer = open_file(package);
    if (package.extension() != ".conda") {
        take_from(outer);
        return files;
    }
    // A .conda is a zip file, in which info/ is a tar file of its own.
    while (archive_entry* entry = outer.next()) {
        if (!std::string_view(archive_entry_pathname(entry)).starts_with("info-")) continue;
        const std::string packed = outer.data();
        const Stream inner = new_reader(package);
        inner.check(archive_read_open_memory(inner.get(), packed.data(), packed.size()));
        take_from(inner);
    }
    return files;
}

} // namespace megabuild::archive
