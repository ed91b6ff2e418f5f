#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// The files that a script names, as far as its text shows.

namespace loopgraph::pack {

struct Mention {
    enum class Kind : std::uint8_t {
        Module,  ///< `require "lib.maps"`, as the path `lib/maps.lua`.
        Asset,   ///< The whole path, handed straight to `gfx.image` or the like.
        Name,    ///< Looks like an image or a sound, to which the script may yet add a folder.
        Ending,  ///< The end of such a name, as in `theme .. "_tiles.png"`.
    };

    Kind kind;
    std::string text;
    std::size_t line = 0;
};

struct Mentions {
    std::vector<Mention> files;
    bool computesModules = false;  ///< It may then require any Lua file.
};

/// The script must be valid Lua.
Mentions mentionsIn(std::string_view script);

// By its extension.
bool isImage(std::string_view path);
bool isImageOrSound(std::string_view path);

/// Whether a text is likelier the name of an image or a sound than a pattern or a sentence.
bool looksLikeAsset(std::string_view text);

}  // namespace loopgraph::pack
