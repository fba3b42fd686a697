#include "core/io/cell_text.h"
#include "core/io/formats.h"
#include "core/io/text_kernels.h"
#include "core/numeric/parallel.h"
#include "tests/core/io/samples.h"

#include <cmath>
#include <cstdlib>
#include <map>

// The libFuzzer targets. `--parser=NAME` chooses one. Any input must give a sound table or an InputError.

namespace cutpoint::test {
namespace {

void require(bool holds) {
    if (!holds)
        std::abort();
}

void checkTable(const Table& table) {
    require(table.rowCount() > 0 && !table.columns().empty());
    for (const Column& column : table.columns()) {
        require(table.find(column.name) == &column);
        require(column.isNumeric() == (column.coded() == nullptr));
        for (const Row row : {Row(0), static_cast<Row>(table.rowCount() - 1)})
            require(!std::isinf(column.value(row)) && (std::isnan(column.value(row)) || !column.text(row).isEmpty()));
    }
}

/// Calls a reader of text directly, so that no input is spent on looking like its format.
void readWith(Table (*reader)(std::string_view, Reading&), const QByteArray& input, const DataSource& source = {}) {
    const Job job;
    Findings findings;
    Reading reading{source, job, findings};
    const Bytes text(QString::fromUtf8(input).toStdString());
    checkTable(reader(text.view(), reading));
}

/// The last byte chooses the overrides.
void fuzzDelimited(const QByteArray& input) {
    const int bits = input.back() & 0x80 ? input.back() : 0;
    DataSource source{.separator = bits & 1 ? " " : "", .decimal = bits & 2 ? "," : ""};
    source.header = bits & 4 ? std::optional((bits & 8) != 0) : std::nullopt;
    source.skip = bits & 16 ? std::optional(1) : std::nullopt;
    source.columns["column_1"] = {static_cast<ColumnRole>(bits >> 5 & 3), bits & 8 ? QStringList("0") : QStringList()};
    readWith(readDelimited, input.chopped(1), source);
}

/// The vector parser may decline a number, but must never differ from the general one.
void fuzzNumber(const QByteArray& input) {
    const Bytes text(input.toStdString());
    ShortCells cells;
    cells.set(0, text.view());
    for (const char mark : {'.', ','}) {
        double value = 0;
        if (parseShortNumbers(cells, 1, mark, &value))
            require(parseBareNumber(text.view(), mark) == value && !isDigitCode(text.view()));
        if (const auto written = parseWrittenNumber(cellValue(text.view()), mark))
            require(std::isfinite(written->value));
    }
}

/// A zip file's checksums would turn nearly every input away, so the input is the XML of a sheet.
void fuzzSheet(const QByteArray& input) {
    checkTable(readBytes(workbookOf({{"Data", input}}, "<si><t>a</t></si><si><t>1,5</t></si>")));
}

using Target = void (*)(const QByteArray&);

Target targetNamed(std::string_view name) {
    const std::map<std::string_view, Target> targets = {
        {"delimited", fuzzDelimited},
        {"number", fuzzNumber},
        {"sheet", fuzzSheet},
        {"arff", [](const QByteArray& input) { readWith(readArff, input); }},
        {"libsvm", [](const QByteArray& input) { readWith(readLibsvm, input); }},
        {"idx",
         [](const QByteArray& input) {
             const qsizetype cut = std::min<qsizetype>(input.size(), 10);
             checkTable(readBytes(QByteArray("\0\0\x08", 3) + input.mid(cut), {.embeddedLabels = input.left(cut)}));
         }},
        {"file", [](const QByteArray& input) { checkTable(readBytes(input)); }}};
    return targets.at(name);
}

Target chosenTarget = nullptr;

} // namespace
} // namespace cutpoint::test

extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
    constexpr std::string_view option = "--parser=";
    for (const std::string_view argument : std::span(*arguments, *count))
        if (argument.starts_with(option))
            cutpoint::test::chosenTarget = cutpoint::test::targetNamed(argument.substr(option.size()));
    if (!cutpoint::test::chosenTarget)
        qFatal("Choose a parser with --parser=NAME.");
    cutpoint::limitThreads(1);
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    try {
        if (size > 0)
            cutpoint::test::chosenTarget(QByteArray(data, static_cast<qsizetype>(size)));
    } catch (const cutpoint::InputError& error) {
        cutpoint::test::require(!error.message().isEmpty());
    }
    return 0;
}
