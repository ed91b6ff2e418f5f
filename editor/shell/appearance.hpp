#pragma once

#include <cstdint>

#include <QIcon>

namespace loopgraph {

enum class ColorScheme : std::uint8_t { System, Light, Dark };

/// Sets the style and the palette of the whole application.
void applyColorScheme(ColorScheme scheme);

/// One of resources/icons, drawn sharp at any scale and in the palette's colours.
QIcon icon(const QString& name);

}  // namespace loopgraph
