#include "core/io/reading.h"

#include "core/io/limits.h"

namespace cutpoint {
namespace {

std::optional<Remedy> importRemedy(const QString& key) {
    if (key.isEmpty())
        return {};
    return Remedy{Text::tr("Import options…"), key};
}

} // namespace

void Reading::refuse(const QString& cause, const QString& key) const {
    throw InputError(Text::tr("%1: %2").arg(name, cause), importRemedy(key));
}

void Reading::refuseLine(std::size_t line, const QString& cause, const QString& key) const {
    throw InputError(Text::tr("%1, line %2: %3").arg(name, QString::number(line), cause), importRemedy(key));
}

void Reading::refuseDamaged(const QString& detail) const {
    refuse(Text::tr("the file is damaged or cut short (%1). Download or save it again.").arg(detail));
}

void Reading::refuseChanged() const {
    refuse(Text::tr("the file changed or went away while it was being read. Open it again."));
}

void Reading::note(WarningCode code, const QString& message, const QString& key) {
    warnings.push_back({code, Text::tr("%1: %2").arg(name, message), importRemedy(key)});
}

void Reading::checkBytes(std::size_t bytes) const {
    if (bytes > limits::fileBytes)
        refuse(Text::tr("the data is over the limit of %1 MB. Use a sample of its rows.")
                   .arg(formatCount(limits::fileBytes / limits::megabyte)));
}

void Reading::checkUnpacked(std::size_t bytes, std::size_t packedBytes) const {
    checkBytes(bytes);
    if (bytes > limits::bytesAtAnyRatio && bytes / limits::packingRatio > packedBytes)
        refuse(Text::tr("it unpacks to over %1 times its size, which is the limit. If it is a real table, unpack it "
                        "first or save it as CSV.")
                   .arg(limits::packingRatio));
}

void Reading::checkCell(std::string_view cell, std::size_t line) const {
    if (cell.size() > limits::cellBytes)
        refuseLine(
            line, Text::tr("a cell is over the limit of %1 MB. Shorten it.").arg(limits::cellBytes / limits::megabyte));
}

void Reading::checkShape(std::size_t rows, std::size_t columns) const {
    const auto refuseOver = [&](const QString& limit) {
        refuse(Text::tr("the table is over the limit of %1. Use a part of it.").arg(limit));
    };
    if (rows > limits::rows)
        refuseOver(Text::tr("%1 rows").arg(formatCount(limits::rows)));
    if (columns > limits::columns)
        refuseOver(Text::tr("%1 columns").arg(formatCount(limits::columns)));
    if (rows * columns > limits::cells)
        refuseOver(Text::tr("%1 cells").arg(formatCount(limits::cells)));
}

} // namespace cutpoint
