// Stands in for core/media/font_file.cpp in the player of a game in which `pack` has found no font.

#include <stdexcept>
#include <utility>

#include "core/media/font_file.hpp"

namespace loopgraph {

FontFile::FontFile(std::string path, std::string bytes)
    : path_(std::move(path)), bytes_(std::move(bytes)), hash_(0) {
    throw std::runtime_error("is not a TTF or OTF font.");
}

double FontFile::widthOf(std::string_view /*line*/) const {
    return 0;
}

}  // namespace loopgraph
