#include "core/ui/game_theme.hpp"

#include <algorithm>

namespace loopgraph {
namespace {

constexpr Color black{0, 0, 0};

bool isLight(Color color) {
    return 0.3 * color.red + 0.59 * color.green + 0.11 * color.blue > 135;
}

std::optional<Color> colorOf(const std::optional<std::string>& field) {
    return field ? colorFrom(*field) : std::nullopt;
}

ThemeFields palette(const char* text, const char* panel, const char* accent, double corners) {
    return {.text = text, .panel = panel, .accent = accent, .corners = corners};
}

}  // namespace

const std::vector<ReadyTheme>& readyThemes() {
    static const std::vector<ReadyTheme> themes{{"Quiet", palette("#f1f2f4", "#191c22eb", "#b5cbec", 10)},
                                                {"Daylight", palette("#20242c", "#fafafcf2", "#2b62c4", 14)},
                                                {"Parchment", palette("#37281a", "#f1e3c4f5", "#8c2f1f", 4)},
                                                {"Noir", palette("#ece6da", "#0d0c0cee", "#d9a845", 0)},
                                                {"Forest", palette("#eef2e2", "#15271fee", "#bcd67c", 12)},
                                                {"Neon", palette("#eaf0ff", "#170d2ee8", "#ff6fc7", 6)},
                                                {"Candy", palette("#4a2a44", "#fff1f5f2", "#c93a7a", 24)},
                                                {"Terminal", palette("#9cf0ae", "#04100af5", "#45e072", 0)}};
    return themes;
}

GameTheme::GameTheme(const ThemeFields& fields, const Font* ownFont) : font(ownFont) {
    const std::optional<Color> ownPanel = colorOf(fields.panel);
    const std::optional<Color> ownText = colorOf(fields.text);
    const bool isLightTheme = ownPanel ? isLight(*ownPanel) : ownText && !isLight(*ownText);
    const ThemeFields& base = readyThemes()[isLightTheme ? 1 : 0].theme;
    panel = ownPanel.value_or(colorOf(base.panel).value());
    text = ownText.value_or(colorOf(base.text).value());
    accent = colorOf(fields.accent).value_or(colorOf(base.accent).value());
    corners = std::max(fields.corners.value_or(readyThemes()[0].theme.corners.value()), 0.0);

    const Color solid = withAlpha(panel, 255);
    const Color contrast = isLight(accent) ? black : white;
    onAccent = isLight(accent) == isLight(solid) ? contrast : mixColors(solid, contrast, 0.3);
    mutedText = mixColors(text, solid, 0.3);
    button = withAlpha(mixColors(solid, text, 0.08), panel.alpha);
    background = mixColors(solid, black, isLightTheme ? 0.07 : 0.4);
}

}  // namespace loopgraph
