#pragma once

#include <string>
#include <vector>

#include "core/format/game_fields.hpp"
#include "core/format/source.hpp"

// An import over an existing game must not lose what its diagram cannot hold.

namespace loopgraph::chart {

/// Gives `record` the fields of that sort that it leaves out and `from` has.
template <class Record>
void fillFields(Record& record, const Record& from, InDiagram sort) {
    forEachFieldOf<Record>([&](const auto& field) {
        if (field.inDiagram == sort && record.*field.member == defaultsOf<Record>().*field.member)
            record.*field.member = from.*field.member;
    });
    if (sort == InDiagram::None) record.unknown = from.unknown;
}

/// Whether they have the same title, or share at least half of the smaller one's loops.
bool isSameGame(const Game& imported, const Game& previous);

/// Completes `game` from `previous`, and gives a sentence for each thing that goes with a deleted loop, group
/// or transition. Throws FileError where a loop may have been renamed rather than deleted.
std::vector<std::string> keepFromPrevious(Game& game, const Game& previous, bool isExport,
                                          const Source& diagram);

}  // namespace loopgraph::chart
