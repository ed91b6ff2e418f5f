#include "editor/findings/route.hpp"

#include "editor/canvas/canvas.hpp"
#include "editor/document/document.hpp"
#include "editor/tools/edit/relations.hpp"

namespace loopgraph {

Route::Route(Canvas& canvas) : canvas_(canvas) {
    connect(&canvas.document(), &Document::selectionChanged, this, [this] {
        if (!focus_ || canvas_.document().selection().contains(*focus_)) return;
        clear();
        emit left();
    });
}

void Route::show(const Game& game, const std::vector<Place>& path, const std::optional<Place>& blamed,
                 const std::optional<Place>& focus) {
    Document& document = canvas_.document();
    const auto placeNow = [&](const std::optional<Place>& place) {
        return place && place->hasOwner() ? counterpart(game, *place, document.game()) : std::nullopt;
    };
    focus_ = placeNow(focus);
    if (focus_) document.goTo(*focus_);
    canvas_.emphasize([&](Emphasis& emphasis) {
        emphasis.blamed = placeNow(blamed);
        emphasis.path.clear();
        for (const Place& step : path) {
            if (const auto place = placeNow(step)) emphasis.path.push_back(*place);
        }
    });
}

void Route::show(const Game& game, const CheckFinding& finding) {
    // These are cured by an arrow that is not there yet.
    const bool isAboutLoop = finding.code == Code::DeadEnd || finding.code == Code::Stranded ||
                             finding.code == Code::UnreachableLoop;
    show(game, finding.path, finding.blamed,
         isAboutLoop ? finding.place : finding.blamed.value_or(finding.place));
}

void Route::clear() {
    show({}, {}, {}, {});
}

}  // namespace loopgraph
