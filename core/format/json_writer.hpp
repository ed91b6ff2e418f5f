#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace loopgraph {

/// Lays out JSON that is already text, either on one line or one entry a line.
std::string jsonList(const std::vector<std::string>& items);
std::string jsonListOnLines(const std::vector<std::string>& items);

/// A JSON object whose fields stay in the order of their adding.
class JsonObject {
public:
    JsonObject& add(std::string_view name, std::string_view json);

    // These leave out an empty text, false, and an empty list.
    JsonObject& addText(std::string_view name, std::string_view text);
    JsonObject& addFlag(std::string_view name, bool flag);
    JsonObject& addTexts(std::string_view name, const std::vector<std::string>& texts);

    bool empty() const { return fields_.empty(); }
    std::string onOneLine() const;
    std::string onLines() const;

private:
    std::vector<std::string> fields_;
};

}  // namespace loopgraph
