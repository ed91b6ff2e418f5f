#pragma once

#include "editor/tools/edit/edit.hpp"

class QWidget;

// The clipboard holds copied loops as a game file's text, and beside it where their scripts are.

namespace loopgraph {

class Document;
class NewFiles;

void copyToClipboard(const Document& document, const Selection& selection);

/// The clipboard's loops, ready to be pasted. The files that they use are written into the document's folder
/// through `written`. Throws EditError, also if the user declines a paste that would use unrelated files.
Game clipFromClipboard(const Document& document, QWidget& window, NewFiles& written);

}  // namespace loopgraph
