#include "editor/tools/cli/line_reader.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>

#include <poll.h>
#include <unistd.h>

#include "core/console/console.hpp"
#include "core/format/source.hpp"
#include "core/format/text_encoding.hpp"
#include "core/model/text.hpp"

namespace loopgraph::cli {

using namespace std::chrono;

std::optional<std::string> LineReader::next(std::optional<microseconds> timeout) {
    if (!isClosed_ && unread_.find('\n') == std::string::npos) readMore(timeout);
    const std::size_t end = unread_.find('\n');
    if (end == std::string::npos) return std::nullopt;
    std::string line = unread_.substr(0, end);
    unread_.erase(0, end + 1);
    try {
        return decodeText("<stdin>", std::move(line));
    } catch (const FileError& error) {
        printMessage(error.what());
        return "";
    }
}

bool LineReader::isInteractive() {
    return ::isatty(STDIN_FILENO) != 0;
}

void LineReader::readMore(std::optional<microseconds> timeout) {
    constexpr std::size_t longestLine = 1U << 20U;
    if (unread_.size() > longestLine) throw FileError("<stdin>: A line is longer than the limit of 1 MiB.");

    const auto wait = timeout ? ceil<milliseconds>(std::min<microseconds>(*timeout, 1h)).count() : -1;
    pollfd input{STDIN_FILENO, POLLIN};
    if (::poll(&input, 1, static_cast<int>(wait)) < 1) return;

    std::array<char, 4096> block{};
    const ssize_t count = ::read(STDIN_FILENO, block.data(), block.size());
    if (count < 0 && errno != EINTR && errno != EAGAIN) {
        throw FileError(concat("<stdin>: Cannot read: ", std::generic_category().message(errno), "."));
    }
    if (count > 0) unread_.append(block.data(), count);
    isClosed_ = count == 0;
    if (isClosed_ && !unread_.empty()) unread_ += '\n';
}

}  // namespace loopgraph::cli
