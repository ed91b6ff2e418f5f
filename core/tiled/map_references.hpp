#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/model/files.hpp"

namespace loopgraph::tiled {

/// What a map, tile set or template names.
struct MapReference {
    enum class Kind : std::uint8_t {
        Part,   ///< A tile set or a template.
        Image,  ///< Without it or a part, the map does not load.
        File,   ///< A property of the type `file`.
        Text,   ///< A class or a text property, of which a script may make a file's name.
    };

    Kind kind = Kind::Text;
    std::string name;      ///< Of a file, its path from the game's folder.
    std::size_t line = 0;  ///< Only for the first few parts and images that are missing.
};

/// Each once, and without following them. Nothing if the file is not one of Tiled's. Throws as loadMap() does
/// if it cannot be parsed.
std::optional<std::vector<MapReference>> referencesOfMapFile(const Files& files, const std::string& path);

}  // namespace loopgraph::tiled
