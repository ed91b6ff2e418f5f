#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace loopgraph {

enum class MediaKind : std::uint8_t { Image, Sound, Font };

struct MediaFacts {
    std::string fault{};      ///< A sentence that names the file, if that cannot be used.
    std::uint16_t width = 0;  ///< Of an image; 0 if it is not known.
    std::uint16_t height = 0;
};

/// The files that lie beside a game, named by relative paths with `/`.
class Files {
public:
    enum class Presence : std::uint8_t { Found, Missing, OutsideTheFolder };

    virtual ~Files() = default;
    virtual Presence look(std::string_view path) const = 0;

    /// Throws, with a message that names the file, unless look() finds it and it is no larger than that.
    std::string read(std::string_view path, std::size_t mostBytes) const;

    /// Quick enough for each keystroke. By default it only looks whether the file is there.
    virtual MediaFacts inspect(std::string_view path, MediaKind kind) const;

    struct Head {
        std::uint64_t fileSize;
        std::string bytes;  ///< The first few.
    };
    /// Of a file that look() has found. Nothing if that is no quicker than reading all of it.
    virtual std::optional<Head> head(std::string_view /*path*/) const { return std::nullopt; }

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
