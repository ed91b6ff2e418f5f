#include "editor/tools/chart/game_of_chart.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/model/game_index.hpp"
#include "core/model/names.hpp"
#include "core/model/text.hpp"
#include "editor/tools/chart/appendix.hpp"
#include "editor/tools/chart/arrow_labels.hpp"
#include "editor/tools/chart/flow.hpp"
#include "editor/tools/chart/markup.hpp"
#include "editor/tools/chart/settle.hpp"
#include "editor/tools/edit/naming.hpp"

namespace loopgraph::chart {
namespace {

using Signals = std::set<std::string>;

/// Omissions with the same words become one remark, which lists their lines.
std::vector<Remark> remarksOf(std::vector<Omission> omissions, std::string_view text) {
    std::ranges::stable_sort(omissions, {}, &Omission::offset);
    std::vector<Remark> remarks;
    std::map<std::string_view, std::pair<std::size_t, std::set<std::size_t>>> alike;
    std::size_t line = 1;
    std::size_t counted = 0;
    for (const auto& [offset, words] : omissions) {
        line += std::count(text.begin() + counted, text.begin() + offset, '\n');
        counted = offset;
        const auto [known, isNew] = alike.try_emplace(words, remarks.size(), std::set<std::size_t>());
        if (isNew) remarks.push_back({line, words});
        if (line != remarks[known->second.first].line) known->second.second.insert(line);
    }
    for (const auto& [words, found] : alike) {
        const auto& [remark, lines] = found;
        std::vector<std::string> numbers;
        for (const std::size_t other : lines) numbers.push_back(concat(other));
        if (!lines.empty())
            remarks[remark].text +=
                concat(" Likewise on line", lines.size() > 1 ? "s " : " ", join(numbers, ", "), ".");
    }
    return remarks;
}

class GameMaker {
public:
    GameMaker(Chart chart, const Source& source)
        : source_(source),
          chart_(std::move(chart)),
          parts_(chart_.parts),
          starts_(settle(chart_)),
          game_(chart_.appendix.value_or(Game{.title = onOneLine(chart_.title)})),
          labels_(game_.actions),
          members_(membersOf(chart_)),
          edgesFrom_(parts_.size()),
          loops_(parts_.size()) {}

    Imported make() && {
        countLoops();
        chooseIds();
        for (const Edge& edge : chart_.edges) edgesFrom_[edge.from].push_back(&edge);
        const Flow flow(chart_);
        const std::size_t start = starts_.marked != none ? starts_.marked : flow.guessStart(starts_.ofGroups);
        game_.start = loops_[start].id;
        heights_ = flow.heights(start);
        for (const std::size_t part : members_.back()) addTransitions(part);
        if (!chart_.appendix) {
            for (const auto& trap : flow.traps(start)) letPlayRestIn(trap);
        }
        Imported imported;
        for (Annotation& note : chart_.notes) {
            game_.notes.append({std::move(note.text)});
            imported.noteSubjects.push_back(note.subject == none ? "" : loops_[note.subject].id);
        }
        addOwners();
        imported.game = std::move(game_);
        imported.remarks = remarksOf(std::move(chart_.omissions), source_.text());
        return imported;
    }

private:
    void remark(std::size_t offset, std::string text) {
        chart_.omissions.push_back({offset, std::move(text)});
    }

    void countLoops() const {
        std::size_t count = 0;
        for (const Part& part : parts_) {
            if (part.role == Role::Loop && ++count > limits::loops) refuseNodes(source_, part.offset);
        }
        if (count == 0) source_.fail(0, "The diagram has no nodes to make loops of.");
    }

    /// Names that will do as ids come first, so that no other takes theirs.
    void chooseIds() {
        FreeIds ids{Game()};
        Signals kept;
        for (const bool keepsName : {true, false}) {
            for (std::size_t i = 0; i < parts_.size(); ++i) {
                const Part& part = parts_[i];
                if (part.role == Role::Point || !loops_[i].id.empty()) continue;
                const bool isId = !whyNotAnId(part.name);
                if (keepsName && !(isId && kept.insert(lowerAscii(part.name)).second)) continue;
                const bool hasLetters = std::ranges::any_of(part.name, isIdentifierStart);
                loops_[i].id = ids.take(isId ? part.name
                                             : idFrom(hasLetters ? part.name : part.shownName(),
                                                      part.role == Role::Group ? "group" : "loop"));
            }
        }
    }

    /// Gives the signals of the part and of all inside it. A group's must differ from its members', which
    /// would hide them.
    Signals addTransitions(std::size_t part) {
        Signals taken;
        for (const std::size_t member : members_[part]) taken.merge(addTransitions(member));
        std::vector<Transition>& transitions = loops_[part].transitions;
        std::vector<std::pair<std::size_t, const Edge*>> unnamed;
        Signals pops;
        for (const Edge* edge : edgesFrom_[part]) {
            const std::string signal = onOneLine(edge->label);
            std::optional<Transition> rule =
                chart_.appendix && !signal.empty() ? labels_.read(edge->label) : std::nullopt;
            Transition transition = rule.value_or(Transition{.verb = verbFor(*edge)});
            if (!rule && transition.verb == Verb::Exit && !pops.insert(signal).second) {
                remark(edge->offset, "A second `pop` is left out: one leads back to whichever loop pushed.");
                continue;
            }
            if (takesTarget(transition.verb) && parts_[edge->to].role != Role::Loop)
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
        const bool isOnlyWay = parts_[part].role == Role::Loop && transitions.size() == 1;
        std::map<std::string, std::size_t> repeats;
        for (const auto& [index, edge] : unnamed) {
            const std::string wish = signalFor(*edge, isOnlyWay);
            std::string signal = wish;
            while (!taken.insert(signal).second) signal = concat(wish, " ", ++repeats[wish] + 1);
            transitions[index].on = {{TriggerKind::Signal, signal}};
        }
        return taken;
    }

    /// A `replace` out of a pushed loop would leave the one that pushed it on the stack for ever.
    Verb verbFor(const Edge& edge) const {
        const Verb verb = verbNamedIn(edge.label);
        const bool leadsDown = heights_[edge.from] != none && heights_[edge.to] < heights_[edge.from];
        return verb == Verb::Replace && leadsDown ? Verb::Unwind : verb;
    }

    /// For an edge whose label is missing or taken.
    std::string signalFor(const Edge& edge, bool isOnlyWay) const {
        constexpr std::size_t longestName = 100;
        const Part& target = parts_[edge.to];
        std::string name = target.shownName().size() > longestName ? "" : onOneLine(target.shownName());
        if (name.empty()) name = loops_[edge.to].id;
        const std::string way = target.role == Role::Loop ? "to " + name : "end";
        if (const std::string label = onOneLine(edge.label); !label.empty())
            return concat(label, " (", way, ")");
        return isOnlyWay && target.role == Role::Loop ? "next" : way;
    }

    /// The check calls a place with no way out a dead end, unless it is an ending or a home.
    void letPlayRestIn(const std::vector<std::size_t>& trap) {
        bool hasEnding = false;
        for (const std::size_t part : trap) {
            const std::vector<Transition>& ways = loops_[part].transitions;
            const bool ends =
                (trap.size() == 1 && ways.empty()) ||
                std::ranges::any_of(ways, [](const Transition& way) { return !takesTarget(way.verb); });
            if (ends) parts_[part].kind = LoopKind::Ending;
            hasEnding |= parts_[part].kind == LoopKind::Ending;
        }
        if (hasEnding) return;
        loops_[trap.front()].home = true;
        const Part& home = parts_[trap.front()];
        remark(home.offset, concat("Play goes round for ever once it reaches ", cited(home.shownName()),
                                   ", so that is marked as a home. If it is a mistake, draw a way out."));
    }

    void addOwners() {
        const Game kept = game_;
        const LoopIndex keptLoops(kept);
        const GroupTree keptGroups(kept);
        game_.loops = {};
        game_.groups = {};
        for (std::size_t i = 0; i < parts_.size(); ++i) {
            const Part& part = parts_[i];
            Loop loop = loops_[i];
            if (part.shownName() != loop.id) loop.label = part.shownName();
            if (part.parent != none) loop.group = loops_[part.parent].id;
            if (part.role == Role::Group) {
                Group group{static_cast<const Owner&>(loop)};
                if (const auto found = keptGroups.find(group.id)) restore(group, kept.groups[*found]);
                if (!part.text.empty())
                    remark(part.offset, concat("A group's text, ", cited(part.text), ", is left out."));
                game_.groups.append(std::move(group));
            } else if (part.role == Role::Loop) {
                loop.text = part.text;
                loop.kind = part.kind;
                if (const auto found = keptLoops.find(loop.id)) restore(loop, kept.loops[*found]);
                game_.loops.append(std::move(loop));
            }
        }
    }

    const Source& source_;
    Chart chart_;
    std::vector<Part>& parts_;
    Starts starts_;
    Game game_;
    ArrowLabels labels_;
    std::vector<std::vector<std::size_t>> members_;
    std::vector<std::vector<const Edge*>> edgesFrom_;
    std::vector<std::size_t> heights_;
    std::vector<Loop> loops_;  // For each part, what it has gathered so far.
};

}  // namespace

Imported gameOf(Chart chart, const Source& source) {
    return GameMaker(std::move(chart), source).make();
}

}  // namespace loopgraph::chart
