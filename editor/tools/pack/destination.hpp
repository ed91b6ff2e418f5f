#pragma once

#include "editor/tools/pack/item.hpp"
#include "editor/tools/pack/pack.hpp"

namespace loopgraph::pack {

/// The folder that a pack is to become. What fails throws FileError.
class Destination {
public:
    /// Refuses a folder that holds anything but, if the order allows it, an earlier pack.
    explicit Destination(const Order& order);

    const fs::path& path() const { return path_; }

    /// Writes beside the folder and then renames, so that it is either as it was or wholly new.
    /// `afterEach` gets the share that is written, and may throw.
    void write(const Items& items, const std::function<void(double)>& afterEach) const;

private:
    void requireFree() const;
    void requireOnlyPacked() const;
    void moveIn(const fs::path& fresh, const fs::path& aside) const;
    [[noreturn]] void refuse(std::string_view cause) const;

    const Order& order_;
    fs::path path_;
};

std::uintmax_t sizeOf(const Items& items);

}  // namespace loopgraph::pack
