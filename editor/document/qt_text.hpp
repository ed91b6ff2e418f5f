#pragma once

#include <string_view>

#include <QString>

namespace loopgraph {

inline QString toQt(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// For a tooltip, where Qt would otherwise take a user's `<b>` for markup.
inline QString plainToolTip(const QString& text) {
    return text.isEmpty() ? text : "<p style='white-space: pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

/// For a menu entry, a button or a tab, where Qt would otherwise swallow a user's `&`.
inline QString withoutMnemonics(QString text) {
    return text.replace('&', "&&");
}

}  // namespace loopgraph
