#pragma once

#include "core/io/archive.h"

namespace cutpoint {

/// Names are without their namespace prefix.
struct XmlElement {
    std::string_view name;
    const char** attributes;

    /// Empty if there is no such attribute.
    std::string_view operator[](std::string_view attribute) const;
};

struct XmlHandlers {
    std::function<void(const XmlElement&)> start;
    std::function<void(std::string_view name)> end = [](std::string_view) {};
    std::function<void(std::string_view text)> text = [](std::string_view) {};
};

/// Parses an entry of a zip file as it is unpacked. Does nothing if there is no such entry.
void parseXml(const Zip& zip, const QString& path, const XmlHandlers& handlers, const Reading& reading);

} // namespace cutpoint
