#pragma once

#include <vector>

#include <QStringList>

#include "core/model/place.hpp"

namespace loopgraph {

class Document;

/// A line of the dialogue of a loop or a transition.
struct LinePlace {
    Place place;
    std::size_t line = 0;
    bool operator==(const LinePlace&) const = default;
};

/// Finds the lines that hold each word of a query, in any order and letter case.
class DialogueSearch {
public:
    explicit DialogueSearch(const QString& query);

    /// In the loop or group, and in its transitions.
    std::vector<LinePlace> findIn(const Game& game, const Place& owner) const;

    /// The line as a list shows it, from near the first word that was asked for.
    QString excerptOf(const Game& game, const LinePlace& found) const;

private:
    QStringList words_;
};

/// Selects its loop or transition, and puts the dialogue pane's cursor on it.
void goToLine(Document& document, LinePlace line);

}  // namespace loopgraph
