#pragma once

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

/// The text of a file, however it was saved, as valid UTF-8 with `\n` for line breaks.
class Source {
public:
    /// Throws FileError if the bytes are too many, or no text. `name` is how messages call the file.
    Source(std::string name, std::string bytes);

    const std::string& name() const { return name_; }
    std::string_view text() const { return text_; }

    /// Throws FileError, placed at that offset into text().
    [[noreturn]] void fail(std::size_t offset, std::string_view cause) const;

private:
    void decodeUtf16();
    void unifyLineBreaks();

    std::string name_;
    std::string text_;
};

}  // namespace loopgraph
