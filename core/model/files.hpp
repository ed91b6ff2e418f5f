#pragma once

#include <cstdint>
#include <string_view>

namespace loopgraph {

/// The files that lie beside a game, named by relative paths with `/`.
class Files {
public:
    enum class Presence : std::uint8_t { Found, Missing, OutsideTheFolder };

    virtual ~Files() = default;
    virtual Presence look(std::string_view path) const = 0;
};

/// For a game that has no folder yet.
class NoFiles final : public Files {
public:
    Presence look(std::string_view /*path*/) const override { return Presence::Missing; }
};

}  // namespace loopgraph
