#pragma once

#include <string>
#include <string_view>

#include "core/model/text.hpp"

namespace loopgraph::test {

/// A map of 4 by 2 cells of 16, whose first tile set is the four tiles of hero.png with those details.
inline std::string mapWith(std::string_view layers, std::string_view tiles = "",
                           std::string_view attributes = "") {
    return concat(R"(<map orientation="orthogonal" width="4" height="2" tilewidth="16" tileheight="16" )",
                  attributes, ">\n",
                  R"(<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="hero.png"/>)", tiles,
                  "</tileset>\n", layers, "</map>");
}

inline std::string layerOf(std::string_view csv, std::string_view properties = "") {
    return concat(R"(<layer name="ground" width="4" height="2">)", properties, R"(<data encoding="csv">)",
                  csv, "</data></layer>");
}

inline std::string flagProperty(std::string_view name, bool value = true) {
    return concat(R"(<properties><property type="bool" name=")", name, R"(" value=")",
                  value ? "true" : "false", R"("/></properties>)");
}

}  // namespace loopgraph::test
