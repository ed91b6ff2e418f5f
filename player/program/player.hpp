#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/console/console.hpp"

namespace loopgraph {

/// What `loopgraph-player` was asked for. Paths stay bytes, since not every one is text.
struct PlayerOptions {
    std::string game;
    Bodies bodies;
    std::optional<std::string> record;
    std::optional<std::string> play;
    std::optional<std::string> screenshot;
    std::optional<std::uint64_t> seed;
    std::optional<double> seconds;
    std::optional<std::int64_t> frames;
    bool trace = false;
    bool noScripts = false;
    bool hints = false;
    bool stats = false;
    bool fullScreen = false;
    bool test = false;
    bool force = false;
};

constexpr const char* playerName = "loopgraph-player";

/// Plays the game until it ends or its window is closed. Throws FileError.
cli::Status playInWindow(const PlayerOptions& options);

}  // namespace loopgraph
