#pragma once

#include "editor/panels/binding.hpp"
#include "editor/panels/form.hpp"
#include "editor/panels/text_field.hpp"

// Rows that several forms have in common.

namespace loopgraph {

/// The fields that this release does not know, each with a button that removes it. Only for a single thing.
void addUnknownFields(Form& form, const EditTargets<UnknownFields>& fields, const QString& prefix = {});

/// `inherited` is what applies where a field is left out.
void addTiming(Form& form, const EditTargets<Timing>& timing, const std::function<Timing()>& inherited,
               bool ofTheGame);
QString summaryOf(const Timing& timing);

/// `Position` is a Point, or an optional one.
template <class Position>
void addPosition(Form& form, const EditTargets<Position>& position, const Condition& shownIf = {}) {
    FormRow& row = form.row("Position", shownIf);
    for (const auto& [name, member] : {std::pair{"x", &Point::x}, {"y", &Point::y}}) {
        const auto get = [axis = member](const std::optional<Point>& point) {
            return point ? numberText((*point).*axis) : "";
        };
        const auto set = [axis = member](Position& old, const std::string& text) {
            Point point = std::optional<Point>(old).value_or(Point{});
            point.*axis = numberFrom(text, -limits::coordinate, limits::coordinate);
            old = point;
        };
        row.add(new TextField(position.bind(name, get, set), {name}));
    }
}

/// A summary of the dialogue of one loop or transition, which opens the dialogue pane.
void addLines(Form& form, const EditTargets<std::vector<DialogueLine>>& lines);

/// The old names of one loop or variable, if it has any, with a button that clears them.
void addFormerly(Form& form, const EditTargets<std::vector<std::string>>& names);

/// A variable of the game or of a loop.
struct VariablePlace {
    Place scope;
    std::size_t position = 0;
    bool operator==(const VariablePlace&) const = default;
};

void addVariableFields(Form& form, Document& document, const std::function<VariablePlace()>& where);
void removeVariable(Document& document, const VariablePlace& where);

/// "3 loops", or the name of the only one.
QString nameOrCount(const Game& game, const std::vector<Place>& places, std::string_view noun);

}  // namespace loopgraph
