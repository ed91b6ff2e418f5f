#include "editor/diagram/damage.hpp"

namespace loopgraph::geometry {
namespace {

/// What is left may also show elsewhere than in the loop's box and on its own arrows.
Loop withoutTextsAndRules(Loop loop) {
    loop.text.clear();
    loop.lines.clear();
    for (Transition& transition : loop.transitions)
        transition = {.verb = transition.verb, .to = transition.to};
    return loop;
}

/// The loop in whose texts and rules alone the games differ, if there is one.
std::optional<std::size_t> rewordedLoop(const Game& before, const Game& now) {
    if (before.loops.size() != now.loops.size()) return std::nullopt;
    for (std::size_t i = 0; i < now.loops.size(); ++i) {
        if (&before.loops[i] == &now.loops[i]) continue;
        if (withoutTextsAndRules(before.loops[i]) != withoutTextsAndRules(now.loops[i])) break;
        Game rest = now;
        rest.loops.set(i, before.loops[i]);
        return rest == before ? std::optional(i) : std::nullopt;
    }
    return std::nullopt;
}

bool lookAlike(const Arrow& a, const Arrow& b) {
    return a.route.line == b.route.line && a.route.label == b.route.label && a.text == b.text &&
           a.bend == b.bend;
}

}  // namespace

std::optional<Rect> showAndFindDamage(DiagramGeometry& picture, const Game& game) {
    const std::optional<std::size_t> loop = rewordedLoop(picture.nodes().game(), game);
    if (!loop) {
        picture.show(game);
        return std::nullopt;
    }
    const DiagramNode& node = *picture.nodes().loops()[*loop];
    const std::vector<Arrow> arrows = node.arrows;
    const double nameTop = node.shape.nameRect.top;
    picture.show(game);
    // Far out, a name that moves may displace any other.
    if (!node.isShown() || node.hasMoved() || node.shape.nameRect.top != nameTop) return std::nullopt;
    Rect damage = node.rect;
    for (std::size_t i = 0; i < arrows.size(); ++i) {
        if (!lookAlike(arrows[i], node.arrows[i])) damage |= arrows[i].bounds | node.arrows[i].bounds;
    }
    return damage;
}

}  // namespace loopgraph::geometry
