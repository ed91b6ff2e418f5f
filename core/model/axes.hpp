#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "core/model/text.hpp"
#include "loopgraph/body.hpp"

namespace loopgraph {

/// As scripts and play files have them, in the order of PadAxis.
constexpr auto axisNames = std::to_array<std::string_view>(
    {"left_x", "left_y", "right_x", "right_y", "left_trigger", "right_trigger"});
using AxisValues = std::array<double, axisNames.size()>;

inline std::optional<PadAxis> axisNamed(std::string_view name) {
    for (std::size_t axis = 0; axis < axisNames.size(); ++axis) {
        if (axisNames[axis] == name) return static_cast<PadAxis>(axis);
    }
    return std::nullopt;
}

inline std::string unknownAxisMessage(std::string_view name) {
    return concat(cited(name), " is no axis. There are ", join(axisNames, ", "), ".");
}

}  // namespace loopgraph
