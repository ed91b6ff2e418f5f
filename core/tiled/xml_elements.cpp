#include <algorithm>
#include <exception>
#include <memory>

#include <expat.h>

#include "core/model/game.hpp"
#include "core/model/text.hpp"
#include "core/tiled/element.hpp"

namespace loopgraph::tiled {
namespace {

class XmlReader {
public:
    XmlReader(const Source& source, MapBudget& budget)
        : source_(source),
          budget_(budget),
          start_(source.text().size() - withoutLeadingSpace(source.text()).size()) {}

    Element read() {
        if (!parser_) throw std::bad_alloc();
        XML_SetUserData(parser_.get(), this);
        XML_SetElementHandler(parser_.get(), handler<&XmlReader::open>, handler<&XmlReader::close>);
        XML_SetCharacterDataHandler(parser_.get(), handler<&XmlReader::addContent>);
        XML_SetStartDoctypeDeclHandler(parser_.get(), handler<&XmlReader::refuseDeclarations>);
        const std::string_view text = source_.text().substr(start_);
        if (XML_Parse(parser_.get(), text.data(), static_cast<int>(text.size()), XML_TRUE) == XML_STATUS_OK)
            return std::move(document_.children.front());
        if (failure_) std::rethrow_exception(failure_);
        const XML_Error error = XML_GetErrorCode(parser_.get());
        if (error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN)
            source_.fail(here(), "The file ends too soon.");
        source_.fail(here(), concat("This is not valid XML: ", XML_ErrorString(error), "."));
    }

private:
    /// An exception must not pass through Expat, which is C.
    template <auto method, class... Arguments>
    static void handler(void* self, Arguments... arguments) {
        auto& reader = *static_cast<XmlReader*>(self);
        try {
            if (!reader.failure_) (reader.*method)(arguments...);
        } catch (...) {
            reader.failure_ = std::current_exception();
            XML_StopParser(reader.parser_.get(), XML_FALSE);
        }
    }

    std::size_t here() const {
        return start_ +
               static_cast<std::size_t>(std::max<XML_Index>(XML_GetCurrentByteIndex(parser_.get()), 0));
    }

    void open(const char* name, const char** attributes) {
        if (open_.size() > limits::jsonDepth)
            source_.fail(here(),
                         concat("The XML is nested deeper than the limit of ", limits::jsonDepth, "."));
        Element& parent = *open_.back();
        if (std::string_view(name) == "tile" && (parent.name == "data" || parent.name == "chunk")) {
            // A million of these take less memory as CSV.
            while (*attributes && std::string_view(*attributes) != "gid") attributes += 2;
            parent.content += concat(*attributes ? attributes[1] : "0", ",");
            return open_.push_back(&parent);
        }
        Element& element = budget_.addChild(parent, {name, &source_, here()});
        for (; *attributes; attributes += 2) budget_.addAttribute(element, attributes[0], attributes[1]);
        open_.push_back(&element);
    }

    void close(const char* /*name*/) { open_.pop_back(); }

    void addContent(const char* text, int size) {
        open_.back()->content.append(text, static_cast<std::size_t>(size));
    }

    /// Entities could make a small file huge. Old versions of Tiled wrote a DOCTYPE without any.
    void refuseDeclarations(const char* /*name*/, const char* /*system*/, const char* /*public*/,
                            int hasDeclarations) {
        if (hasDeclarations) source_.fail(here(), "A DOCTYPE with declarations of its own is not allowed.");
    }

    const Source& source_;
    MapBudget& budget_;
    std::size_t start_;  // XML allows no space before its declaration, but people leave some.
    // Whatever the file declares, a Source is UTF-8.
    std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser_{XML_ParserCreate("UTF-8"),
                                                                         XML_ParserFree};
    Element document_;
    std::vector<Element*> open_{&document_};
    std::exception_ptr failure_;
};

}  // namespace

Element elementsOfXml(const Source& source, MapBudget& budget) {
    return XmlReader(source, budget).read();
}

}  // namespace loopgraph::tiled
