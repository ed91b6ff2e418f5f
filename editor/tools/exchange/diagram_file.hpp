#pragma once

#include "editor/tools/chart/convert.hpp"

// Diagrams as files, whose names tell their formats. What fails throws FileError, and has written nothing.

namespace loopgraph {

enum class DiagramFormat : std::uint8_t { Unknown, Dot, Mermaid, Markdown, Svg, Png, Pdf, Html };

DiagramFormat formatOf(const std::string& path);
bool isDiagramName(const std::string& path);
/// A design document is one too.
bool isPictureName(const std::string& path);

/// As importGame(), but the game is laid out with its notes, and a new one has an id.
Imported importDiagram(const std::string& path, const Game& previous = {});

/// As DOT or Mermaid. It replaces the file if that is there.
void exportDiagram(const Game& game, const std::string& path);

}  // namespace loopgraph
