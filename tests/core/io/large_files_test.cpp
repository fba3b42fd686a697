#include "core/base/files.h"
#include "core/io/formats.h"
#include "tests/core/io/samples.h"
#include "tests/support/suite.h"

#include <QStringEncoder>
#include <QTemporaryDir>
#include <QTest>

namespace cutpoint::test {

/// Files that are too large to be held whole, and so are read piece by piece.
class LargeFilesTest : public QObject {
    Q_OBJECT

    static constexpr int rows = 300'000;

    static QByteArray lines(const QByteArray& lineEnd) {
        QByteArray text;
        for (int row = 0; row < rows; ++row)
            text += QByteArray::number(row * 7 % 1001) + ".25,level " + QByteArray::number(row % 3) + lineEnd;
        return text;
    }

    QString saved(const QByteArray& text) const {
        const QString path = folder_.filePath("large.csv");
        writeFile(path, text);
        return path;
    }

    static void verifyLines(const Table& table) {
        QCOMPARE(table.names(), QStringList({"dose", "site"}));
        for (Row row = 0; row < rows; ++row)
            if (table.columns()[0].value(row) != row * 7 % 1001 + 0.25 || table.columns()[1].value(row) != row % 3)
                QFAIL(qPrintable(QString("Row %1 differs").arg(row)));
    }

    QTemporaryDir folder_;
    const QByteArray clean_ = "dose,site\n" + lines("\n");

private Q_SLOTS:
    void initTestCase() { QVERIFY(std::cmp_greater(clean_.size(), Contents::headBytes + 100'000)); }

    void everyFormGivesTheCleanTable_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<int>("skip");
        const QByteArray windows = "dose,site\r\n" + lines("\r\n");
        QTest::newRow("clean") << clean_ << 0;
        QTest::newRow("no last line end") << clean_.chopped(1) << 0;
        QTest::newRow("mark and padding") << QByteArray("\xef\xbb\xbf" + windows + QByteArray(10'000, '\0')) << 0;
        QTest::newRow("quoted") << QByteArray("dose,site\n" + lines("\"\n").replace(",", ",\"")) << 0;
        QTest::newRow("skipped lines") << QByteArray(QByteArray("abc\r\n").repeated(2'000'000) + windows) << 2'000'000;
        QTest::newRow("a long skipped line") << QByteArray(QByteArray(5'000'000, 'a') + '\n' + clean_) << 1;
        QTest::newRow("UTF-16") << QByteArray(QStringEncoder("UTF-16", QStringEncoder::Flag::WriteBom)(clean_)) << 0;
        QTest::newRow("gzip") << gzipOf(clean_) << 0;
    }

    void everyFormGivesTheCleanTable() {
        QFETCH(QByteArray, text);
        QFETCH(int, skip);
        const Table table = readTable({.file = saved(text), .skip = skip}, Job());
        QCOMPARE(table.rowCount(), std::size_t{rows});
        verifyLines(table);
    }

    void aLateQuoteMayHoldManyLines() {
        const QByteArray value = QByteArray("1,a\n").repeated(100'000) + "end";
        const Table table = readTable({.file = saved(clean_ + "5,\"" + value + "\"\n6,level 0\n")}, Job());
        QCOMPARE(table.rowCount(), std::size_t{rows + 2});
        QCOMPARE(table.columns()[0].value(rows + 1), 6.0);
        QVERIFY(table.columns()[1].text(rows).endsWith("end"));
    }

    void lateFaultsAreNamed() {
        VERIFY_REFUSED(readTable({.file = saved(clean_ + "1,a,b\n1,a\n")}, Job()), "line 300002");
        VERIFY_REFUSED(readTable({.file = saved(clean_ + "1,\"a\n" + lines("\n"))}, Job()), "line 300002");
        Findings found;
        VERIFY_REFUSED(readTable({.file = saved(clean_ + "1,caf\xe9\n")}, Job(), found), "not valid UTF-8");
        QCOMPARE(found.undecoded, "caf\xe9\n");
    }

    void anOpenQuoteIsNamedAfterAValueOfManyLines() {
        const QByteArray record = '"' + QByteArray("a\n").repeated(100'000) + "\",\"open\n";
        VERIFY_REFUSED(readTable({.file = saved(clean_ + record + lines("\n"))}, Job()), "line 400002");
    }

    void aFileThatChangesMeanwhileIsRefused() {
        for (const QByteArray& later : {clean_.first(1000), QByteArray(clean_ + "1,level 0\n"),
                                        QByteArray(QByteArray(clean_).replace(" ", ",,"))}) {
            const DataSource source{.file = saved(clean_)};
            const Job job;
            Findings found;
            Reading reading{source, job, found};
            Contents contents(source.file, {}, reading);
            QFile file(source.file);
            QVERIFY(file.open(QIODevice::WriteOnly));
            file.write(later);
            file.close();
            VERIFY_REFUSED(readDelimited(contents, reading), "changed");
        }
    }
};

CUTPOINT_SUITE(LargeFilesTest)

} // namespace cutpoint::test

#include "large_files_test.moc"
