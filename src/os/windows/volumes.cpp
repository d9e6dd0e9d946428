#include "os/volumes.hpp"

#include "os/windows/api.hpp"

namespace megabuild::os {
namespace {

Volume::Kind kind_of(const std::wstring& root) {
    switch (GetDriveTypeW(root.c_str())) {
    case DRIVE_REMOTE: return Volume::Kind::network;
    case DRIVE_REMOVABLE: return Volume::Kind::removable;
    case DRIVE_RAMDISK: return Volume::Kind::memory;
    case DRIVE_FIXED: break;
    default: return Volume::Kind::read_only;
    }
    DWORD flags = 0;
    GetVolumeInformationW(root.c_str(), nullptr, 0, nullptr, nullptr, &flags, nullptr, 0);
    return flags & FILE_READ_ONLY_VOLUME ? Volume::Kind::read_only : Volume::Kind::local;
}

Volume volume_at(const std::wstring& root) {
    Volume volume{.mount = root, .id = to_utf8(root), .kind = kind_of(root)};
    // One volume can have a letter and be mounted in folders too.
    if (wchar_t name[MAX_PATH]; volume.kind != Volume::Kind::network &&
                                GetVolumeNameForVolumeMountPointW(root.c_str(), name, MAX_PATH))
        volume.id = to_utf8(name);
    return volume;
}

} // namespace

std::vector<Volume> volumes() {
    // An empty card reader would otherwise bring up a dialog.
    SetErrorMode(GetErrorMode() | SEM_FAILCRITICALERRORS);
    std::vector<Volume> found;
    const DWORD letters = GetLogicalDrives();
    for (wchar_t letter = L'A'; letter <= L'Z'; ++letter) {
        if (!(letters >> (letter - L'A') & 1)) continue;
        Volume& volume = found.emplace_back(volume_at({letter, L':', L'\\'}));
        if (volume.kind != Volume::Kind::network) measure_space(volume, volume.mount);
    }
    return found;
}

Volume volume_of(const Path& path) {
    const Path existing = nearest_existing(path);
    std::wstring root(existing.native().size() + MAX_PATH, L'\0');
    if (!GetVolumePathNameW(existing.c_str(), root.data(), static_cast<DWORD>(root.size())))
        root = path.root_path().native();
    CharUpperBuffW(root.data(), 1);
    Volume volume = volume_at(root.c_str());
    measure_space(volume, volume.mount);
    return volume;
}

Path build_root_on(const Volume& volume) {
    return volume.mount / "b";
}

} // namespace megabuild::os
