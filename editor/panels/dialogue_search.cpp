#include "editor/panels/dialogue_search.hpp"

#include <algorithm>

#include "editor/document/document.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/tools/edit/dialogue.hpp"

namespace loopgraph {
namespace {

/// Word processors curl the apostrophes that a keyboard types straight.
QString withPlainApostrophes(QString text) {
    return text.replace(u'’', u'\'');
}

QString spokenText(const DialogueLine& line) {
    return withPlainApostrophes(toQt(line.who.empty() ? line.text : line.who + ": " + line.text));
}

}  // namespace

DialogueSearch::DialogueSearch(const QString& query)
    : words_(withPlainApostrophes(query).simplified().split(' ', Qt::SkipEmptyParts)) {}

std::vector<LinePlace> DialogueSearch::findIn(const Game& game, const Place& owner) const {
    std::vector<LinePlace> found;
    if (words_.isEmpty()) return found;
    const auto search = [&](const Place& place) {
        const DialogueLines& lines = linesAt(game, place);
        for (std::size_t i = 0; i < lines.size(); ++i) {
            const QString text = spokenText(lines[i]);
            if (std::ranges::all_of(
                    words_, [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); }))
                found.push_back({place, i});
        }
    };
    if (owner.isLoop()) search(owner);
    for (std::size_t i = 0; i < ownerAt(game, owner).transitions.size(); ++i) search(owner.transitionAt(i));
    return found;
}

QString DialogueSearch::excerptOf(const Game& game, const LinePlace& found) const {
    constexpr qsizetype lead = 24;
    constexpr qsizetype length = 160;
    const QString text = spokenText(linesAt(game, found.place)[found.line]).simplified();
    const qsizetype at = text.indexOf(words_.value(0), 0, Qt::CaseInsensitive);
    if (at <= lead) return text.left(length);
    const qsizetype space = text.indexOf(' ', at - lead);
    return "…" + text.mid(space >= 0 && space < at ? space + 1 : at, length);
}

void goToLine(Document& document, LinePlace line) {
    document.goTo(line.place);
    emit document.dialogueRequested();
    emit document.linePicked(line.place, line.line);
}

}  // namespace loopgraph
