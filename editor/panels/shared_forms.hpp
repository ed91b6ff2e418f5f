#pragma once

#include "editor/panels/binding.hpp"
#include "editor/panels/form.hpp"

// Rows that several forms have in common.

namespace loopgraph {

/// The fields that this release does not know, each with a button that removes it. Only for a single thing.
void addUnknownFields(Form& form, const Subject<UnknownFields>& fields, const QString& prefix = {});

/// `inherited` is what applies where a field is left out.
void addTiming(Form& form, const Subject<Timing>& timing, const std::function<Timing()>& inherited,
               bool ofTheGame);
QString summaryOf(const Timing& timing);

void addPosition(Form& form, const Subject<std::optional<Point>>& position, const Condition& shownIf = {});
void addPosition(Form& form, const Subject<Point>& position);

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
