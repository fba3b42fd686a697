#include "core/data/formula.h"
#include "core/data/times.h"
#include "core/io/cell_text.h"
#include "core/io/dates.h"
#include "core/io/formats.h"
#include "core/io/text_kernels.h"
#include "tests/core/io/samples.h"
#include "tests/fuzz/targets.h"

#include <algorithm>
#include <cmath>

namespace cutpoint::test {
namespace {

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
template <class Reader>
void readWith(Reader reader, const QByteArray& input, const DataSource& source = {}) {
    const Job job;
    Findings findings;
    Reading reading{source, job, findings};
    Contents text{Bytes(QString::fromUtf8(input).toStdString())};
    if constexpr (std::is_invocable_v<Reader, Contents&, Reading&>)
        checkTable(reader(text, reading));
    else
        checkTable(reader(text.whole(), reading));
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

/// A formula must give the same values after one of its columns has been renamed.
void fuzzFormula(const QByteArray& input) {
    static const QByteArray cells = "1,2,3,a\n-0.5,,1e300,b\n0,7,0,a\n";
    static const Table table = readBytes("x,body mass,log,site\n" + cells);
    static const Table renamed = readBytes("x (new),body mass,log,site\n" + cells);
    const QString text = QString::fromUtf8(input);
    Formula formula(text, table);
    const Formula::Result result = formula.evaluate(Job());
    require(std::ranges::none_of(result.values, [](double value) { return std::isinf(value); }));
    require(!formula.inPython(QStringList(std::ssize(formula.inputs()), "column")).isEmpty());
    try {
        Formula same(formulaWithName(text, table, table.column("x"), "x (new)"), renamed);
        require(std::ranges::equal(same.evaluate(Job()).values, result.values,
                                   [](double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); }));
    } catch (const InputError& error) {
        qFatal("renaming broke the formula: %s", error.what());
    }
}

/// Each line is a cell.
void fuzzDates(const QByteArray& input) {
    const QStringList cells = QString::fromUtf8(input).split('\n');
    areDates(cells);
    for (const DateOrder order : {DateOrder::Auto, DateOrder::DayFirst, DateOrder::MonthFirst})
        require(std::isfinite(parseDate(cells.front(), order).value_or(0)));
    const Table table = readBytes("when\n" + input, {.header = true, .separator = "|"});
    require(orderedCells(table, table.columns().front(), {}).values.size() == table.rowCount());
}

} // namespace

Targets parserTargets() {
    return {{"delimited", fuzzDelimited},
            {"number", fuzzNumber},
            {"sheet", fuzzSheet},
            {"arff", [](const QByteArray& input) { readWith(readArff, input); }},
            {"libsvm", [](const QByteArray& input) { readWith(readLibsvm, input); }},
            {"idx",
             [](const QByteArray& input) {
                 const qsizetype cut = std::min<qsizetype>(input.size(), 10);
                 checkTable(readBytes(QByteArray("\0\0\x08", 3) + input.mid(cut), {.embeddedLabels = input.left(cut)}));
             }},
            {"file", [](const QByteArray& input) { checkTable(readBytes(input)); }},
            {"formula", fuzzFormula},
            {"dates", fuzzDates}};
}

} // namespace cutpoint::test
