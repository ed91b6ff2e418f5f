#pragma once

#include <QSizeF>

#include "core/ui/card.hpp"

class QPainter;

namespace loopgraph::paint {

/// The landscape behind a card. Its kind picks the scenery, and its label the lie of the land, so that two
/// stages can be told apart at a glance.
void paintBackdrop(QPainter& painter, const Card& card, QSizeF size);

}  // namespace loopgraph::paint
