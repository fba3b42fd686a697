#include "core/base/files.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QSysInfo>
#include <QTest>

#include <filesystem>

namespace cutpoint::test {
namespace {

/// A folder of its own with a table, an experiment on it and a saved model.
class Study {
public:
    explicit Study(const QString& name) : folder_(scratchPath(name)) {
        folder_.mkpath(".");
        writeFile(path("d.csv"), readFile(input("students.csv")));
        writeFile(path("e.json"), R"({"data": {"file": "d.csv"}, "validation": {"kind": "none"}})");
        run("$0 run e.json --model m.cutmodel");
    }

    QString path(const QString& name) const { return folder_.filePath(name); }

    /// Runs a line of the shell in the folder. `$0` is Cutpoint.
    Outputs run(const QString& line) const {
        return runProgram("sh", {"-c", "cd \"$1\" || exit; " + line,
                                 QCoreApplication::applicationDirPath() + "/cutpoint", folder_.path()});
    }

    QMap<QString, QByteArray> contents() const {
        QMap<QString, QByteArray> files;
        for (const QString& name : folder_.entryList(QDir::Files | QDir::Hidden))
            files[name] = readFile(path(name));
        return files;
    }

private:
    QDir folder_;
};

} // namespace

class OutputsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aShortWriteFailsAndLeavesTheOldFile_data() {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("file");
        QTest::newRow("model") << "run e.json --model out" << "out";
        QTest::newRow("large model") << "run e.json --set features.degree=10 --set features.interactions=true "
                                        "--set model.l2=1 --model out"
                                     << "out";
        QTest::newRow("predictions") << "run e.json --predictions out" << "out";
        QTest::newRow("html") << "run e.json --report out.html" << "out.html";
        QTest::newRow("pdf") << "run e.json --report out.pdf" << "out.pdf";
        QTest::newRow("script's rows") << "run e.json --python out.py" << "out.cutpoint.csv";
        QTest::newRow("scored rows") << "predict m.cutmodel d.csv --output out" << "out";
        for (const char* format : {"png", "svg", "pdf"})
            QTest::addRow("%s figure", format) << QString("run e.json --plots . --figure boundary --format ") + format
                                               << QString("boundary.") + format;
    }

    void aShortWriteFailsAndLeavesTheOldFile() {
        if (QSysInfo::kernelType() != "linux")
            QSKIP("Only Linux has prlimit.");
        QFETCH(QString, command);
        QFETCH(QString, file);
        const Study study(QTest::currentDataTag());
        QCOMPARE(study.run("$0 " + command).status, 0);
        const auto before = study.contents();
        // The last write is the one cut short, so no later write can fail in its place.
        const Outputs outputs =
            study.run(QString("trap '' XFSZ; prlimit --fsize=%1 $0 %2").arg(before[file].size() - 20).arg(command));
        QCOMPARE(outputs.status, 2);
        QVERIFY2(outputs.error.contains("Cannot write") && outputs.error.contains("too large"),
                 qPrintable(outputs.error));
        QVERIFY(study.contents() == before);
    }

    void aShortWriteToStandardOutputFails() {
        if (QSysInfo::kernelType() != "linux")
            QSKIP("Only Linux has prlimit.");
        const Study study("standard output");
        for (const QString command : {"run e.json", "predict m.cutmodel d.csv"})
            QCOMPARE(study.run("trap '' XFSZ; prlimit --fsize=1000 $0 " + command + " > out").status, 2);
    }

    void noOutputReplacesAnInput() {
        if (QSysInfo::kernelType() == "winnt")
            QSKIP("QFile::link makes a shortcut on Windows, not a link.");
        const Study study("inputs");
        std::filesystem::create_hard_link(study.path("d.csv").toStdString(), study.path("hard").toStdString());
        for (const char* link : {"soft", "roc.png", "s.cutpoint.csv"})
            QVERIFY(QFile::link("d.csv", study.path(link)));
        QVERIFY(QFile::copy(study.path("d.csv"), study.path("t.csv")));
        const auto before = study.contents();
        for (const QString command :
             {"run e.json --model d.csv", "run e.json --predictions soft", "run e.json --predictions hard",
              "run e.json --report e.json", "run e.json --python ../inputs/d.csv", "run e.json --python s.py",
              "run e.json --plots . --figure roc", "run e.json --set validation.data.file=t.csv --predictions t.csv",
              "run e.json --predictions new.csv --model e.json", "predict m.cutmodel d.csv --output m.cutmodel",
              "predict m.cutmodel d.csv --output soft"}) {
            const Outputs outputs = study.run("$0 " + command);
            QVERIFY2(outputs.status == 2 && outputs.error.contains("would replace"), qPrintable(command));
            QVERIFY2(study.contents() == before, qPrintable(command));
        }
        QVERIFY(study.run("$0 run e.json --model x --predictions ./x").error.contains("both write"));
    }

    void standardOutputByNameIsAppendedTo() {
        if (QSysInfo::kernelType() == "winnt")
            QSKIP("Windows has no /dev/stdout.");
        const Study study("appending");
        QCOMPARE(study.run("echo earlier > all; $0 predict m.cutmodel d.csv --output /dev/stdout >> all").status, 0);
        QCOMPARE(QString(readFile(study.path("all"))),
                 "earlier\n" + QString(study.run("$0 predict m.cutmodel d.csv").out));
    }

    void aPipeIsWrittenToAndStaysAPipe() {
        if (QSysInfo::kernelType() != "linux")
            QSKIP("Only Linux has both mkfifo and timeout.");
        const Study study("pipe");
        const Outputs outputs = study.run("mkfifo pipe; timeout 60 cat pipe & $0 predict m.cutmodel d.csv --output pipe"
                                          " && wait && test -p pipe");
        QCOMPARE(outputs.status, 0);
        const Outputs plain = study.run("$0 predict m.cutmodel d.csv");
        for (const Outputs& piped : {outputs, study.run("$0 predict m.cutmodel d.csv --output /dev/stdout | cat")}) {
            QCOMPARE(piped.out, plain.out);
            QCOMPARE(piped.error, plain.error);
        }
    }

    void aNamedFigureThatCannotBeDrawnIsAnError() {
        const Outputs outputs = Study("odds").run("$0 run e.json --set model.kind=svm --plots p --figure odds");
        QCOMPARE(outputs.status, 2);
        QVERIFY2(outputs.error.contains("“odds”") && outputs.error.contains("log-odds"), qPrintable(outputs.error));
    }

    void aNumberThatNamesSomethingKeepsItsSpelling() {
        const Study study("spelling");
        QByteArray table = "x,1.1,1.10\n";
        for (int row = 0; row < 60; ++row)
            table += QByteArray::number(row % 7) + ",0," + (row % 6 == 0 ? "1.10\n" : row % 2 ? "1.1\n" : "1.2\n");
        writeFile(study.path("d.csv"), table);
        const auto positives = [&](const QString& value) {
            const QJsonValue counts = study
                                          .run(R"($0 run e.json --set 'data.columns={"1.10": {"type": "category"}}' )"
                                               "--set data.header=true --set label.column=1.10 --set label.positive=" +
                                               value)
                                          .report()["train"];
            return counts["tp"].toInt() + counts["fn"].toInt();
        };
        QCOMPARE(positives("1.10"), 10);
        QCOMPARE(positives("1.1"), 30);
        QCOMPARE(positives("[1.10,1.2]"), 30);
    }
};

CUTPOINT_SUITE(OutputsTest)

} // namespace cutpoint::test

#include "outputs_test.moc"
