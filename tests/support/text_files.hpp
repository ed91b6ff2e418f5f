#pragma once

#include <map>

#include "core/model/files.hpp"

namespace loopgraph::test {

/// A game's folder in memory.
class TextFiles final : public Files {
public:
    using Texts = std::map<std::string, std::string, std::less<>>;

    explicit TextFiles(Texts texts) : texts_(std::move(texts)) {}

    Presence look(std::string_view path) const override {
        return texts_.contains(path) ? Presence::Found : Presence::Missing;
    }

private:
    std::optional<std::string> contents(std::string_view path, std::size_t /*mostBytes*/) const override {
        return texts_.find(path)->second;
    }

    Texts texts_;
};

}  // namespace loopgraph::test
