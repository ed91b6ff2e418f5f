#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "core/model/value.hpp"

namespace loopgraph {

/// Bytes by key, which a game keeps between runs. Any bytes make a key. What fails throws.
class Store {
public:
    static constexpr std::size_t mostKeyBytes = 4096;
    static constexpr std::size_t mostValueBytes = std::size_t{64} << 20U;

    virtual ~Store() = default;

    virtual std::optional<std::string> get(std::string_view key) = 0;
    /// Nothing erases the key.
    void put(std::string_view key, std::optional<std::string_view> value);
    /// The run calls it after each step that does not halt, with the `saved` variables that the step changed.
    /// Those and what the step has put are kept together or not at all. It must not throw.
    virtual void commit(const SavedValues& /*changedVariables*/) {}

protected:
    static constexpr std::size_t mostBytesInMemory = std::size_t{512} << 20U;
    /// About what an entry of a map takes.
    static std::size_t footprint(std::string_view key, std::optional<std::string_view> value) {
        return 128 + key.size() + value.value_or("").size();
    }

private:
    virtual void write(std::string_view key, std::optional<std::string_view> value) = 0;
};

using StoredValues = std::map<std::string, std::string, std::less<>>;

/// A store in memory, for runs that keep nothing.
class ScratchStore final : public Store {
public:
    explicit ScratchStore(const StoredValues& values = {});
    std::optional<std::string> get(std::string_view key) override;
    /// Its values as they are now. They are copied only if they have changed since the last call.
    std::shared_ptr<const StoredValues> snapshot();

private:
    void write(std::string_view key, std::optional<std::string_view> value) override;

    StoredValues values_;
    std::shared_ptr<const StoredValues> snapshot_;
    std::size_t bytes_ = 0;
};

}  // namespace loopgraph
