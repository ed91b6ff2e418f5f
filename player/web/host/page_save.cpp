#include "player/web/host/page_save.hpp"

#include <utility>

#include "core/disk/disk.hpp"
#include "core/format/save_file.hpp"
#include "core/model/text.hpp"
#include "core/world/digest.hpp"
#include "player/web/host/page.hpp"

namespace loopgraph::page {
namespace {

// The file is a row of fields, each `SIZE:BYTES`: a checksum of the rest, the variables as JSON, and then the
// keys and values of the store by turns.

std::string field(std::string_view bytes) {
    return concat(bytes.size(), ":", bytes);
}

std::string_view takeField(std::string_view& rest) {
    const std::size_t colon = rest.find(':');
    const auto size = parseNumber<std::size_t>(rest.substr(0, colon));
    if (colon == rest.npos || !size || *size >= rest.size() - colon) throw FileError("It is cut short.");
    return std::exchange(rest, rest.substr(colon + 1 + *size)).substr(colon + 1, *size);
}

std::string checksumOf(std::string_view bytes) {
    return concat(Digest().add(bytes).value());
}

struct SaveContents {
    SavedValues variables;
    std::map<std::string, std::string, std::less<>> store;
};

SaveContents decodeSave(std::string_view rest) {
    if (const std::string_view checksum = takeField(rest); checksum != checksumOf(rest))
        throw FileError("It has been changed.");
    SaveContents contents{readSave(Source("", std::string(takeField(rest))))};
    while (!rest.empty()) {
        const std::string_view key = takeField(rest);
        contents.store.emplace(key, takeField(rest));
    }
    return contents;
}

std::string encodeSave(const SaveContents& contents) {
    std::string bytes = field(writeSave(contents.variables));
    for (const auto& [key, value] : contents.store) bytes += field(key) + field(value);
    return field(checksumOf(bytes)) + bytes;
}

class PageSave final : public SaveStorage {
public:
    explicit PageSave(std::string path) : path_(std::move(path)) {}

    SavedValues readVariables() override { return (contents_ = load()).variables; }

    std::optional<std::string> read(std::string_view key) override {
        const auto found = contents_.store.find(key);
        return found == contents_.store.end() ? std::nullopt : std::optional(found->second);
    }

    void write(const SaveChanges& changes) override {
        // Another tab may have written since.
        SaveContents contents = load();
        for (const auto& [name, value] : changes.variables) contents.variables[name] = value;
        for (const auto& [key, value] : changes.store) {
            contents.store.erase(key);
            if (value) contents.store.emplace(key, *value);
        }
        writeAtomically(path_, encodeSave(contents));
        contents_ = std::move(contents);
    }

private:
    SaveContents load() const {
        if (platform().status(path_).kind != FileKind::File) return {};
        const std::string bytes = readBytes(path_);
        try {
            return decodeSave(bytes);
        } catch (const FileError&) {
            writeAtomically(unusedPath(path_ + ".damaged-", ""), bytes);
            writeAtomically(path_, encodeSave({}));
            tell(std::string_view("The save was damaged, and has been set aside."));
            return {};
        }
    }

    std::string path_;
    SaveContents contents_;
};

}  // namespace

std::unique_ptr<SaveStorage> openPageSave(std::string path) {
    return std::make_unique<PageSave>(std::move(path));
}

}  // namespace loopgraph::page
