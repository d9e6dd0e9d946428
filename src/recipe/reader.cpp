#include "recipe/reader.hpp"

#include "recipe/v0/reader.hpp"
#include "recipe/v1/reader.hpp"

namespace megabuild::recipe {

std::string file_name(Format format) {
    return format == Format::meta_yaml ? "meta.yaml" : "recipe.yaml";
}

std::unique_ptr<Reader> open(const Folder& folder, Format format) {
    const std::string name = file_name(format);
    if (!folder.files.contains(name))
        throw InputError({folder.path_of(name)}, "this recipe does not exist");

    return format == Format::meta_yaml ? v0::open(folder) : v1::open(folder);
}

} // namespace megabuild::recipe
