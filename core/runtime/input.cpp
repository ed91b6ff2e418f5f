#include "core/runtime/input.hpp"

#include <algorithm>

#include "core/model/text.hpp"

namespace loopgraph {

Input Input::command(std::string_view text) {
    Input input{.kind = InputKind::Command, .text = std::string(trimmed(text))};
    std::ranges::replace_if(
        input.text, [](char c) { return c == '\n' || c == '\r' || c == '\0'; }, ' ');
    return input;
}

}  // namespace loopgraph
