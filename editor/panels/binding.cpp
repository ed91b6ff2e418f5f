#include "editor/panels/binding.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace loopgraph {
namespace {

template <class Number>
std::optional<Number> parse(std::string_view text) {
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc{} && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

}  // namespace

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

double numberFrom(const std::string& text, double lowest, double highest) {
    std::string digits(trimmed(text));
    std::ranges::replace(digits, ',', '.');
    const auto number = parse<double>(digits);
    if (number && std::isfinite(*number) && *number >= lowest && *number <= highest) return *number + 0.0;
    if (std::isinf(highest))
        throw EditError(concat("This takes a number, ", numberText(lowest), " or more."));
    throw EditError(
        concat("This takes a number from ", std::llround(lowest), " to ", std::llround(highest), "."));
}

std::int64_t wholeNumberFrom(const std::string& text, std::int64_t lowest, std::int64_t highest) {
    const auto number = parse<std::int64_t>(trimmed(text));
    if (number && *number >= lowest && *number <= highest) return *number;
    throw EditError(concat("This takes a whole number from ", lowest, " to ", highest, "."));
}

Subject<Transition> transitionsIn(Document& document, const std::vector<Place>& places) {
    return {document, [&places] { return places.size(); },
            [&](std::size_t i) -> const Transition& { return transitionAt(document.game(), places[i]); },
            [&places](Game& game, const Subject<Transition>::Change& change) {
                for (const Place& place : places) updateTransition(game, place, change);
            }};
}

}  // namespace loopgraph
