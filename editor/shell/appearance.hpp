#pragma once

#include <QIcon>
#include <QPalette>

namespace loopgraph {

struct Theme;

/// Sets the style and the palette of the whole application.
void applyLook(bool dark);

bool isDark(const QPalette& palette);
/// The picture's colours that go with the palette.
Theme themeOf(const QPalette& palette);

/// One of resources/icons, drawn sharp at any scale and in the palette's colours.
QIcon icon(const QString& name);

}  // namespace loopgraph
