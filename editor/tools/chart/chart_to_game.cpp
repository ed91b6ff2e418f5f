#include <algorithm>
#include <map>
#include <set>

#include "core/model/describe.hpp"
#include "core/model/game_index.hpp"
#include "core/model/names.hpp"
#include "core/model/text.hpp"
#include "editor/tools/chart/arrow_labels.hpp"
#include "editor/tools/chart/chart_formats.hpp"
#include "editor/tools/chart/flow_guesses.hpp"
#include "editor/tools/chart/normalize.hpp"
#include "editor/tools/chart/previous_game.hpp"
#include "editor/tools/edit/naming.hpp"

namespace loopgraph::chart {
namespace {

using SignalSet = std::set<std::string>;

/// Remarks with the same words become one, which lists their lines.
std::vector<ImportRemark> withLineNumbers(std::vector<ChartRemark> found, std::string_view text) {
    std::ranges::stable_sort(found, {}, &ChartRemark::offset);
    std::vector<ImportRemark> remarks;
    std::map<std::string, std::vector<std::string>> linesOf;
    std::size_t line = 1;
    std::size_t position = 0;
    for (const auto& [offset, words] : found) {
        line += std::count(text.begin() + position, text.begin() + offset, '\n');
        position = offset;
        std::vector<std::string>& lines = linesOf[words];
        if (lines.empty()) remarks.push_back({line, words});
        if (lines.empty() || lines.back() != concat(line)) lines.push_back(concat(line));
    }
    for (ImportRemark& remark : remarks) {
        const auto others = std::span(linesOf[remark.text]).subspan(1);
        if (!others.empty())
            remark.text +=
                concat(" Likewise on line", others.size() > 1 ? "s " : " ", join(others, ", "), ".");
    }
    return remarks;
}

class ChartToGame {
public:
    ChartToGame(Chart chart, const Source& source)
        : source_(source),
          chart_(std::move(chart)),
          nodes_(chart_.nodes),
          starts_(normalize(chart_)),
          declared_(chart_.declarations.value_or(Game{.title = onOneLine(chart_.title)})),
          labels_(declared_.actions),
          members_(membersOf(chart_)),
          edgesFrom_(nodes_.size()),
          loops_(nodes_.size()) {}

    Imported convert(const Game& replaced) && {
        countLoops();
        chooseIds();
        const bool isUpdate = isSameGame(assemble(), replaced);
        if (!isUpdate && !replaced.loops.empty())
            remark(0, "The game that this replaces has other loops, so nothing is kept from it.");
        const Game previous = isUpdate ? replaced : Game();
        const std::size_t previousStart = recall(previous);

        for (const ChartEdge& edge : chart_.edges) edgesFrom_[edge.from].push_back(&edge);
        const FlowGuesses guesses(chart_);
        std::size_t start = starts_.marked != none ? starts_.marked : previousStart;
        if (start == none) {
            start = guesses.start(starts_.ofGroups);
            remarkOn(start, "is taken for the start, as none is marked.");
        }
        stackDepths_ = guesses.stackDepths(start);
        for (const std::size_t node : members_.back()) addTransitions(node);
        if (!chart_.declarations) guessKinds(guesses, start);

        for (const ChartNode& node : nodes_) {
            if (node.role == NodeRole::Group && !node.text.empty())
                remark(node.offset, concat("A group's text, ", cited(node.text), ", is left out."));
        }
        Imported imported{.game = assemble(), .isUpdate = isUpdate};
        imported.game.start = loops_[start].id;
        if (isUpdate) {
            for (const std::string& loss :
                 keepFromPrevious(imported.game, previous, chart_.declarations.has_value(), source_))
                remark(0, loss);
        }
        for (const ChartNote& note : chart_.notes) {
            if (std::ranges::find(previous.notes, note.text, &Note::text) == previous.notes.end())
                imported.notes.push_back({note.text, note.subject == none ? "" : loops_[note.subject].id});
        }
        imported.remarks = withLineNumbers(std::move(chart_.remarks), source_.text());
        return imported;
    }

private:
    void remarkOn(std::size_t node, std::string_view what) {
        remark(nodes_[node].offset, concat(cited(nodes_[node].shownName()), " ", what));
    }

    void remark(std::size_t offset, std::string text) { chart_.remarks.push_back({offset, std::move(text)}); }

    void countLoops() const {
        std::size_t count = 0;
        for (const ChartNode& node : nodes_) {
            if (node.role == NodeRole::Loop && ++count > limits::loops) refuseNodes(source_, node.offset);
        }
        if (count == 0) source_.fail(0, "The diagram has no nodes to make loops of.");
    }

    /// Names that are valid ids come first, so that no made-up id takes one of them.
    void chooseIds() {
        FreeIds ids{Game()};
        std::set<std::string> kept;
        for (const bool keepsName : {true, false}) {
            for (std::size_t i = 0; i < nodes_.size(); ++i) {
                const ChartNode& node = nodes_[i];
                if (node.role == NodeRole::Marker || !loops_[i].id.empty()) continue;
                const bool isId = !whyNotAnId(node.name);
                if (keepsName && !(isId && kept.insert(lowerAscii(node.name)).second)) continue;
                const bool hasLetters = std::ranges::any_of(node.name, isIdentifierStart);
                loops_[i].id = ids.take(isId ? node.name
                                             : idFrom(hasLetters ? node.name : node.shownName(),
                                                      node.role == NodeRole::Group ? "group" : "loop"));
            }
        }
    }

    /// Gives the signals of the node and of all inside it. A group's must differ from its members', which
    /// would hide them.
    SignalSet addTransitions(std::size_t node) {
        SignalSet taken;
        for (const std::size_t member : members_[node]) taken.merge(addTransitions(member));
        std::vector<Transition>& transitions = loops_[node].transitions;
        std::vector<std::pair<std::size_t, const ChartEdge*>> unnamed;
        SignalSet pops;
        for (const ChartEdge* edge : edgesFrom_[node]) {
            const std::string signal = onOneLine(edge->label);
            std::optional<Transition> rule =
                chart_.declarations && !signal.empty() ? labels_.read(edge->label) : std::nullopt;
            Transition transition = rule.value_or(Transition{.verb = verbFor(*edge)});
            if (!rule && transition.verb == Verb::Exit && !pops.insert(signal).second) {
                remark(edge->offset, "A second `pop` is left out: one leads back to whichever loop pushed.");
                continue;
            }
            if (takesTarget(transition.verb) && nodes_[edge->to].role != NodeRole::Loop)
                setVerb(transition, Verb::Quit);
            if (takesTarget(transition.verb)) transition.to = loops_[edge->to].id;
            if (rule) {
                for (const Trigger& trigger : rule->on) taken.insert(trigger.text);
            } else if (!signal.empty() && taken.insert(signal).second) {
                transition.on = {{TriggerKind::Signal, signal}};
            } else {
                unnamed.emplace_back(transitions.size(), edge);
            }
            transitions.push_back(std::move(transition));
        }
        const bool isOnlyEdge = nodes_[node].role == NodeRole::Loop && transitions.size() == 1;
        std::map<std::string, std::size_t> repeats;
        for (const auto& [index, edge] : unnamed) {
            const std::string wanted = signalFor(*edge, isOnlyEdge);
            std::string signal = wanted;
            while (!taken.insert(signal).second) signal = concat(wanted, " ", ++repeats[wanted] + 1);
            transitions[index].on = {{TriggerKind::Signal, signal}};
        }
        return taken;
    }

    /// A `replace` out of a pushed loop would leave the one that pushed it on the stack for ever.
    Verb verbFor(const ChartEdge& edge) const {
        const Verb verb = verbInLabel(edge.label);
        const bool leadsDown =
            stackDepths_[edge.from] != none && stackDepths_[edge.to] < stackDepths_[edge.from];
        return verb == Verb::Replace && leadsDown ? Verb::Unwind : verb;
    }

    /// For an edge whose label is missing or taken.
    std::string signalFor(const ChartEdge& edge, bool isOnlyEdge) const {
        const ChartNode& target = nodes_[edge.to];
        const std::string& name = target.shownName();
        constexpr std::size_t longestName = 100;
        const bool isUsable = name.size() <= longestName && !trimmed(name).empty();
        const std::string towards =
            target.role == NodeRole::Loop ? signalLeadingTo(isUsable ? name : loops_[edge.to].id) : "end";
        if (const std::string label = onOneLine(edge.label); !label.empty())
            return concat(label, " (", towards, ")");
        return isOnlyEdge && target.role == NodeRole::Loop ? "next" : towards;
    }

    /// Nothing is guessed about a loop that the previous game has. Gives the node of that game's start, if
    /// any.
    std::size_t recall(const Game& previous) {
        const LoopIndex previousLoops(previous);
        std::size_t start = none;
        for (std::size_t i = 0; i < nodes_.size(); ++i) {
            const auto found = previousLoops.find(loops_[i].id);
            if (!found || nodes_[i].role != NodeRole::Loop) continue;
            known_.insert(i);
            if (!chart_.declarations && nodes_[i].kind == LoopKind::Stage)
                nodes_[i].kind = previous.loops[*found].kind;
            if (loops_[i].id == previous.start) start = i;
        }
        return start;
    }

    /// The check calls a place with no way out a dead end, unless it is an ending or a home.
    void guessKinds(const FlowGuesses& guesses, std::size_t start) {
        const auto quits = [&](std::size_t node) {
            return std::ranges::any_of(loops_[node].transitions,
                                       [](const Transition& each) { return !takesTarget(each.verb); });
        };
        const std::vector<std::size_t> stops = guesses.stops(start);
        const bool marksItsEnds = std::ranges::any_of(stops, [&](std::size_t node) {
            return nodes_[node].kind == LoopKind::Ending ||
                   (quits(node) && kindSuggestedByName(nodes_[node]) != LoopKind::Menu);
        });
        for (const std::size_t node : stops) {
            LoopKind& kind = nodes_[node].kind;
            const std::vector<Transition>& transitions = loops_[node].transitions;
            const bool returns =
                stackDepths_[node] > 0 && std::ranges::count(transitions, Verb::Exit, &Transition::verb) > 0;
            const bool playGoesOn = returns || (!quits(node) && !transitions.empty());
            if (known_.contains(node) || playGoesOn || (kind != LoopKind::Stage && kind != LoopKind::Other))
                continue;
            kind = kindSuggestedByName(nodes_[node])
                       .value_or(quits(node) || !marksItsEnds ? LoopKind::Ending : kind);
            remarkOn(node, kind == LoopKind::Ending ? "is taken for an ending, as it leads nowhere."
                           : kind == LoopKind::Menu
                               ? "is taken for a menu, by its name. It needs a way back."
                               : "leads nowhere, and is not marked as an end like the others.");
        }
        for (const std::size_t node : guesses.closedCycles(start)) {
            if (known_.contains(node)) continue;
            loops_[node].home = true;
            remarkOn(node,
                     "is taken for a home, as play goes round for ever from there. If that is a mistake, "
                     "draw a way out.");
        }
    }

    Game assemble() const {
        Game game;
        game.version = declared_.version;
        fillFields(game, declared_, InDiagram::Export);
        const LoopIndex declaredLoops(declared_);
        const GroupTree declaredGroups(declared_);
        for (std::size_t i = 0; i < nodes_.size(); ++i) {
            const ChartNode& node = nodes_[i];
            Loop loop = loops_[i];
            if (node.shownName() != loop.id) loop.label = node.shownName();
            if (node.parent != none) loop.group = loops_[node.parent].id;
            if (node.role == NodeRole::Group) {
                Group group{static_cast<const Owner&>(loop)};
                if (const auto found = declaredGroups.find(group.id))
                    fillFields(group, declared_.groups[*found], InDiagram::Export);
                game.groups.append(std::move(group));
            } else if (node.role == NodeRole::Loop) {
                loop.text = node.text;
                loop.kind = node.kind;
                if (const auto found = declaredLoops.find(loop.id))
                    fillFields(loop, declared_.loops[*found], InDiagram::Export);
                game.loops.append(std::move(loop));
            }
        }
        return game;
    }

    const Source& source_;
    Chart chart_;
    std::vector<ChartNode>& nodes_;
    MarkedStarts starts_;
    Game declared_;
    ArrowLabels labels_;
    std::vector<std::vector<std::size_t>> members_;
    std::vector<std::vector<const ChartEdge*>> edgesFrom_;
    std::vector<std::size_t> stackDepths_;
    std::set<std::size_t> known_;  // The nodes that the previous game has.
    std::vector<Loop> loops_;      // For each node, its id and transitions so far.
};

}  // namespace

Imported chartToGame(Chart chart, const Source& source, const Game& previous) {
    return ChartToGame(std::move(chart), source).convert(previous);
}

}  // namespace loopgraph::chart
