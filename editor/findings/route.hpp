#pragma once

#include <optional>
#include <vector>

#include <QObject>

#include "core/check/check.hpp"

namespace loopgraph {

class Canvas;

/// The one play that is marked on the canvas: a finding's, or the answer to a question.
class Route final : public QObject {
    Q_OBJECT

public:
    explicit Route(Canvas& canvas);

    /// Selects `focus`, and marks the path until something else is selected. The places are those of `game`,
    /// an earlier version of the document's.
    void show(const Game& game, const std::vector<Place>& path, const std::optional<Place>& blamed,
              const std::optional<Place>& focus);
    /// Goes to what the designer should change: mostly the blamed arrow.
    void show(const Game& game, const CheckFinding& finding);
    void clear();

signals:
    /// The user has selected something else.
    void left();

private:
    Canvas& canvas_;
    std::optional<Place> focus_;
};

}  // namespace loopgraph
