#include "core/base/random.h"
#include "core/io/split.h"
#include "tests/core/io/samples.h"
#include "tests/support/suite.h"

#include <QTest>

#include <hwy/targets.h>

#ifdef CUTPOINT_HAS_LIBCSV
#include <csv.h>
#endif

namespace cutpoint::test {
namespace {

using TextRows = QList<QByteArrayList>;

QByteArray pick(Random& random, const QByteArrayList& choices) {
    return choices[random.below(choices.size())];
}

QByteArray randomDigits(Random& random, int count) {
    QByteArray digits;
    while (digits.size() < count)
        digits += static_cast<char>('0' + random.below(10));
    return digits;
}

/// Of every length around the eight bytes that are parsed at once.
QByteArray randomNumber(Random& random) {
    QByteArray text = pick(random, {"", "-"}) + QByteArray::number(randomDigits(random, 1 + random.below(9)).toInt());
    if (random.below(4) > 0)
        text += '.' + randomDigits(random, 1 + random.below(9));
    return random.below(20) == 0 ? text + "e-7" : text;
}

QByteArray randomWord(Random& random) {
    QByteArray inner;
    for (auto parts = random.below(4); parts > 0; --parts)
        inner += pick(random, {"a", "é", "語", " ", ",", ";", "\t", "|", "\"", "'", "\n", "\r\n", "\"\"", "7"});
    return 'w' + inner + 'd';
}

/// A random table in a random dialect. The first column is always one of numbers.
struct RandomTable {
    RandomTable(Random& random, int rowCount) : separator(pick(random, {",", ";", "\t", "|"})[0]) {
        const QByteArray lineEnd = pick(random, {"\n", "\r\n", "\r"});
        const bool decimalComma = random.below(3) == 0;
        const bool quoteAll = random.below(4) == 0;
        const bool emptyLines = random.below(3) == 0;
        for (int column = 0, count = 2 + static_cast<int>(random.below(6)); column < count; ++column)
            isNumber << (column == 0 || random.below(3) > 0);
        for (int row = 0; row <= rowCount; ++row) {
            QByteArrayList& cells = rows.emplace_back();
            QByteArrayList fields;
            for (const bool number : std::as_const(isNumber)) {
                const bool empty = !cells.isEmpty() && row > 1 && random.below(30) == 0;
                QByteArray cell = row == 0 ? "name" + QByteArray::number(cells.size())
                                  : empty  ? ""
                                  : number ? randomNumber(random)
                                           : randomWord(random);
                cells << (number && decimalComma ? cell.replace('.', ',') : cell);
                const bool quote = quoteAll || cell.contains(separator) || cell.contains('"') || cell.contains('\n');
                fields << (quote ? '"' + cell.replace('"', "\"\"") + '"' : cell);
            }
            text += fields.join(separator) + lineEnd.repeated(emptyLines && random.below(50) == 0 ? 2 : 1);
        }
    }

    char separator;
    QList<bool> isNumber;
    TextRows rows; ///< the header first
    QByteArray text;
};

#ifdef CUTPOINT_HAS_LIBCSV
TextRows splitByLibcsv(const QByteArray& text, char separator) {
    TextRows rows(1);
    const auto onCell = [](void* cell, size_t size, void* into) {
        static_cast<TextRows*>(into)->back() << QByteArray(static_cast<char*>(cell), static_cast<qsizetype>(size));
    };
    const auto onRow = [](int, void* into) { static_cast<TextRows*>(into)->emplace_back(); };
    csv_parser parser{};
    csv_init(&parser, CSV_STRICT);
    csv_set_delim(&parser, separator);
    csv_set_space_func(&parser, [](unsigned char) { return 0; });
    csv_parse(&parser, text.constData(), text.size(), onCell, onRow, &rows);
    csv_fini(&parser, onCell, onRow, &rows);
    csv_free(&parser);
    rows.removeLast();
    return rows;
}
#endif

TextRows splitInBlocks(const QByteArray& bytes, char separator, std::size_t blockSize) {
    TextRows rows;
    RecordBlock block;
    for (std::string_view text(bytes.constData(), bytes.size()); !text.empty();) {
        const std::size_t end = recordEnd(text, blockSize, {separator}).byte;
        splitRecords(text.substr(0, end), {separator}, 1, block);
        text.remove_prefix(end);
        std::erase_if(block.records, [](const Record& record) { return record.cells.size() == 1; });
        for (const Record& record : block.records) {
            QByteArrayList& cells = rows.emplace_back();
            for (const std::string_view cell : record.cells)
                cells << QByteArrayView(cell).toByteArray();
        }
    }
    return rows;
}

/// The first cell that differs, or nothing.
QString difference(const RandomTable& wanted, const Table& table) {
    if (std::cmp_not_equal(table.rowCount() + 1, wanted.rows.size()) ||
        std::ssize(table.columns()) != wanted.isNumber.size())
        return "another shape";
    for (Row row = 0; row < table.rowCount(); ++row)
        for (int index = 0; index < wanted.isNumber.size(); ++index) {
            const Column& column = table.columns()[index];
            QByteArray cell = wanted.rows[row + 1][index];
            const bool same = wanted.isNumber[index] && !cell.isEmpty()
                                  ? column.value(row) == cell.replace(',', '.').toDouble()
                                  : column.text(row) == QString::fromUtf8(cell);
            if (!same)
                return QString("row %1: %2 for %3").arg(QString::number(row), column.text(row), cell);
        }
    return {};
}

} // namespace

class RandomTablesTest : public QObject {
    Q_OBJECT

    static void readBack(int seed, int rows) {
        Random random(seed);
        const RandomTable table(random, rows);
        QString fault;
        try {
            fault = difference(table, readBytes(table.text));
        } catch (const InputError& error) {
            fault = error.message();
        }
        QVERIFY2(fault.isEmpty(), qPrintable(QString("seed %1, %2").arg(seed).arg(fault)));
    }

private Q_SLOTS:
    void cleanup() { hwy::SetSupportedTargetsForTest(0); }

    void splittingAgreesWithLibcsvWhereverBlocksEnd() {
        for (int seed = 0; seed < 200; ++seed) {
            Random random(seed);
            const RandomTable table(random, 30);
            const TextRows rows = splitInBlocks(table.text, table.separator, random.below(300));
#ifdef CUTPOINT_HAS_LIBCSV
            QCOMPARE(rows, splitByLibcsv(table.text, table.separator));
#endif
            QCOMPARE(rows, table.rows);
        }
    }

    void smallTablesReadBack() {
        for (int seed = 0; seed < 500; ++seed)
            readBack(seed, 8 + seed % 40);
    }

    void tablesOfManyBlocksReadBack() {
        for (int seed = 1000; seed < 1006; ++seed)
            readBack(seed, 15'000);
    }

    void everyInstructionSetReadsAlike() {
        for (const auto target : hwy::SupportedAndGeneratedTargets()) {
            hwy::SetSupportedTargetsForTest(target);
            for (int seed = 2000; seed < 2005; ++seed)
                readBack(seed, 500);
        }
    }
};

CUTPOINT_SUITE(RandomTablesTest)

} // namespace cutpoint::test

#include "random_tables_test.moc"
