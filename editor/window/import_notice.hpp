#pragma once

#include <QString>

#include "editor/tools/chart/convert.hpp"

namespace loopgraph {

class Banner;

constexpr auto importTopic = "import";

/// Says that the game was made from the diagram of that name, and lists the remarks.
void showImportNotice(Banner& banner, const QString& name, const std::vector<ImportRemark>& remarks);

}  // namespace loopgraph
