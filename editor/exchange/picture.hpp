#pragma once

#include <functional>
#include <string>

#include "core/model/game.hpp"

// The canvas's picture of a game, as the bytes of a file. Each needs a QGuiApplication.

namespace loopgraph {

struct PictureOptions {
    bool dark = false;
    double scale = 1;      ///< Of a PNG.
    bool shrinks = false;  ///< Whether a PNG that would be too large is made smaller, instead of refused.
};

std::string svgOf(const Game& game, const PictureOptions& options);
std::string pdfOf(const Game& game, const PictureOptions& options);
/// Throws FileError, which it puts down to `name`.
std::string pngOf(const Game& game, const PictureOptions& options, const std::string& name);

/// For a program without a QGuiApplication: does the work with one that needs no display.
void withoutDisplay(const std::function<void()>& work);

}  // namespace loopgraph
