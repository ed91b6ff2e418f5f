// An ICU data package with no items. Qt links ICU for collation, the names of time zones and old encodings,
// whose tables take 31 MB and which the player never uses. Text layout and UTF-8 need none of them.

#include <array>
#include <bit>
#include <cstdint>

namespace loopgraph {

/// The header that UDataInfo in ICU's udata.h describes, and then a table of contents.
struct alignas(16) IcuPackage {
    std::uint16_t headerSize = 32;
    std::array<std::uint8_t, 2> magic{0xda, 0x27};
    std::uint16_t infoSize = 20;
    std::uint16_t reservedWord = 0;
    std::uint8_t isBigEndian = std::endian::native == std::endian::big ? 1 : 0;
    std::uint8_t charsetFamily = 0;  // ASCII
    std::uint8_t codeUnitSize = 2;
    std::uint8_t reservedByte = 0;
    std::array<char, 4> format{'C', 'm', 'n', 'D'};
    std::array<std::uint8_t, 4> formatVersion{1, 0, 0, 0};
    std::array<std::uint8_t, 12> dataVersionAndPadding{};
    std::uint32_t itemCount = 0;
};

extern "C" constinit const IcuPackage emptyIcuData{};

}  // namespace loopgraph
