#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "core/model/value.hpp"

namespace loopgraph {

struct SaveLocation {
    std::string folder;
    /// Where release 1 kept this game's save, if that was another folder.
    std::string release1Folder{};
};

/// What some steps have changed.
struct SaveChanges {
    SavedValues variables;
    /// A key without a value is erased.
    std::map<std::string, std::optional<std::string>, std::less<>> store;

    bool empty() const { return variables.empty() && store.empty(); }
};

/// Where a platform keeps one game's save. It sets damaged data aside, with a warning, and carries on. Any
/// other failure throws FileError, and the call may be tried again.
class SaveStorage {
public:
    using Warn = std::function<void(const std::string&)>;

    virtual ~SaveStorage() = default;

    /// The first call, which also converts a save of release 1.
    virtual SavedValues readVariables() = 0;
    /// May be called while another thread is in write(), and does not wait for that to reach the disk.
    virtual std::optional<std::string> read(std::string_view key) = 0;
    /// Writes all of the changes or none, and leaves every other value as it is.
    virtual void write(const SaveChanges& changes) = 0;
};

}  // namespace loopgraph
