#pragma once

#include <vector>

#include <QRect>
#include <QString>

class QFontMetrics;
class QPainter;
class QPalette;

namespace loopgraph {

/// A clickable area as the preview shows it, in the widget's coordinates.
struct AreaMark {
    QRectF box;
    QString name;
    bool isSelected = false;
};

/// Where each mark's name goes: on the screen, and clear of the earlier names if it can be.
std::vector<QRect> placeAreaNames(const std::vector<AreaMark>& marks, const QRect& screen,
                                  const QFontMetrics& metrics);

void paintAreaMarks(QPainter& painter, std::vector<AreaMark> marks, const QRect& screen,
                    const QPalette& palette);

}  // namespace loopgraph
