#pragma once

#include "editor/panels/binding.hpp"
#include "editor/panels/form.hpp"

namespace loopgraph {

/// A section with the image, music, status and theme of the game, or of groups or loops. `places` may change,
/// and must outlive the form.
void addLookSection(Form& form, Document& document, const std::vector<Place>& places, bool open);

}  // namespace loopgraph
