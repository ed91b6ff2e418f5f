#pragma once

#include <vector>

#include "core/model/place.hpp"

class QWidget;

namespace loopgraph {

class Document;

/// Shows a picture of each ready theme, and gives the chosen one to the game, groups or loops at `places`.
void chooseTheme(QWidget& parent, Document& document, const std::vector<Place>& places);

}  // namespace loopgraph
