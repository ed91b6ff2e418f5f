#pragma once

#include "editor/panels/form.hpp"

namespace loopgraph {

class Document;

/// The transitions of a single loop or group in their order of priority, those that it inherits,
/// and those that lead to it.
void addTransitionLists(Form& form, Document& document, const std::function<Place()>& owner,
                        const Condition& shownIf);

/// The heading of a transition, with buttons that select its owner, and move, duplicate and remove it.
/// `places` must outlive the form.
void addTransitionTitle(Form& form, Document& document, const std::vector<Place>& places);

}  // namespace loopgraph
