#pragma once

#include <optional>
#include <string>

#include "core/model/files.hpp"

class QWidget;

namespace loopgraph {

class Document;

/// Lets the user choose among the game's files of that kind, or browse for another, which is then imported.
/// Gives its path in the game's folder, or nothing if the user backs out.
std::optional<std::string> chooseAsset(QWidget& parent, Document& document, MediaKind kind,
                                       const std::string& current = {});

}  // namespace loopgraph
