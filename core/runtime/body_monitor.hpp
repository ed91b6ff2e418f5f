#pragma once

#include <cstdint>
#include <string_view>

namespace loopgraph {

/// Told when the code of a C++ body begins and ends, on the thread that runs it. Calls do not nest.
class BodyMonitor {
public:
    /// `hook` is empty while the body is made or destroyed.
    virtual void enter(std::int64_t step, std::string_view loop, std::string_view hook) = 0;
    virtual void leave() = 0;

protected:
    ~BodyMonitor() = default;
};

}  // namespace loopgraph
