#pragma once

#include <string>
#include <string_view>

// The HTML that both languages allow in labels.

namespace loopgraph::chart {

/// Drops the tags that format text, and breaks the line where they would. Any other `<` stays.
std::string withoutTags(std::string_view text);

/// Without blanks at the ends of its lines, or empty lines at its own ends.
std::string trimmedLines(std::string_view text);

/// Turns `&amp;` and `&#38;` into their characters.
std::string withoutEntities(std::string_view text);

/// Whether a writer must give that byte as an entity, because a reader would trim or drop it.
bool needsEntity(std::string_view text, std::size_t at);

}  // namespace loopgraph::chart
