#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace loopgraph {

inline std::string_view jsonBool(bool flag) {
    return flag ? "true" : "false";
}

/// Lays out JSON that is already text, either on one line or one entry a line.
std::string jsonList(const std::vector<std::string>& items);
std::string jsonListOnLines(const std::vector<std::string>& items);

/// A JSON object whose fields stay in the order in which they are added.
class JsonObject {
public:
    JsonObject& add(std::string_view name, std::string_view json);
    /// Leaves out an empty text.
    JsonObject& addText(std::string_view name, std::string_view text);

    bool hasLineBreaks() const;
    std::string onOneLine() const;
    std::string onLines() const;

private:
    std::vector<std::string> fields_;
};

}  // namespace loopgraph
