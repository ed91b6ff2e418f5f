#pragma once

#include "editor/panels/binding.hpp"
#include "editor/panels/form.hpp"

// In each of these, `places` are the transitions to edit. The list may change, and must outlive the form.

namespace loopgraph {

/// The triggers and `if`.
FormSection& addTriggers(Form& form, Document& document, const std::vector<Place>& places);

/// All fields other than the triggers and `if`. A dialog has no dialogue pane, and so offers no lines.
void addEffects(Form& form, Document& document, const std::vector<Place>& places, bool offersLines = false);

/// Focuses the last trigger of that section, or in `if` where there is none.
void focusTrigger(FormSection& when);

}  // namespace loopgraph
