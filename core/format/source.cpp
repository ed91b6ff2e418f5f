#include "core/format/source.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <utf8proc.h>

#include "core/model/game.hpp"
#include "core/model/text.hpp"

namespace loopgraph {

Source::Source(std::string name, std::string bytes) : name_(std::move(name)), text_(std::move(bytes)) {
    if (text_.size() > limits::fileBytes) {
        fail(0, concat("The file is larger than the limit of ", limits::fileBytes >> 20U, " MiB."));
    }
    if (text_.starts_with("\xFF\xFE") || text_.starts_with("\xFE\xFF")) decodeUtf16();
    if (text_.starts_with("\uFEFF")) text_.erase(0, 3);
    unifyLineBreaks();
    if (const std::size_t zero = text_.find('\0'); zero != std::string::npos) {
        fail(zero,
             "The file holds a zero byte: it is no text, or UTF-16 without a byte-order mark. Save it as "
             "UTF-8.");
    }
    if (const auto invalid = firstInvalidByte(text_)) {
        fail(*invalid, "This character is not UTF-8. Save the file with the encoding UTF-8.");
    }
}

void Source::decodeUtf16() {
    const std::string bytes = std::exchange(text_, {});
    const std::size_t high = bytes.starts_with("\xFE") ? 0 : 1;
    const auto unitAt = [&](std::size_t at) -> std::int32_t {
        if (at + 1 >= bytes.size()) fail(text_.size(), "The UTF-16 text ends in the middle of a character.");
        return static_cast<std::uint8_t>(bytes[at + high]) * 256 +
               static_cast<std::uint8_t>(bytes[at + 1 - high]);
    };
    for (std::size_t at = 2; at < bytes.size(); at += 2) {
        std::int32_t code = unitAt(at);
        if (code >= 0xD800 && code < 0xE000) {
            const std::int32_t low = code < 0xDC00 ? unitAt(at += 2) : 0;
            if (low < 0xDC00 || low >= 0xE000) fail(text_.size(), "This character is not valid UTF-16.");
            code = 0x10000 + (code - 0xD800) * 0x400 + (low - 0xDC00);
        }
        std::array<utf8proc_uint8_t, 4> encoded{};
        text_.append(encoded.begin(), encoded.begin() + utf8proc_encode_char(code, encoded.data()));
    }
}

void Source::unifyLineBreaks() {
    std::size_t kept = text_.find('\r');
    if (kept == std::string::npos) return;
    for (std::size_t at = kept; at < text_.size(); ++at) {
        if (text_[at] != '\r') {
            text_[kept++] = text_[at];
        } else if (text_[at + 1] != '\n') {
            text_[kept++] = '\n';
        }
    }
    text_.resize(kept);
}

void Source::fail(std::size_t offset, std::string_view cause) const {
    const std::string_view before = text().substr(0, offset);
    const auto line = std::ranges::count(before, '\n') + 1;
    const std::size_t column = characterCount(before.substr(before.rfind('\n') + 1)) + 1;
    throw FileError(concat(name_, ":", line, ":", column, ": ", cause), line);
}

}  // namespace loopgraph
