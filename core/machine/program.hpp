#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/model/expression.hpp"
#include "core/model/game_index.hpp"

// A game without errors, compiled: names have become indices, and expressions have become trees of nodes.

namespace loopgraph {

using LoopId = std::uint32_t;  ///< An index into Game::loops.
using TransitionId = std::uint32_t;
using ExpressionNodeId = std::uint32_t;
using NameId = std::uint32_t;  ///< A number in Program::variables.names().
using TextId = std::uint32_t;  ///< A number in Program::texts.
using TimerId = std::uint32_t;

constexpr std::uint32_t none = ~0U;
constexpr TextId emptyText = 0;

/// Some of the items of one of the program's lists.
struct IndexRange {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;

    std::uint32_t size() const { return end - begin; }
    template <class T>
    std::span<const T> of(const std::vector<T>& items) const {
        return {items.data() + begin, size()};
    }
};

/// A term of an expression. Every value is a number here: truth is 0 or 1, and a text is its TextId.
struct ExpressionNode {
    Op op;
    ExpressionNodeId left = none;
    ExpressionNodeId right = none;
    std::int64_t number = 0;  ///< The constant; for Op::Name, the NameId; for Op::At, the scope.
};

struct Declaration {
    NameId name;
    ValueType type;
    bool scripted;
    bool saved;
    std::int32_t initial;
    std::int32_t min;
    std::int32_t max;
};

/// One of the declarations of a name.
struct NameBinding {
    LoopId loop;           ///< `none` for the game's.
    std::uint32_t offset;  ///< Among that loop's variables, or the game's.
};

/// An entry of `set` or `with`.
struct CompiledAssignment {
    NameId target;
    ExpressionNodeId value;
};

struct CompiledTransition {
    Verb verb;
    ExpressionNodeId guard = none;
    IndexRange set;
    IndexRange with;
    LoopId to = none;
    TextId result = emptyText;  ///< `result`; or, for a push, `then`.
    bool says = false;
    bool resets = false;
    bool erases = false;
    double chance = 0;  ///< A percentage; 0 if it makes no draw.
};

/// An item of the game's `rules`.
struct CompiledGameRule {
    RuleKind kind;
    ExpressionNodeId expression;
};

enum class EventKind : std::uint8_t { Key, Command, Choice, Signal, Start, Resume, Timer };

/// What can be offered to a loop. An action has become its keys.
struct Event {
    /// As a trigger's symbol, `"*"`. As an event's, a text that no trigger names.
    static constexpr std::uint32_t any = none;

    EventKind kind;
    std::uint32_t symbol = 0;  ///< A Key, a TextId (of a folded command) or a TimerId.

    bool matches(const Event& offered) const {
        return kind == offered.kind && (symbol == offered.symbol || symbol == any);
    }
    auto operator<=>(const Event&) const = default;
};

struct Listener {
    Event trigger;
    TransitionId rule;
};

/// The transitions of one loop or group.
struct TransitionScope {
    IndexRange rules;
    IndexRange listeners;
    IndexRange conditions;
    IndexRange timers;           ///< Ascending.
    std::uint32_t outer = none;  ///< The scope of the group around it.
};

struct CompiledLoop {
    IndexRange variables;
    LoopKind kind;
    TimingMode mode;
    int rate;
    bool takesCheckpoint = false;
};

struct Program {
    explicit Program(Game source);

    Game game;
    VariableIndex variables;
    LoopIndex loopIndex;
    GroupTree groupTree;
    TextIndex texts;

    LoopId start = 0;
    std::vector<CompiledLoop> loops;
    std::vector<TransitionScope> scopes;  ///< Those of the loops, by LoopId, then those of the groups.
    std::vector<CompiledTransition> rules;
    std::vector<Place> places;  ///< By TransitionId.
    std::vector<Listener> listeners;
    std::vector<TransitionId> conditions;
    std::vector<TimerId> timers;
    std::vector<std::int64_t> timerMicroseconds;  ///< By TimerId: every `after` value of the game, ascending.
    std::vector<CompiledAssignment> assignments;
    std::vector<ExpressionNode> nodes;
    std::vector<Declaration> declarations;
    IndexRange gameVariables;
    std::vector<std::vector<NameBinding>> bindings;  ///< By NameId, each ascending by loop.
    std::vector<CompiledGameRule> gameRules;         ///< As in Game::rules.

    const Transition& transition(TransitionId rule) const { return transitionAt(game, places[rule]); }
    const std::string& idOf(LoopId loop) const { return game.loops[loop].id; }

    /// The index in `scopes` of the loop or group with that id, which must exist.
    std::uint32_t scopeOf(std::string_view id) const;

    /// Which of the loop's commands a typed line is, not counting `"*"`.
    std::optional<TextId> commandFor(LoopId loop, std::string_view line) const;

    /// The transitions that apply to the loop, in the order of priority.
    std::vector<TransitionId> rulesOf(LoopId loop) const {
        std::vector<TransitionId> ids;
        for (std::uint32_t scope = loop; scope != none; scope = scopes[scope].outer) {
            for (TransitionId id = scopes[scope].rules.begin; id < scopes[scope].rules.end; ++id)
                ids.push_back(id);
        }
        return ids;
    }

    /// Calls `visit(const Listener&)` for each trigger that applies to the loop, in the order of priority.
    template <class Visit>
    void forEachListener(LoopId loop, Visit&& visit) const {
        for (std::uint32_t scope = loop; scope != none; scope = scopes[scope].outer) {
            for (const Listener& listener : scopes[scope].listeners.of(listeners)) visit(listener);
        }
    }
};

/// findProblems() must find no error in the game.
std::shared_ptr<const Program> compile(Game game);

/// Likewise, with one more rule at the end: that `query` is possible. Throws ExpressionError, whose part
/// points into `query`.
std::shared_ptr<const Program> compileWithQuery(Game game, std::string_view query);

/// Appends the code of a well-typed expression, and gives its root. `number(text)` gives a text's TextId.
template <class NumberText>
ExpressionNodeId appendCode(const Expression& expression, const Program& program,
                            std::vector<ExpressionNode>& nodes, NumberText&& number) {
    const auto first = static_cast<ExpressionNodeId>(nodes.size());
    for (const ExpressionTerm& term : expression) {
        ExpressionNode node{term.op, none, none, term.number};
        if (term.op == Op::Name) node.number = program.variables.names().find(term.source).value();
        if (term.op == Op::At) node.number = program.scopeOf(term.source);
        if (term.op == Op::Text) node.number = number(term.source);
        if (term.op >= Op::Negate) node.left = first + term.left;
        if (term.op >= Op::Multiply) node.right = first + term.right;
        nodes.push_back(node);
    }
    return static_cast<ExpressionNodeId>(nodes.size() - 1);
}

}  // namespace loopgraph
