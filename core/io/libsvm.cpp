#include "core/io/cell_text.h"
#include "core/io/formats.h"
#include "core/io/limits.h"
#include "core/io/split.h"
#include "core/io/table_builder.h"

#include <set>

// Each line is "label index:value index:value ...", and all other values are zero.

namespace cutpoint {
namespace {

constexpr QLatin1String featurePrefix("feature_");
constexpr QLatin1String labelName("label");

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

/// The indices of those names that are features.
std::set<std::size_t> indicesOf(const QStringList& names) {
    std::set<std::size_t> indices;
    for (const QString& name : names)
        if (name.startsWith(featurePrefix))
            if (const auto index = parseIndex(name.mid(featurePrefix.size()).toStdString());
                index && *index < limits::columns)
                indices.insert(*index);
    return indices;
}

/// Programs count from 0 or from 1, and nothing in a file says which. The other count would shift every feature.
void refuseOtherBase(std::size_t first, std::size_t last, std::size_t rows, const Reading& reading) {
    const std::set<std::size_t> trained = indicesOf(reading.trainedColumns);
    if (trained.empty() || trained.contains(0) == (first == 0))
        return;
    // A saved model names only the columns that it uses, so it takes more to tell.
    const bool knowsAll = reading.trainedColumns.contains(labelName);
    const std::size_t trainedLast = *trained.rbegin();
    if (first == 0 ? knowsAll || last < trainedLast : last == trainedLast + 1 && (knowsAll || rows >= 10))
        reading.refuse(Text::tr("its features are counted from %1, but those of the training data from %2. Write both "
                                "files in the same way or, if both do count from 0, add 0:0 to a row of the one that "
                                "has no index 0.")
                           .arg(first)
                           .arg(1 - first));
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
    refuseOtherBase(first, features.size() - 1, lines.size(), reading);
    // A test file does not mention a feature that is zero in all its rows, but the training file's columns name it.
    QStringList expected;
    for (const auto& [name, choice] : reading.source.columns)
        expected << name;
    for (const std::size_t index : indicesOf(expected)) {
        first = std::min(first, index);
        features.resize(std::max(features.size(), index + 1));
    }

    QStringList names;
    for (std::size_t index = first; index < features.size(); ++index)
        names << featurePrefix + QString::number(index);
    names << labelName;
    TableBuilder builder(reading, names, names.size());
    for (std::size_t index = first; index < features.size(); ++index)
        builder.setNumbers(index - first, std::move(features[index]));
    builder.words(names.size() - 1) = std::move(labels);
    Table table = builder.finish(lines.size(), lines);
    table.ownLabel = names.back();
    return table;
}

} // namespace cutpoint
