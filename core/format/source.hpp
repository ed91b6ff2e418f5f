#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace loopgraph {

/// A file cannot be read or written. The message starts with `FILE:LINE:COLUMN: `, or as much as applies.
struct FileError : std::runtime_error {
    explicit FileError(const std::string& message, std::size_t faultyLine = 0)
        : std::runtime_error(message), line(faultyLine) {}

    std::size_t line;  ///< From 1; 0 for none.
};

/// What `read()` gives, or nothing if it throws FileError.
template <class Read>
auto unlessFileError(const Read& read) -> std::optional<decltype(read())> {
    try {
        return read();
    } catch (const FileError&) {
        return std::nullopt;
    }
}

/// Throws a FileError with the line and column of that offset into the text of the file `name`.
[[noreturn]] void failAt(std::string_view name, std::string_view text, std::size_t offset,
                         std::string_view cause);

/// The text of a file, however it was saved, as valid UTF-8 with `\n` for line breaks.
class Source {
public:
    /// Throws FileError if the bytes are too many, or as decodeText() does. Messages call the file `name`.
    Source(std::string name, std::string bytes, const std::string& charset = "UTF-8");

    const std::string& name() const { return name_; }
    std::string_view text() const { return text_; }

    /// Throws FileError, placed at that offset into text().
    [[noreturn]] void fail(std::size_t offset, std::string_view cause) const {
        failAt(name_, text_, offset, cause);
    }

private:
    std::string name_;
    std::string text_;
};

}  // namespace loopgraph
