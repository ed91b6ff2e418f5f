#pragma once

#include <QSyntaxHighlighter>

namespace loopgraph {

struct TokenColour {
    QRgb onLight;
    QRgb onDark;
};

/// Colours Lua or C++, for a light background or a dark one.
class CodeHighlighter final : public QSyntaxHighlighter {
public:
    CodeHighlighter(QTextDocument* text, bool isCpp) : QSyntaxHighlighter(text), isCpp_(isCpp) {}

    void setDark(bool isDark);

private:
    void highlightBlock(const QString& line) override;
    void highlightLua(const QString& line);
    void highlightCpp(const QString& line);
    void colour(qsizetype start, qsizetype length, const TokenColour& shades);

    bool isCpp_;
    bool isDark_ = false;
};

}  // namespace loopgraph
