#pragma once

#include "loopgraph/frame.hpp"

namespace loopgraph::page {

/// The browser measures a line in the default font, and the core wraps the text, as for a game's own font.
class PageTextMeasurer final : public TextMeasurer {
public:
    Point measure(std::string_view text, const TextStyle& style) override;
};

/// Has the page draw each item.
void drawOnPage(const DrawList& list);

}  // namespace loopgraph::page
