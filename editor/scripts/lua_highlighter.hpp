#pragma once

#include <QSyntaxHighlighter>

namespace loopgraph {

/// Colours Lua, for a light background or a dark one.
class LuaHighlighter final : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

    void setDark(bool isDark);

private:
    void highlightBlock(const QString& line) override;

    bool isDark_ = false;
};

}  // namespace loopgraph
