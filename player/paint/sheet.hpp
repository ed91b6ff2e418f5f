#pragma once

#include "core/ui/scene.hpp"
#include "player/paint/page.hpp"

namespace loopgraph::paint {

/// One layer of the screen, laid out.
struct Sheet {
    std::function<void(QPainter&)> ground;  ///< What lies behind the pages, if anything.
    std::vector<Page> pages;
    std::optional<QRectF> prompt;

    bool isBlank() const { return !ground && extentOf(pages).isEmpty(); }
    std::optional<Input> inputAt(QPointF point) const;
};

/// What a sheet's layout depends on.
struct SheetContent {
    Card card;
    std::string title;
    std::vector<Passage> transcript;
    bool isLowest = true;     ///< No other layer shows through it.
    bool hasDrawing = false;  ///< Its body has drawn something.
    bool operator==(const SheetContent&) const = default;
};

Sheet layOut(const SheetContent& content, QSizeF size);
Sheet layOutCaptions(const std::vector<std::string>& captions, QSizeF size);

}  // namespace loopgraph::paint
