#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace loopgraph {

/// The files that lie beside a game, named by relative paths with `/`.
class Files {
public:
    enum class Presence : std::uint8_t { Found, Missing, OutsideTheFolder };

    virtual ~Files() = default;
    virtual Presence look(std::string_view path) const = 0;

    /// Throws, with a message that names the file, unless look() finds it and it is no larger than that.
    std::string read(std::string_view path, std::size_t mostBytes) const;

protected:
    /// Of a file that look() has found. Nothing if it is larger than that.
    virtual std::optional<std::string> contents(std::string_view /*path*/, std::size_t /*mostBytes*/) const {
        return "";
    }
};

/// For a game that has no folder yet.
class NoFiles final : public Files {
public:
    Presence look(std::string_view /*path*/) const override { return Presence::Missing; }
};

}  // namespace loopgraph
