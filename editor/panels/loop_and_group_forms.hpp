#pragma once

#include "editor/panels/form.hpp"

// `places` are the loops or groups to edit. The list may change, and must outlive the form.

namespace loopgraph {

class Document;

void addLoopFields(Form& form, Document& document, const std::vector<Place>& places);
void addGroupFields(Form& form, Document& document, const std::vector<Place>& places);

}  // namespace loopgraph
