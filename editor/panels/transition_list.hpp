#pragma once

#include "editor/panels/form.hpp"

namespace loopgraph {

class Document;

/// The transitions of a single loop or group in their order of priority, then those that it inherits.
void addTransitionLists(Form& form, Document& document, const std::function<Place()>& owner,
                        const Condition& shownIf);

/// The way from a transition back to its owner, and the buttons that move, duplicate and remove it.
/// `places` must outlive the form.
void addTransitionTitle(Form& form, Document& document, const std::vector<Place>& places);

}  // namespace loopgraph
