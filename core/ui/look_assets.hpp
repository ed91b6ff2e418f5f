#pragma once

#include <functional>
#include <set>
#include <string>

#include "core/world/assets.hpp"

namespace loopgraph {

/// The images and fonts of cards. A game with a faulty one does not start, but a file can still go bad during
/// play, or be a draft's. It is then reported once, and left out.
class LookAssets {
public:
    using Warn = std::function<void(const std::string&)>;

    /// The assets must outlive it.
    LookAssets(Assets& assets, Warn warn) : assets_(assets), warn_(std::move(warn)) {}

    /// An empty path gives none.
    Image image(const std::string& path) {
        return attempt(path, [&] { return assets_.inspectedImage(path); });
    }
    const Font* font(const std::string& path) {
        return attempt(path, [&] { return assets_.font(path); });
    }

private:
    template <class Load>
    std::invoke_result_t<Load> attempt(const std::string& path, Load load) try {
        if (path.empty() || faulty_.contains(path)) return {};
        return load();
    } catch (const std::runtime_error& error) {
        faulty_.insert(path);
        if (warn_) warn_(error.what());
        return {};
    }

    Assets& assets_;
    Warn warn_;
    std::set<std::string> faulty_;
};

}  // namespace loopgraph
