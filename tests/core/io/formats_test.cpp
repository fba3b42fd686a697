#include "core/base/files.h"
#include "core/io/utf8_locale.h"
#include "tests/core/io/samples.h"
#include "tests/support/suite.h"

#include <QScopeGuard>
#include <QTest>
#include <QtEndian>

#include <readstat.h>

#include <clocale>

namespace cutpoint::test {

class FormatsTest : public QObject {
    Q_OBJECT

    static QByteArray images() { return QByteArray::fromHex("00000803 00000002 00000001 00000002 0102 03ff"); }
    static QByteArray labels() { return QByteArray::fromHex("00000801 00000002 0705"); }

    using Writer = std::unique_ptr<readstat_writer_t, void (*)(readstat_writer_t*)>;
    /// Appends to the QByteArray that is its context.
    static Writer statisticsWriter() {
        Writer writer(readstat_writer_init(), readstat_writer_free);
        readstat_set_data_writer(writer.get(), [](const void* data, size_t size, void* into) -> ssize_t {
            static_cast<QByteArray*>(into)->append(static_cast<const char*>(data), static_cast<qsizetype>(size));
            return static_cast<ssize_t>(size);
        });
        return writer;
    }

    static QByteArray stataCell(const char* format, double value) {
        QByteArray bytes;
        const Writer writer = statisticsWriter();
        readstat_variable_t* variable = readstat_add_variable(writer.get(), "x", READSTAT_TYPE_DOUBLE, 8);
        readstat_variable_set_format(variable, format);
        readstat_begin_writing_dta(writer.get(), &bytes, 1);
        readstat_begin_row(writer.get());
        readstat_insert_double_value(writer.get(), variable, value);
        readstat_end_row(writer.get());
        readstat_end_writing(writer.get());
        return bytes;
    }

    static QByteArray spssCell(const char* text, quint32 codePage) {
        QByteArray bytes;
        const Writer writer = statisticsWriter();
        readstat_variable_t* variable = readstat_add_variable(writer.get(), "x", READSTAT_TYPE_STRING, 8);
        readstat_begin_writing_sav(writer.get(), &bytes, 1);
        readstat_begin_row(writer.get());
        readstat_insert_string_value(writer.get(), variable, text);
        readstat_end_row(writer.get());
        readstat_end_writing(writer.get());
        qToLittleEndian(codePage, bytes.data() + bytes.indexOf(QByteArray::fromHex("e9fd0000"))); // in place of UTF-8
        return bytes;
    }

    /// A labelled code with 9 as missing, a scale labelled at one end, and a date.
    static QByteArray survey(bool spss) {
        QByteArray bytes;
        const Writer owner = statisticsWriter();
        readstat_writer_t* writer = owner.get();
        readstat_label_set_t* names =
            readstat_add_label_set(writer, spss ? READSTAT_TYPE_DOUBLE : READSTAT_TYPE_INT32, "names");
        for (const auto& [code, name] : {std::pair(1, "low"), std::pair(2, "high")})
            spss ? readstat_label_double_value(names, code, name) : readstat_label_int32_value(names, code, name);
        const auto add = [&](const char* name) { return readstat_add_variable(writer, name, READSTAT_TYPE_DOUBLE, 8); };
        readstat_variable_t* level = add("level");
        readstat_variable_t* scale = add("scale");
        readstat_variable_t* day = add("day");
        readstat_variable_set_label_set(level, names);
        readstat_variable_set_label_set(scale, names);
        readstat_variable_add_missing_double_value(level, 9);
        readstat_variable_set_format(day, spss ? "DATE11" : "%td");
        (spss ? readstat_begin_writing_sav : readstat_begin_writing_dta)(writer, &bytes, 3);
        for (const double code : {1, 2, 9}) {
            readstat_begin_row(writer);
            code == 9 && !spss ? readstat_insert_tagged_missing_value(writer, level, 'a')
                               : readstat_insert_double_value(writer, level, code);
            readstat_insert_double_value(writer, scale, code);
            readstat_insert_double_value(writer, day, spss ? (137'774 + code) * 86400 : code - 1);
            readstat_end_row(writer);
        }
        readstat_end_writing(writer);
        return bytes;
    }

private Q_SLOTS:
    void everyFormatGivesTheCleanTable() {
        const QString clean = describe(readTable({.file = input("clean.csv")}, Job()));
        for (const char* name : {"clean.csv.gz", "clean.zip", "clean.xlsx", "clean.sav", "clean.dta", "european.csv",
                                 "unicode_text.txt", "spaced.txt", "titled.csv"}) {
            QCOMPARE(describe(readTable({.file = input(name)}, Job())), clean);
            if (!QByteArray(name).endsWith(".gz"))
                QCOMPARE(describe(readBytes(gzipOf(readFile(input(name))))), clean);
        }
        QCOMPARE(describe(readBytes(zipOf({{"book.xlsx", readFile(input("clean.xlsx"))}}))), clean);
    }

    void otherFilesGetAdvice() {
        VERIFY_REFUSED(readTable({.file = input("data.pkl")}, Job()), "to_csv");
        VERIFY_REFUSED(readBytes("\xd0\xcf\x11\xe0\xa1\xb1"), "Save As");
        VERIFY_REFUSED(readBytes("<!DOCTYPE html><html>"), "web page");
        VERIFY_REFUSED(readBytes("version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12\n"), "LFS");
        VERIFY_REFUSED(readBytes("[{\"a\": 1}]"), "JSON");
        VERIFY_REFUSED(readTable({.file = input("absent.csv")}, Job()), "absent.csv");
        VERIFY_REFUSED(readTable({.file = input("")}, Job()), "folder");
    }

    void damageIsNoticed() {
        for (const char* name : {"clean.csv.gz", "clean.zip", "clean.xlsx", "clean.sav", "clean.dta"})
            VERIFY_REFUSED(readBytes(readFile(input(name)).chopped(100)), "damaged");
        QByteArray flipped = gzipOf("a,b\n1,2\n");
        flipped[flipped.size() - 6] = static_cast<char>(~flipped[flipped.size() - 6]);
        VERIFY_REFUSED(readBytes(flipped), "damaged");
    }

    void gzipMayBeJoinedButNotBottomless() {
        QCOMPARE(describe(readBytes(gzipOf("a,b\n1,2\n") + gzipOf("3,4\n"))), "a=1|3; b=2|4");
        VERIFY_REFUSED(readBytes(gzipOf(QByteArray(1'000'000, '0')).repeated(5000)), "500 times");
    }

    void zipWithSeveralTablesAsks() {
        const QByteArray zip = zipOf({{"README.txt", "hello"}, {"a.csv", "a,b\n1,2\n"}, {"c.csv", "c,d\n3,4\n"}});
        VERIFY_REFUSED(readBytes(zip), "files: “a.csv”, “c.csv”");
        QCOMPARE(describe(readBytes(zip, {.sheet = "c.csv"})), "c=3; d=4");
    }

    void noOtherFileOfAZipStandsIn() {
        const QByteArray zip = zipOf({{"d/a.csv", "a,b\n1,2\n"}, {"d/licensed.csv", "c,d\n3,4\n"}});
        QCOMPARE(remedyKey(zip), "data.sheet");
        QCOMPARE(describe(readBytes(zip, {.sheet = "d/licensed.csv"})), "c=3; d=4");
        QCOMPARE(describe(readBytes(zip, {.sheet = "licensed.csv"})), "c=3; d=4");
        VERIFY_REFUSED(readBytes(zipOf({{"train.csv", "a,b\n1,2\n"}}), {.sheet = "test.csv"}), "no file “test.csv”");
        QCOMPARE(describe(readBytes(zipOf({{"a", "a,b\n1,2\n"}, {"A", "c,d\n3,4\n"}}), {.sheet = "A"})), "c=3; d=4");
    }

    /// The names are marked as UTF-8, unmarked with an accent apart, and in the code page of DOS.
    void namesInAZipDoNotDependOnTheLocale() {
        const QByteArray before = std::setlocale(LC_CTYPE, nullptr);
        const auto restore = qScopeGuard([&] { std::setlocale(LC_CTYPE, before.constData()); });
        for (const char* locale : {"C", utf8LocaleName}) {
            QVERIFY(std::setlocale(LC_CTYPE, locale));
            for (const QString name : {"größe.csv", "données.csv", "año.csv"})
                QCOMPARE(readTable({.file = input("names.zip"), .sheet = name}, Job()).names()[0] + ".csv", name);
        }
    }

    void libsvmFilesMustCountAlike() {
        const auto readLike = [](const QByteArray& text, const QStringList& trained) {
            return readTableLike({.file = "test", .embedded = text}, trained, Job()).names().join(' ');
        };
        const QStringList fromOne = {"feature_1", "feature_2", "label"};
        const QStringList fromZero = {"feature_0", "feature_1", "label"};
        VERIFY_REFUSED(readLike("1 0:4 1:5\n", fromOne), "counted from 0");
        VERIFY_REFUSED(readLike("1 1:4 2:5\n", fromZero), "counted from 1");
        VERIFY_REFUSED(readLike("1 0:4 1:5\n", fromOne.first(2)), "counted from 0");
        QCOMPARE(readLike("1 1:5\n", fromZero), "feature_1 label");
        QCOMPARE(readLike("1 0:0 1:4 2:5\n", fromZero), "feature_0 feature_1 feature_2 label");
        QCOMPARE(readLike("1 0:3 1:4 2:5\n", fromOne.first(2)), "feature_0 feature_1 feature_2 label");
    }

    void arffAsWekaAndKeelWriteIt() {
        const QByteArray header = "@relation r\n@attribute y {no, yes}\n@attribute x real [0.0, 9.0]\n";
        const Table table = readBytes(header + "@inputs x\n@outputs y\n@data\nno, 1.5,\nyes, <null>, % why\n");
        QCOMPARE(describe(table), "y:category=no|yes; x=1.5|");
        QCOMPARE(table.ownLabel, "y");
        VERIFY_REFUSED(readBytes(header + "@data\nno,1,{two}\n"), "“two”");
        VERIFY_REFUSED(readBytes(header + "@data\nno,1,{2},3\n"), "more than its 2 values");
    }

    void stataPeriodsAreDates() {
        QCOMPARE(describe(readBytes(stataCell("%tm", 770))), "x:date=2024m3");
        QCOMPARE(describe(readBytes(stataCell("%tmMon_CCYY", -1))), "x:date=1959m12");
        QCOMPARE(describe(readBytes(stataCell("%-tq", 257))), "x:date=2024q2");
        QCOMPARE(describe(readBytes(stataCell("%th", 1))), "x:date=1960h2");
        QCOMPARE(describe(readBytes(stataCell("%tw", 52))), "x:date=1961w1");
        QCOMPARE(describe(readBytes(stataCell("%ty", 2024))), "x:date=2024");
        for (const char* format : {"%9.0g", "%tg", "%8.2fc"})
            QCOMPARE(describe(readBytes(stataCell(format, 770))), "x=770");
    }

    void spssIsReadInTheEncodingThatItNames() {
        QCOMPARE(describe(readBytes(spssCell("\x87\x40", 932))), "x:category=①");
        QCOMPARE(describe(readBytes(spssCell("\xb1\xb1\xbe\xa9", 936))), "x:category=北京");
        QCOMPARE(describe(readBytes(spssCell("\xbc\xad\x8c\x63", 949))), "x:category=서똠");
        QCOMPARE(describe(readBytes(spssCell("\xa5\x78", 950))), "x:category=台");
        QCOMPARE(describe(readBytes(spssCell("\xbc\xad", 2), {.encoding = "windows-949"})), "x:category=서");

        QByteArray named = spssCell("\xe8", 2);
        named.insert(named.indexOf(QByteArray::fromHex("e7030000 00000000")),
                     QByteArray::fromHex("07000000 14000000 01000000 0c000000") + "windows-1250");
        QCOMPARE(describe(readBytes(named)), "x:category=č");
    }

    void idxFindsItsLabels() {
        const QString wanted = "pixel_1=1|3; pixel_2=2|255; label=7|5";
        QCOMPARE(describe(readBytes(images(), {.embeddedLabels = gzipOf(labels())})), wanted);
        QCOMPARE(describe(readBytes(zipOf({{"a-images-idx3-ubyte", images()}, {"a-labels-idx1-ubyte", labels()}}))),
                 wanted);
        scratchFile("b-labels-idx1-ubyte.gz", gzipOf(labels()));
        const Table table = readTable({.file = scratchFile("b-images-idx3-ubyte", images())}, Job());
        QCOMPARE(describe(table), wanted);
        QVERIFY(table.imageSize == QSize(2, 1) && table.ownLabel == "label");
        QCOMPARE(readTable({.file = ":/data/digits-images-idx3-ubyte.gz"}, Job()).columns().size(), 785U);

        QCOMPARE(warningCodes(readBytes(images())), "no-label-file");
        VERIFY_REFUSED(readBytes(images().chopped(1)), "damaged");
        VERIFY_REFUSED(readBytes(labels()), "labels only");
        VERIFY_REFUSED(readBytes(images(), {.embeddedLabels = QByteArray::fromHex("00000801 00000001 07")}),
                       "2 images but 1");
    }

    void libsvmStaysSparse() {
        const QByteArray text = "# made up\n-1\n+1 qid:3 3:0.5 1:2 # note\n-1 3:7\n";
        const Table table = readBytes(text);
        QCOMPARE(describe(table), "feature_1=0|2|0; feature_2=0|0|0; feature_3=0|0.5|7; label=-1|1|-1");
        QCOMPARE(std::get<SparseCells>(*table.columns()[2].cells).rows, Rows({1, 2}));
        QVERIFY(readBytes(text, {.columns = {{"feature_9", {ColumnRole::Number}}}}).find("feature_9"));
        QCOMPARE(readBytes("1 0:4\n").names()[0], "feature_0");
        VERIFY_REFUSED(readBytes(text + "1 2:x\n"), "line 5");
        VERIFY_REFUSED(readBytes(text + "1 2:1 2:3\n"), "twice");
        VERIFY_REFUSED(readBytes("1 4000000000:1\n"), "limit");
    }

    void arff() {
        const QByteArray header = "% note\n@RELATION r\n@attribute 'a b' REAL\n@attribute day date \"yyyy-MM-dd\"\n"
                                  "@attribute class{'it\\'s, so',2}\n@data\n";
        const Table table = readBytes(header + "1.5, 2024-01-02, 'it\\'s, so' % why\n\n?,?,2\n");
        QCOMPARE(describe(table), "a b=1.5|; day:date=2024-01-02|; class:category=it's, so|2");
        QCOMPARE(table.ownLabel, "class");

        const Table sparse = readBytes(header + "{0 4, 2 2}\n{}\n");
        QCOMPARE(describe(sparse), "a b=4|0; day:date=|; class:category=2|it's, so");
        QVERIFY(std::holds_alternative<SparseCells>(*sparse.columns()[0].cells));
        for (const char* row : {"1,?", "1,?,2,2", "x,?,2", "{3 1}", "{0 1, 0 2}", "{0 1", "1,?,'2"})
            VERIFY_REFUSED(readBytes(header + row), "line 7");
    }

    void spssAndStataUseLabelsAndMissingValues() {
        for (const bool spss : {true, false}) {
            QCOMPARE(describe(readBytes(survey(spss))),
                     "level:category=low|high|; scale=1|2|9; day:date=1960-01-01|1960-01-02|1960-01-09");
            QCOMPARE(readBytes(survey(spss), {.columns = {{"level", {ColumnRole::Number}}}}).columns()[0].text(1), "2");
            QCOMPARE(readBytes(survey(spss)).columns()[0].coded()->levels, (QStringList{"low", "high"}));
            const Table literal = readBytes(survey(spss), {.columns = {{"level", {.literal = true}}}});
            QCOMPARE(literal.columns()[0].coded()->levels, (QStringList{"high", "low"}));
        }
    }
};

CUTPOINT_SUITE(FormatsTest)

} // namespace cutpoint::test

#include "formats_test.moc"
