#include "core/io/cell_text.h"
#include "core/io/formats.h"
#include "core/io/limits.h"
#include "core/io/split.h"
#include "core/io/table_builder.h"

// Each line is "label index:value index:value ...", and all other values are zero.

namespace cutpoint {
namespace {

constexpr QLatin1String featurePrefix("feature_");

struct IndexedValue {
    std::size_t index = 0;
    double value = 0;
};

std::string_view takeUncommentedLine(std::string_view& text) {
    const std::string_view line = takeLine(text);
    return trimmed(line.substr(0, line.find('#')));
}

std::optional<IndexedValue> parsePair(std::string_view word) {
    const std::size_t colon = word.find(':');
    if (colon == std::string_view::npos)
        return {};
    const auto index = parseIndex(word.substr(0, colon));
    const auto value = parseBareNumber(word.substr(colon + 1));
    return index && value ? std::optional(IndexedValue{*index, *value}) : std::nullopt;
}

/// Returns the lowest index on the line.
std::size_t addPairs(std::string_view pairs, Row row, std::size_t line, std::vector<SparseCells>& features,
                     const Reading& reading) {
    std::size_t lowest = 1;
    while (!pairs.empty()) {
        const std::string_view word = takeWord(pairs);
        if (word.starts_with("qid:"))
            continue;
        const auto pair = parsePair(word);
        if (!pair)
            reading.refuseLine(line, Text::tr("%1 is not of the form index:number.").arg(quoted(toText(word))));
        reading.checkShape(0, pair->index);
        features.resize(std::max(features.size(), pair->index + 1));
        SparseCells& cells = features[pair->index];
        if (!cells.rows.empty() && cells.rows.back() == row)
            reading.refuseLine(line, Text::tr("index %1 is given twice. Remove one of them.").arg(pair->index));
        lowest = std::min(lowest, pair->index);
        if (pair->value != 0) {
            cells.rows.push_back(row);
            cells.values.push_back(pair->value);
        }
    }
    return lowest;
}

/// A test file does not mention a feature that is zero in all its rows, but the training file's columns name it.
std::vector<std::size_t> expectedFeatures(const DataSource& source) {
    std::vector<std::size_t> indices;
    for (const auto& [name, choice] : source.columns)
        if (name.startsWith(featurePrefix))
            if (const auto index = parseIndex(name.mid(featurePrefix.size()).toStdString());
                index && *index < limits::columns)
                indices.push_back(*index);
    return indices;
}

} // namespace

bool isLibsvm(std::string_view text) {
    text = text.substr(0, limits::megabyte);
    while (!text.empty()) {
        std::string_view line = takeUncommentedLine(text);
        if (!line.empty() && !parseBareNumber(takeWord(line)))
            return false;
        if (line.empty())
            continue;
        const std::string_view first = takeWord(line);
        return first.starts_with("qid:") || (parsePair(first) && (line.empty() || parsePair(takeWord(line))));
    }
    return false;
}

Table readLibsvm(std::string_view text, Reading& reading) {
    reading.found.format = "LIBSVM";
    std::vector<SparseCells> features(1);
    std::size_t first = 1;
    Words labels;
    Rows lines;
    for (std::size_t line = 1, size = text.size(); !text.empty(); ++line) {
        reading.reportLeft(text, size);
        std::string_view pairs = takeUncommentedLine(text);
        if (pairs.empty())
            continue;
        const std::string_view label = takeWord(pairs);
        if (!parseBareNumber(label))
            reading.refuseLine(
                line, Text::tr("the row starts with %1, not with a number as its label.").arg(quoted(toText(label))));
        labels.add(label);
        first = std::min(first, addPairs(pairs, static_cast<Row>(lines.size()), line, features, reading));
        lines.push_back(static_cast<Row>(line));
        reading.checkShape(lines.size(), 1);
    }
    for (const std::size_t index : expectedFeatures(reading.source)) {
        first = std::min(first, index);
        features.resize(std::max(features.size(), index + 1));
    }

    QStringList names;
    for (std::size_t index = first; index < features.size(); ++index)
        names << featurePrefix + QString::number(index);
    names << "label";
    TableBuilder builder(reading, names, names.size());
    for (std::size_t index = first; index < features.size(); ++index)
        builder.setNumbers(index - first, std::move(features[index]));
    builder.words(names.size() - 1) = std::move(labels);
    Table table = builder.finish(lines.size(), lines);
    table.ownLabel = names.back();
    return table;
}

} // namespace cutpoint
