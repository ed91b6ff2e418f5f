#pragma once

#include <QSyntaxHighlighter>

namespace loopgraph {

/// Colours Lua, for a light background or a dark one.
class LuaHighlighter final : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

    void setDark(bool isDark);

private:
    enum class Ink : std::uint8_t { Comment, Text, Keyword, Constant, Call };

    void highlightBlock(const QString& line) override;
    /// Colours a long text or comment up to its closing bracket, and gives where that ends.
    qsizetype colourLong(const QString& line, qsizetype start, qsizetype inside, int state);
    void colour(qsizetype start, qsizetype end, Ink ink);

    bool isDark_ = false;
};

}  // namespace loopgraph
