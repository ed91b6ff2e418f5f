#include "core/format/source.hpp"

#include <algorithm>
#include <utility>

#include "core/format/text_encoding.hpp"
#include "core/model/game.hpp"
#include "core/model/text.hpp"

namespace loopgraph {
namespace {

std::string withUnixLineBreaks(std::string text) {
    std::size_t kept = text.find('\r');
    if (kept == std::string::npos) return text;
    for (std::size_t at = kept; at < text.size(); ++at) {
        if (text[at] != '\r') {
            text[kept++] = text[at];
        } else if (text[at + 1] != '\n') {
            text[kept++] = '\n';
        }
    }
    text.resize(kept);
    return text;
}

}  // namespace

void failAt(std::string_view name, std::string_view text, std::size_t offset, std::string_view cause) {
    const std::string before = withUnixLineBreaks(std::string(text.substr(0, offset)));
    const auto line = std::ranges::count(before, '\n') + 1;
    const std::size_t column = characterCount(before.substr(before.rfind('\n') + 1)) + 1;
    throw FileError(concat(name, ":", line, ":", column, ": ", cause), line);
}

Source::Source(std::string name, std::string bytes, const std::string& charset) : name_(std::move(name)) {
    if (bytes.size() > limits::fileBytes)
        fail(0, concat("The file is larger than the limit of ", limits::fileBytes >> 20U, " MiB."));
    text_ = withUnixLineBreaks(decodeText(name_, std::move(bytes), charset));
}

}  // namespace loopgraph
