#include "core/model/value.hpp"

#include "core/model/text.hpp"

namespace loopgraph {

std::string_view describe(ValueType type) {
    switch (type) {
        case ValueType::Number: return "a number";
        case ValueType::Boolean: return "true or false";
        case ValueType::Text: return "a text";
    }
    return {};
}

std::string toText(const Value& value) {
    if (const auto* number = std::get_if<std::int64_t>(&value)) return std::to_string(*number);
    if (const auto* truth = std::get_if<bool>(&value)) return *truth ? "true" : "false";
    return std::get<std::string>(value);
}

std::string toJson(const Value& value) {
    const auto* text = std::get_if<std::string>(&value);
    return text ? jsonString(*text) : toText(value);
}

}  // namespace loopgraph
