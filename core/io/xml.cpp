#include "core/io/xml.h"

#include "core/io/held_exception.h"

#include <expat.h>

namespace cutpoint {
namespace {

std::string_view localName(std::string_view name) {
    return name.substr(name.rfind(':') + 1);
}

struct XmlSession {
    const XmlHandlers& handlers;
    HeldException failure;

    template <class Work>
    static void handle(void* self, Work work) {
        auto& session = *static_cast<XmlSession*>(self);
        session.failure.attempt([&] { work(session.handlers); });
    }
};

} // namespace

std::string_view XmlElement::operator[](std::string_view attribute) const {
    for (const char** pair = attributes; *pair; pair += 2)
        if (localName(pair[0]) == attribute)
            return pair[1];
    return {};
}

void parseXml(const Zip& zip, const QString& path, const XmlHandlers& handlers, const Reading& reading) {
    const Zip::Entry* entry = zip.find(path);
    if (!entry)
        return;
    const std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser(XML_ParserCreate(nullptr), XML_ParserFree);
    if (!parser)
        throw std::bad_alloc();
    XmlSession session{handlers};
    XML_SetUserData(parser.get(), &session);
    XML_SetStartElementHandler(parser.get(), [](void* self, const char* name, const char** attributes) {
        XmlSession::handle(self, [&](const XmlHandlers& on) { on.start({localName(name), attributes}); });
    });
    XML_SetEndElementHandler(parser.get(), [](void* self, const char* name) {
        XmlSession::handle(self, [&](const XmlHandlers& on) { on.end(localName(name)); });
    });
    XML_SetCharacterDataHandler(parser.get(), [](void* self, const char* text, int size) {
        XmlSession::handle(self, [&](const XmlHandlers& on) { on.text({text, static_cast<std::size_t>(size)}); });
    });

    const auto parse = [&](std::string_view piece) {
        const XML_Status status = XML_Parse(parser.get(), piece.data(), static_cast<int>(piece.size()), piece.empty());
        session.failure.rethrow();
        if (status != XML_STATUS_OK)
            reading.refuseDamaged(path + ": " + XML_ErrorString(XML_GetErrorCode(parser.get())));
    };
    zip.stream(*entry, parse);
    parse("");
}

} // namespace cutpoint
