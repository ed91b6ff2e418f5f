#include "core/format/text_encoding.hpp"

#include <array>
#include <cstdint>

#include <iconv.h>

#include "core/format/source.hpp"
#include "core/model/text.hpp"

namespace loopgraph {
namespace {

struct ByteOrderMark {
    std::string_view bytes;
    const char* charset;
};

ByteOrderMark markOf(std::string_view bytes, const char* unmarkedCharset) {
    constexpr auto marks = std::to_array<ByteOrderMark>(
        {{"\xEF\xBB\xBF", "UTF-8"}, {"\xFF\xFE", "UTF-16LE"}, {"\xFE\xFF", "UTF-16BE"}});
    for (const ByteOrderMark& mark : marks) {
        if (bytes.starts_with(mark.bytes)) return mark;
    }
    return {"", unmarkedCharset};
}

struct Transcoded {
    std::string bytes;
    bool isComplete;  ///< If not, `bytes` ends before the first invalid character.
};

Transcoded transcode(std::string_view name, std::string bytes, const char* from, const char* to) {
    if (std::string_view(from) == to) return {std::move(bytes), true};
    iconv_t converter = iconv_open(to, from);
    if (reinterpret_cast<std::intptr_t>(converter) == -1)
        failAt(name, "", 0, concat("The encoding ", cited(from), " is unknown. Save the file as UTF-8."));
    constexpr std::size_t mostBytesPerCharacter = 4;
    std::string converted(mostBytesPerCharacter * bytes.size(), '\0');
    char* in = bytes.data();
    char* out = converted.data();
    std::size_t inLeft = bytes.size();
    std::size_t outLeft = converted.size();
    iconv(converter, &in, &inLeft, &out, &outLeft);
    iconv_close(converter);
    converted.resize(converted.size() - outLeft);
    return {std::move(converted), inLeft == 0};
}

}  // namespace

std::string decodeText(std::string_view name, std::string bytes, const std::string& charset) {
    const ByteOrderMark mark = markOf(bytes, charset.c_str());
    bytes.erase(0, mark.bytes.size());
    auto [text, isComplete] = transcode(name, std::move(bytes), mark.charset, "UTF-8");
    if (const std::size_t zero = text.find('\0'); zero != std::string::npos) {
        failAt(name, text, zero,
               "The file holds a zero byte: it is not text, or is UTF-16 without a byte-order mark. "
               "Save it as UTF-8.");
    }
    if (const auto invalid = firstInvalidByte(text); invalid || !isComplete) {
        failAt(name, text, invalid.value_or(text.size()),
               concat("This character is not ", mark.charset, ". Save the file with the encoding UTF-8."));
    }
    return std::move(text);
}

std::string encodeTextLike(std::string_view originalBytes, std::string_view text) {
    const ByteOrderMark mark = markOf(originalBytes, "UTF-8");
    return concat(mark.bytes, transcode("", std::string(text), "UTF-8", mark.charset).bytes);
}

}  // namespace loopgraph
