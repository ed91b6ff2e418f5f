#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "core/model/files.hpp"
#include "core/tiled/element.hpp"

namespace loopgraph::tiled {

/// A map's own file, and its tile sets and templates, in XML or JSON. Each is parsed once.
class MapFiles {
public:
    static constexpr std::size_t mostFileBytes = std::size_t{32} << 20U;

    explicit MapFiles(const Files& files) : files_(files) {}

    /// The root, whatever it is. That of JSON has no name unless it is one of Tiled's.
    const Element& open(const std::string& path);
    /// The root of the file that the attribute names, which must be a `tileset` or a `template`.
    const Element& follow(const Element& from, std::string_view attribute, std::string_view kind);

    MapBudget budget;

private:
    struct ParsedFile {
        Source source;
        std::optional<JsonTree> json{};
        Element root{};
    };

    const Files& files_;
    std::map<std::string, ParsedFile> parsed_;
};

/// Gives what `work()` gives. An error of its that has no place yet is placed at the element.
template <class Work>
decltype(auto) placingErrorsAt(const Element& element, const Work& work) {
    try {
        return work();
    } catch (const FileError&) {
        throw;
    } catch (const std::exception& error) {
        element.fail(error.what());
    }
}

}  // namespace loopgraph::tiled
