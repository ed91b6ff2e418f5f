#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace loopgraph {

struct Color {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;
    std::uint8_t alpha = 255;
    bool operator==(const Color&) const = default;
};

/// What a body wants drawn, in order, in the screen's logical pixels. Whoever has a window draws it.
struct DrawList {
    struct Rect {
        double x, y, width, height;
        Color color;
        bool operator==(const Rect&) const = default;
    };
    struct Text {
        std::string text;
        double x, y;  ///< The top left corner.
        Color color;
        bool operator==(const Text&) const = default;
    };

    void rect(double x, double y, double width, double height, Color color) {
        items.emplace_back(Rect{x, y, width, height, color});
    }
    void text(std::string text, double x, double y, Color color = {255, 255, 255}) {
        items.emplace_back(Text{std::move(text), x, y, color});
    }

    std::vector<std::variant<Rect, Text>> items;
    bool operator==(const DrawList&) const = default;
};

}  // namespace loopgraph
