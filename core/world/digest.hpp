#pragma once

#include <bit>
#include <cstdint>
#include <string_view>
#include <type_traits>

namespace loopgraph {

/// A hash of numbers and texts that is the same in every process (FNV-1a).
class Digest {
public:
    template <class... Parts>
    Digest& add(const Parts&... parts) {
        (addOne(parts), ...);
        return *this;
    }

    std::uint64_t value() const { return value_; }

private:
    void addByte(std::uint8_t byte) { value_ = (value_ ^ byte) * 0x100000001B3U; }
    void addOne(double number) { addOne(std::bit_cast<std::uint64_t>(number)); }

    template <class Whole>
    requires std::is_integral_v<Whole> || std::is_enum_v<Whole>
    void addOne(Whole number) {
        for (unsigned shift = 0; shift < 64; shift += 8)
            addByte(static_cast<std::uint8_t>(static_cast<std::uint64_t>(number) >> shift));
    }

    void addOne(std::string_view text) {
        addOne(text.size());
        for (const char byte : text) addByte(static_cast<std::uint8_t>(byte));
    }

    std::uint64_t value_ = 0xCBF29CE484222325U;
};

}  // namespace loopgraph
