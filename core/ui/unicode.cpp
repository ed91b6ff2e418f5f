#include "core/ui/unicode.hpp"

#include <utf8proc.h>

#include "core/media/text_metrics.hpp"
#include "core/model/text.hpp"

namespace loopgraph {

bool isRightToLeft(std::string_view text) {
    for (std::size_t offset = 0; offset < text.size();) {
        const int direction =
            utf8proc_get_property(static_cast<std::int32_t>(takeCodePoint(text, offset)))->bidi_class;
        if (direction == UTF8PROC_BIDI_CLASS_L) return false;
        if (direction == UTF8PROC_BIDI_CLASS_R || direction == UTF8PROC_BIDI_CLASS_AL) return true;
    }
    return false;
}

std::vector<std::size_t> cursorStops(std::string_view text) {
    std::vector<std::size_t> stops{0};
    std::int32_t state = 0;
    std::int32_t previous = 0;
    for (std::size_t offset = 0; offset < text.size();) {
        const auto code = static_cast<std::int32_t>(takeCodePoint(text, offset));
        if (stops.size() > 1 && !utf8proc_grapheme_break_stateful(previous, code, &state)) stops.pop_back();
        stops.push_back(offset);
        previous = code;
    }
    return stops;
}

std::string truncated(std::string_view text, std::size_t length, std::string_view ellipsis) {
    std::size_t offset = 0;
    for (; length > 0 && offset < text.size(); --length) takeCodePoint(text, offset);
    return concat(text.substr(0, offset), offset < text.size() ? ellipsis : "");
}

}  // namespace loopgraph
