#include "editor/panels/binding.hpp"

#include <algorithm>
#include <cmath>

#include "core/model/text.hpp"
#include "editor/tools/edit/naming.hpp"

namespace loopgraph {

Binding bindEdit(Document& document, const QString& name, std::function<std::optional<std::string>()> read,
                 std::function<void(Game&, const std::string&)> change) {
    const auto write = [&document, name, change = std::move(change)](const std::string& value,
                                                                     const QString& series) {
        Game edited = document.game();
        try {
            change(edited, value);
        } catch (const EditError& error) {
            if (series.isEmpty()) emit document.refused(toQt(error.what()));
            return std::optional(toQt(error.what()));
        }
        return document.edit(
            "Change " + name, [&](Game& game) { game = std::move(edited); }, series);
    };
    return {name, std::move(read), write};
}

Binding byLoopName(const Document& document, const Binding& id) {
    const auto idOf = [&document](const std::string& name) {
        const auto loop = findLoopByName(document.game(), name);
        return loop ? document.game().loops[*loop].id : name;
    };
    const auto read = [=, &loops = document.game().loops] {
        const std::optional<std::string> value = id.read();
        const auto loop = std::ranges::find(loops, value, &Loop::id);
        // Of loops that share a label, all but the first go by their ids.
        return loop != loops.end() && !loop->label.empty() && idOf(loop->label) == value ? loop->label
                                                                                         : value;
    };
    return {id.name, read,
            [=](const std::string& name, const QString& series) { return id.write(idOf(name), series); }};
}

double numberFrom(const std::string& text, double lowest, double highest) {
    std::string digits(trimmed(text));
    std::ranges::replace(digits, ',', '.');
    const auto number = parseNumber<double>(digits);
    if (number && std::isfinite(*number) && *number >= lowest && *number <= highest) return *number + 0.0;
    if (std::isinf(highest))
        throw EditError(concat("This takes a number, ", numberText(lowest), " or more."));
    throw EditError(
        concat("This takes a number from ", std::llround(lowest), " to ", std::llround(highest), "."));
}

std::int64_t wholeNumberFrom(const std::string& text, std::int64_t lowest, std::int64_t highest) {
    const auto number = parseNumber<std::int64_t>(trimmed(text));
    if (number && *number >= lowest && *number <= highest) return *number;
    throw EditError(concat("This takes a whole number from ", lowest, " to ", highest, "."));
}

EditTargets<Game> wholeGame(Document& document) {
    return {document,
            {[] { return 1; }, [&document](std::size_t) -> const Game& { return document.game(); },
             [](Game& game, const EditTargets<Game>::Change& change) { change(game); }}};
}

EditTargets<Owner> ownersIn(Document& document, const std::vector<Place>& places) {
    return targetsAt<Owner>(document, places, ownerAt, updateOwner<const EditTargets<Owner>::Change&>);
}

EditTargets<Transition> transitionsIn(Document& document, const std::vector<Place>& places) {
    return targetsAt<Transition>(document, places, transitionAt,
                                 updateTransition<const EditTargets<Transition>::Change&>);
}

}  // namespace loopgraph
